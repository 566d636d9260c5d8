// The ways out for a puzzle: a link, a file and paper.

import { byId, make, messageOf, toast } from "../dom.js";
import { fragmentOf } from "../links.js";
import { call, isBusy } from "../python.js";

/** @import {Puzzle} from "../puzzle.js" */

const WAITING = "That will come as soon as the solver is free.";

/** @type {(text: string, type: string) => string} */
const urlOf = (text, type) => URL.createObjectURL(new Blob([text], { type }));

/** @type {(page: string, puzzle: Puzzle) => string} */
const linkTo = (page, puzzle) => new URL(`${page}#${fragmentOf(puzzle)}`, location.href).href;

/**
 * @param {Puzzle} puzzle
 * @param {() => string[] | undefined} solution
 */
export function offerSharing(puzzle, solution) {
  byId("play", HTMLAnchorElement).href = linkTo("play.html", puzzle);
  byId("share").onclick = () => {
    offerLink("solve-link", "copy", linkTo("index.html", puzzle));
    offerLink("play-link", "copy-play", linkTo("play.html", puzzle));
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

/** @type {(fieldId: string, buttonId: string, link: string) => void} */
function offerLink(fieldId, buttonId, link) {
  const field = byId(fieldId, HTMLInputElement);
  field.value = link;
  byId(buttonId).onclick = async () => {
    try {
      await navigator.clipboard.writeText(link);
      byId("sharer", HTMLDialogElement).close();
      toast("The link is copied.");
    } catch {
      field.select(); // which leaves the copying to the reader
    }
  };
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
  const stem =
    puzzle.title
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const href = urlOf(text, "application/octet-stream");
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
