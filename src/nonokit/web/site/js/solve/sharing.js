// The ways out for a puzzle: a link, a file and paper.

import { byId, make, messageOf, toast } from "../dom.js";
import { linkTo } from "../links.js";
import { offerLink } from "../offering.js";
import { call, isBusy } from "../python.js";

/** @import {Puzzle} from "../puzzle.js" */

const WAITING = "That will come in a moment.";

/** @type {(text: string, type: string) => string} */
const urlOf = (text, type) => URL.createObjectURL(new Blob([text], { type }));

/**
 * @param {Puzzle} puzzle
 * @param {() => string[] | undefined} solution
 */
export function offerSharing(puzzle, solution) {
  byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle);
  byId("share").onclick = () => {
    const unmarked = { ...puzzle, saved: undefined };
    offerLink("solve-link", "copy", linkTo("index.html", unmarked));
    offerLink("play-link", "copy-play", linkTo("play.html", unmarked));
    byId("sharer", HTMLDialogElement).showModal();
  };
  byId("download").onclick = () => {
    byId("save-fault").textContent = "";
    byId("saver", HTMLDialogElement).showModal();
  };
  byId("save").onclick = () =>
    download(puzzle, solution()).catch((error) => {
      byId("save-fault").textContent = messageOf(error);
    });
  byId("print").onclick = () => printSheet(puzzle).catch((error) => toast(messageOf(error)));
}

/** @type {(puzzle: Puzzle, goal?: string[]) => Promise<void>} */
async function download(puzzle, goal) {
  const format = byId("save-as", HTMLSelectElement).value;
  if (format === "svg-solved" && !goal) throw new Error("There is no solution to draw yet");
  if (isBusy()) toast(WAITING);
  const grid = format === "svg-solved" ? goal : null;
  const { text, suffix, lost } = format.startsWith("svg")
    ? { text: await call("draw", { puzzle, grid }), suffix: ".svg", lost: [] }
    : await call("write", { puzzle, format, goal });
  // The package cannot know where this site is.
  const content = format === "link" ? `${new URL(text, location.href)}\n` : text;
  const stem =
    puzzle.title
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const href = urlOf(content, "application/octet-stream");
  make("a", { href, download: stem.toLowerCase() + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  byId("saver", HTMLDialogElement).close();
  if (lost.length) toast(`The ${format} format leaves out: ${lost.join(", ")}.`);
}

/** Prints the empty grid with its clues, in place of the page. */
async function printSheet(/** @type {Puzzle} */ puzzle) {
  if (isBusy()) toast(WAITING);
  const src = urlOf(await call("draw", { puzzle }), "image/svg+xml");
  const image = make("img", { src, alt: "The puzzle" });
  await image.decode();
  byId("sheet").replaceChildren(make("h1", {}, puzzle.title ?? ""), image);
  onafterprint = () => {
    byId("sheet").replaceChildren();
    URL.revokeObjectURL(src);
  };
  print();
}
