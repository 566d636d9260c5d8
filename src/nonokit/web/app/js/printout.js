// What the browser's own Print puts on paper: a grid with all its clues, in place of the page.
// It cannot wait for Python to draw a sheet, as the pages' Print buttons do, so it prints a board.

import { Board } from "./board/board.js";
import { Sizing } from "./board/sizing.js";
import { make } from "./dom.js";
import { quickGrader } from "./engine.js";
import { minutesNote, minutesText } from "./minutes.js";
import { bylineOf } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @typedef {{puzzle: Puzzle, marks?: string[], isTimed?: boolean}} Subject */

/** A clue's font is this share of a cell's side. */
const FONT = 0.58;

/** @type {Awaited<ReturnType<typeof quickGrader>> | undefined} It comes with the core. */
let difficultyOf;

/**
 * Gives what is printed under a puzzle: its credits, and its time if that is wanted and known.
 * @type {(puzzle: Puzzle, isTimed: boolean) => HTMLElement[]}
 */
export function captionsOf(puzzle, isTimed) {
  const byline = make("p", {}, bylineOf(puzzle));
  const difficulty = isTimed && difficultyOf?.(puzzle);
  if (!difficulty || difficulty.minutes === null) return [byline];
  const { grade, minutes } = difficulty;
  const note = make("small", {}, minutesNote([grade]));
  return [make("p", {}, `Time: ${minutesText(minutes, grade)}`, make("br"), note), byline];
}

/** @type {(subject: Subject) => HTMLElement} */
function printoutOf({ puzzle, marks, isTimed = true }) {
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
  table.style.setProperty(
    "--cell",
    `min(9mm, 96vw / ${side("width")}, var(--room) / ${side("height")})`,
  );
  table.style.setProperty("--font", `calc(var(--cell) * ${FONT})`);
  const heading = make("h1", {}, puzzle.title ?? "");
  return make("div", { className: "printout" }, heading, holder, ...captionsOf(puzzle, isTimed));
}

/**
 * @param {() => Subject | undefined} subject
 * @param {AbortSignal} [signal] Ends this, when the page goes on to something else.
 */
export function setUpPrintout(subject, signal) {
  function prepare() {
    // A Print button has its sheet ready by now.
    const printed = !document.querySelector(".printout:not(:empty)") && subject();
    if (!printed) return;
    const printout = printoutOf(printed);
    document.querySelector("main")?.append(printout);
    addEventListener("afterprint", () => printout.remove(), { once: true });
  }
  quickGrader().then(
    (grader) => (difficultyOf = grader),
    () => {}, // A page that needs the core says itself that it could not be loaded.
  );
  addEventListener("beforeprint", prepare, { signal });
}
