// The Finish panel: the credits, and the ways out for a puzzle.

import { byId, make, messageOf, toast } from "../../dom.js";
import { openDownloadDialog, printSheet } from "../../exporting.js";
import { linkTo } from "../../links.js";
import { testPlayLink } from "../../play/test-play.js";
import { showLink, showSnippet } from "../../share-link.js";
import { CREDITS, marksOf } from "../../puzzle.js";
import { draftFile } from "../draft-file.js";
import { creditsOf, isBlank, puzzleOf, unlessBlack, variantOfDrawing } from "../drawing.js";
import { USUAL_AIM } from "../saved-drawings.js";

/** @import {Drawing} from "../drawing.js" */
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
  const shareCaution = make("p", { id: "share-caution", role: "status" });
  byId("play-link").closest("label")?.before(shareCaution);
  byId("share").onclick = () => {
    showLink("play-link", "copy-play", linkTo("play.html", puzzle()));
    showSnippet(puzzle());
    byId("sharer", HTMLDialogElement).showModal();
  };
  byId("download").onclick = () => {
    const { grid } = workspace.drawing;
    openDownloadDialog(puzzle(), () => grid, {
      text: draftFile(workspace),
      extras: extrasOf(workspace),
    });
  };
  byId("print").onclick = () => {
    const title = byId("titled", HTMLInputElement).checked ? workspace.credits.title : undefined;
    const isTimed = byId("timed", HTMLInputElement).checked;
    printSheet({ ...puzzle(), title }, isTimed).catch((error) => toast(messageOf(error)));
  };
  return () => {
    if (byId("finish").hidden) return;
    for (const { name, field } of fields) {
      if (field.value !== (workspace.credits[name] ?? ""))
        field.value = workspace.credits[name] ?? "";
    }
    byId("play", HTMLAnchorElement).href = testPlayLink(puzzle());
    const caution = cautionAbout(liveVerdict, workspace.aim);
    Object.assign(byId("caution"), { hidden: !caution, textContent: caution });
    const text = pictureLoss(liveVerdict) || caution;
    Object.assign(shareCaution, { hidden: !text, textContent: text });
  };
}

/** @type {(drawing?: Drawing) => string} The Mend panel cannot mend a variant. */
const remedyFor = (drawing) =>
  drawing && variantOfDrawing(drawing) ? "Change it first" : "Mend it first";

/** @type {(liveVerdict: LiveVerdict, aim: string) => string} */
function cautionAbout({ fairness, hasUnfairClues, alike, drawing }, aim) {
  if (fairness?.verdict === "multiple") {
    return `A player may find another picture than yours. ${remedyFor(drawing)}.`;
  }
  if (alike?.length) return "A player cannot tell some of its colours apart. Fix them first.";
  return hasUnfairClues ? `It is harder than ${aim}. ${remedyFor(drawing)}, or aim higher.` : "";
}

/** A link holds only the clues, which bring the picture back only if it is their one solution. */
function pictureLoss(/** @type {LiveVerdict} */ { fairness, drawing }) {
  if (fairness?.verdict === "unique" || !drawing || isBlank(drawing)) return "";
  const have = fairness?.verdict ? "have" : "may have";
  return (
    `These clues ${have} other solutions, so the link may give another picture than yours. ` +
    `${remedyFor(drawing)}, or download the whole draft to keep it.`
  );
}

/**
 * Names what a draft has beside its puzzle.
 * @type {(workspace: Workspace) => string[]}
 */
function extrasOf({ drawing, aim }) {
  const used = new Set(marksOf(drawing.grid));
  const hasSpare = Object.keys(drawing.palette).some((letter) => !used.has(letter));
  const parts = {
    "the locks": drawing.locked.length > 0,
    "the image under the grid": Boolean(drawing.underlay),
    "the unused colours": hasSpare && Boolean(unlessBlack(drawing.palette)),
    "the grade that you aim at": aim !== USUAL_AIM,
  };
  return Object.entries(parts).flatMap(([name, isThere]) => (isThere ? name : []));
}
