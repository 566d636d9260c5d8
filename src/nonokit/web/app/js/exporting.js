// A puzzle as a file, and on paper.

import { byId, endToast, make, messageOf, toast } from "./dom.js";
import { pictureOf } from "./thumbnail.js";
import { captionsOf } from "./printout.js";
import { BLANK, FILLED, marksOf } from "./puzzle.js";
import { call, isBusy } from "./python.js";
import { saveFile } from "./save-file.js";

/** @import {Puzzle} from "./puzzle.js" */
/**
 * @typedef {{content: BlobPart, suffix: string, losses: string[]}} Written
 *   The losses are sentences on what opening the file would not bring back.
 */
/**
 * @typedef {{text: string, extras: string[]}} DraftFile
 *   The extras name what the draft has beside its puzzle.
 */

const WAITING = "That will come in a moment.";
const CHECKING = "Checking what this format keeps…";
const NO_LOSS = "Nothing is left out.";

let writing = new AbortController();

/**
 * The file is written as soon as its format is chosen, so that Save saves just what was described.
 * @param {Puzzle} puzzle
 * @param {() => string[] | undefined} solution It may arrive while the dialog is open.
 * @param {DraftFile} [draft] The editor's own file, which is then the default.
 */
export function openDownloadDialog(puzzle, solution, draft) {
  const choice = byId("save-as", HTMLSelectElement);
  const save = byId("save", HTMLButtonElement);
  const dialog = byId("saver", HTMLDialogElement);
  // Only the editor has drafts, and it always has one.
  if (!draft) choice.querySelector("[value=draft]")?.remove();
  choice.selectedIndex = 0;

  /** @param {string[]} [accepted] If the file has just these losses, it is saved at once. */
  async function prepare(accepted) {
    writing.abort();
    writing = new AbortController();
    const { signal } = writing;
    const goal = solution();
    describe("", [CHECKING]);
    save.disabled = true;
    try {
      const file = await written(puzzle, choice.value, goal, draft, signal);
      signal.throwIfAborted();
      if (file.losses.length) describe("lossy", file.losses);
      else describe("whole", [NO_LOSS]);
      save.onclick = () =>
        solution() === goal ? download(file, puzzle.title) : prepare(file.losses);
      if (accepted?.join() === file.losses.join()) download(file, puzzle.title);
    } catch (error) {
      if (signal.aborted) return;
      describe("", [], messageOf(error));
      save.onclick = () => prepare();
    }
    save.disabled = false;
  }

  choice.onchange = () => prepare();
  dialog.onclose = () => writing.abort();
  dialog.showModal();
  prepare();
}

/** @type {(tone: string, sentences: string[], fault?: string) => void} */
function describe(tone, sentences, fault = "") {
  byId("save-note").dataset.tone = tone;
  byId("save-losses").replaceChildren(...sentences.map((sentence) => make("p", {}, sentence)));
  byId("save-fault").textContent = fault;
}

/** @type {(file: Written, title?: string) => void} */
function download({ content, suffix }, title) {
  saveFile(content, title, suffix);
  byId("saver", HTMLDialogElement).close();
}

/**
 * @param {Puzzle} puzzle
 * @param {string} format
 * @param {string[] | undefined} goal
 * @param {DraftFile | undefined} draft
 * @param {AbortSignal} signal
 * @returns {Promise<Written>}
 */
async function written(puzzle, format, goal, draft, signal) {
  if (draft && format === "draft") return { content: draft.text, suffix: ".json", losses: [] };
  const request = { puzzle, format, goal, extras: draft?.extras };
  const { text, suffix, losses } = await call("write", request, { signal });
  if (format === "png" && goal) return { content: await asPng(puzzle, goal), suffix, losses };
  // The package cannot know where this site is.
  const content = format === "link" ? `${new URL(text, location.href)}\n` : text;
  return { content, suffix, losses };
}

/**
 * The page draws a PNG itself, because Pyodide has no Pillow.
 * @type {(puzzle: Puzzle, goal: string[]) => Promise<BlobPart>}
 */
async function asPng(puzzle, goal) {
  const colors = ["#ffffff", ...Object.values(puzzle.palette ?? {})];
  if (new Set(colors).size < colors.length) {
    throw new Error("png cannot hold a white colour, or two colours that look the same");
  }
  const palette = { [BLANK]: colors[0], ...(puzzle.palette ?? { [FILLED]: "#000000" }) };
  const canvas = pictureOf({ ...puzzle, palette }, marksOf(goal), "");
  return new Promise((done) => canvas.toBlob((png) => done(png ?? "")));
}

/** Prints the empty grid with its clues, in place of the page. */
export async function printSheet(/** @type {Puzzle} */ puzzle, isTimed = true) {
  if (isBusy()) toast(WAITING);
  const svg = await call("draw", { puzzle }).finally(() => endToast(WAITING));
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = make("img", { src, alt: "The puzzle" });
  await image.decode();
  const heading = make("h1", {}, puzzle.title ?? "");
  byId("sheet").replaceChildren(heading, image, ...captionsOf(puzzle, isTimed));
  onafterprint = () => {
    byId("sheet").replaceChildren();
    URL.revokeObjectURL(src);
  };
  print();
}
