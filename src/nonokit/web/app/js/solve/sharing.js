// The ways out for a puzzle: a link, a file and paper.

import { byId, messageOf, toast } from "../dom.js";
import { openDownloadDialog, printSheet } from "../exporting.js";
import { linkTo } from "../links.js";
import { showLink, showSnippet } from "../share-link.js";

/** @import {Puzzle} from "../puzzle.js" */

/**
 * @param {Puzzle} puzzle
 * @param {() => string[] | undefined} solution
 */
export function setUpSharing(puzzle, solution) {
  byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle);
  // The editor takes marks that solve a puzzle for its picture.
  byId("edit", HTMLAnchorElement).href = linkTo("make.html", { ...puzzle, saved: solution() });
  byId("share").onclick = () => openShareDialog(puzzle);
  byId("download").onclick = () => openDownloadDialog(puzzle, solution);
  byId("print").onclick = () => printSheet(puzzle).catch((error) => toast(messageOf(error)));
}

/** @param {Puzzle} puzzle */
function openShareDialog(puzzle) {
  const withMarks = byId("with-marks", HTMLInputElement);
  function showLinks() {
    const shared = withMarks.checked ? puzzle : { ...puzzle, saved: undefined };
    showLink("solve-link", "copy", linkTo("index.html", shared));
    showLink("play-link", "copy-play", linkTo("play.html", shared));
  }
  withMarks.checked = true;
  withMarks.onchange = showLinks;
  showLinks();
  showSnippet(puzzle);
  byId("marks-choice").hidden = !puzzle.saved;
  byId("unshared").hidden = !puzzle.narrowed;
  byId("sharer", HTMLDialogElement).showModal();
}
