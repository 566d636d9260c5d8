// The Finish panel: the credits, and the ways out for a puzzle.

import { byId, messageOf, toast } from "../../dom.js";
import { offerDownload, printSheet } from "../../exporting.js";
import { linkTo } from "../../links.js";
import { offerLink } from "../../share-link.js";
import { CREDITS } from "../../puzzle.js";
import { creditsOf, puzzleOf } from "../drawing.js";

/** @import {Easel} from "../workspace.js" */
/** @import {Seeing} from "../verdict.js" */

/** @type {(easel: Easel, seeing: Seeing) => () => void} Returns what brings it up to date. */
export function offerFinishing(easel, seeing) {
  const puzzle = () => ({ ...puzzleOf(easel.drawing), ...creditsOf(easel.credits) });
  const fields = CREDITS.map((name) => {
    const field = byId(`credit-${name}`, HTMLInputElement);
    field.oninput = () => easel.note({ credits: { [name]: field.value } });
    return { name, field };
  });
  byId("share").onclick = () => {
    offerLink("play-link", "copy-play", linkTo("play.html", puzzle()));
    byId("sharer", HTMLDialogElement).showModal();
  };
  byId("download").onclick = () => {
    const { grid } = easel.drawing;
    offerDownload(puzzle(), () => grid);
  };
  byId("print").onclick = () => {
    const title = byId("titled", HTMLInputElement).checked ? easel.credits.title : undefined;
    printSheet({ ...puzzle(), title }).catch((error) => toast(messageOf(error)));
  };
  return () => {
    if (byId("finish").hidden) return;
    for (const { name, field } of fields)
      if (field.value !== (easel.credits[name] ?? "")) field.value = easel.credits[name] ?? "";
    byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle());
    const isAmbiguous = seeing.fairness?.verdict === "multiple";
    byId("caution").hidden = !seeing.isUnfair;
    byId("caution").textContent = isAmbiguous
      ? "A player may find another picture than yours. Mend it first."
      : `It is harder than ${easel.aim}. Mend it first, or aim higher.`;
  };
}
