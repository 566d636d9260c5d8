// The Finish panel: the credits, and the ways out for a puzzle.

import { byId, messageOf, toast } from "../../dom.js";
import { openDownloadDialog, printSheet } from "../../exporting.js";
import { linkTo } from "../../links.js";
import { showLink } from "../../share-link.js";
import { CREDITS } from "../../puzzle.js";
import { creditsOf, puzzleOf } from "../drawing.js";

/** @import {Workspace} from "../workspace.js" */
/** @import {LiveVerdict} from "../verdict.js" */

/**
 * Returns a function that brings the panel up to date.
 * @type {(workspace: Workspace, liveVerdict: LiveVerdict) => () => void}
 */
export function setUpFinishPanel(workspace, liveVerdict) {
  const puzzle = () => ({ ...puzzleOf(workspace.drawing), ...creditsOf(workspace.credits) });
  const fields = CREDITS.map((name) => {
    const field = byId(`credit-${name}`, HTMLInputElement);
    field.oninput = () => workspace.note({ credits: { [name]: field.value } });
    return { name, field };
  });
  byId("share").onclick = () => {
    showLink("play-link", "copy-play", linkTo("play.html", puzzle()));
    byId("sharer", HTMLDialogElement).showModal();
  };
  byId("download").onclick = () => {
    const { grid } = workspace.drawing;
    openDownloadDialog(puzzle(), () => grid);
  };
  byId("print").onclick = () => {
    const title = byId("titled", HTMLInputElement).checked ? workspace.credits.title : undefined;
    printSheet({ ...puzzle(), title }).catch((error) => toast(messageOf(error)));
  };
  return () => {
    if (byId("finish").hidden) return;
    for (const { name, field } of fields) {
      if (field.value !== (workspace.credits[name] ?? ""))
        field.value = workspace.credits[name] ?? "";
    }
    byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle());
    const isAmbiguous = liveVerdict.fairness?.verdict === "multiple";
    byId("caution").hidden = !liveVerdict.isUnfair;
    byId("caution").textContent = isAmbiguous
      ? "A player may find another picture than yours. Mend it first."
      : `It is harder than ${workspace.aim}. Mend it first, or aim higher.`;
  };
}
