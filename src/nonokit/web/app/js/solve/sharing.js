// The ways out for a puzzle: a link, a file and paper.

import { byId, messageOf, toast } from "../dom.js";
import { openDownloadDialog, printSheet } from "../exporting.js";
import { linkTo } from "../links.js";
import { showLink } from "../share-link.js";

/** @import {Puzzle} from "../puzzle.js" */

/**
 * @param {Puzzle} puzzle
 * @param {() => string[] | undefined} solution
 */
export function setUpSharing(puzzle, solution) {
  byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle);
  byId("edit", HTMLAnchorElement).href = linkTo("make.html", puzzle);
  byId("share").onclick = () => {
    const unmarked = { ...puzzle, saved: undefined };
    showLink("solve-link", "copy", linkTo("index.html", unmarked));
    showLink("play-link", "copy-play", linkTo("play.html", unmarked));
    byId("sharer", HTMLDialogElement).showModal();
  };
  byId("download").onclick = () => openDownloadDialog(puzzle, solution);
  byId("print").onclick = () => printSheet(puzzle).catch((error) => toast(messageOf(error)));
}
