// What the browser's own Print puts on paper: a grid with all its clues, in place of the page.
// It cannot wait for Python to draw a sheet, as the pages' Print buttons do, so it prints a board.

import { Board } from "./board/board.js";
import { Sizing } from "./board/sizing.js";
import { make } from "./dom.js";
import { bylineOf } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */

/** A clue's font is this share of a cell's side. */
const FONT = 0.58;

/** @type {(puzzle: Puzzle, marks?: string[]) => HTMLElement} */
function printoutOf(puzzle, marks) {
  const holder = make("div");
  const board = new Board(holder, puzzle);
  if (marks) board.show(marks);
  const room = { width: Infinity, height: Infinity };
  const options = { minimum: false, phone: false, playing: false, clueless: false };
  const { cells, clues, margins } = new Sizing(puzzle, room, options);
  const side = (/** @type {"width" | "height"} */ way) =>
    cells[way] + FONT * (clues[way] + margins[way]);
  const { table } = board;
  table.className = "board";
  table.style.setProperty("--cell", `min(9mm, 96vw / ${side("width")}, 85vh / ${side("height")})`);
  table.style.setProperty("--font", `calc(var(--cell) * ${FONT})`);
  const heading = make("h1", {}, puzzle.title ?? "");
  return make("div", { className: "printout" }, heading, holder, make("p", {}, bylineOf(puzzle)));
}

/**
 * @param {() => {puzzle: Puzzle, marks?: string[]} | undefined} subject
 * @param {AbortSignal} [signal] Ends this, when the page goes on to something else.
 */
export function setUpPrintout(subject, signal) {
  function prepare() {
    // A Print button has its sheet ready by now.
    const printed = !document.querySelector(".printout:not(:empty)") && subject();
    if (!printed) return;
    const printout = printoutOf(printed.puzzle, printed.marks);
    document.querySelector("main")?.append(printout);
    addEventListener("afterprint", () => printout.remove(), { once: true });
  }
  addEventListener("beforeprint", prepare, { signal });
}
