// A puzzle as a file, and on paper.

import { byId, make, messageOf, toast } from "./dom.js";
import { pictureOf } from "./thumbnail.js";
import { BLANK, CREDITS, FILLED, bylineOf, marksOf } from "./puzzle.js";
import { call, isBusy } from "./python.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @typedef {{content: BlobPart, suffix: string, lost: string[]}} Written */

const WAITING = "That will come in a moment.";

/** @type {(content: BlobPart, type: string) => string} */
const urlOf = (content, type) => URL.createObjectURL(new Blob([content], { type }));

/**
 * The file gets whichever solution is shown when Save is pressed.
 * @type {(puzzle: Puzzle, solution: () => string[] | undefined) => void}
 */
export function openDownloadDialog(puzzle, solution) {
  byId("save-fault").textContent = "";
  byId("save").onclick = () =>
    download(puzzle, solution()).catch((error) => {
      byId("save-fault").textContent = messageOf(error);
    });
  byId("saver", HTMLDialogElement).showModal();
}

/** @type {(puzzle: Puzzle, goal?: string[]) => Promise<void>} */
async function download(puzzle, goal) {
  const format = byId("save-as", HTMLSelectElement).value;
  const { content, suffix, lost } = await written(puzzle, format, goal);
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

/** @type {(puzzle: Puzzle, format: string, goal?: string[]) => Promise<Written>} */
async function written(puzzle, format, goal) {
  if (format === "png" && goal) return asPng(puzzle, goal);
  if (["png", "svg-solved"].includes(format) && !goal) {
    throw new Error("There is no solution to draw yet");
  }
  if (isBusy()) toast(WAITING);
  if (format.startsWith("svg")) {
    const grid = format === "svg-solved" ? goal : null;
    return { content: await call("draw", { puzzle, grid }), suffix: ".svg", lost: [] };
  }
  const { text, suffix, lost } = await call("write", { puzzle, format, goal });
  // The package cannot know where this site is.
  return { content: format === "link" ? `${new URL(text, location.href)}\n` : text, suffix, lost };
}

/**
 * The page draws a PNG itself, because Pyodide has no Pillow.
 * @type {(puzzle: Puzzle, goal: string[]) => Promise<Written>}
 */
async function asPng(puzzle, goal) {
  const colors = ["#ffffff", ...Object.values(puzzle.palette ?? {})];
  if (new Set(colors).size < colors.length) {
    throw new Error("png cannot hold a white colour, or two colours that look the same");
  }
  const palette = { [BLANK]: colors[0], ...(puzzle.palette ?? { [FILLED]: "#000000" }) };
  const canvas = pictureOf({ ...puzzle, palette }, marksOf(goal), "");
  const lost = [];
  if (CREDITS.some((name) => puzzle[name])) lost.push("credits");
  if (puzzle.givens) lost.push("given cells");
  return {
    content: await new Promise((done) => canvas.toBlob((png) => done(png ?? ""))),
    suffix: ".png",
    lost,
  };
}

/** Prints the empty grid with its clues, in place of the page. */
export async function printSheet(/** @type {Puzzle} */ puzzle) {
  if (isBusy()) toast(WAITING);
  const src = urlOf(await call("draw", { puzzle }), "image/svg+xml");
  const image = make("img", { src, alt: "The puzzle" });
  await image.decode();
  const heading = make("h1", {}, puzzle.title ?? "");
  byId("sheet").replaceChildren(heading, image, make("p", {}, bylineOf(puzzle)));
  onafterprint = () => {
    byId("sheet").replaceChildren();
    URL.revokeObjectURL(src);
  };
  print();
}
