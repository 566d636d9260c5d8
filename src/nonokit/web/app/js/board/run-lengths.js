// The length of the run under the cursor, across and down. It shows in the corner between the
// clues, which stays in view and hides nothing.

import { OPENING } from "../../engine/caps.js";
import { linesThrough } from "../../engine/geometry.js";
import { make, setText } from "../dom.js";
import { BLANK, FILLED, cellsOf, isHalfCell, isPaint } from "../puzzle.js";

/** @import {Line} from "../puzzle.js" */
/** @import {Board} from "./board.js" */

/** A screen reader is told only when the cursor has rested this long. */
const REST_MS = 900;

/**
 * Gives the cells of a line that have the same mark as this one, and join it. For a half cell,
 * it gives the full cells to which that is glued, since those are what a clue counts.
 * @type {(board: Board, place: number, at: Line) => number[]}
 */
export function runThrough({ puzzle, marks }, place, at) {
  const line = cellsOf(puzzle, at);
  const start = line.indexOf(place);
  const isCap = isHalfCell(marks[place], puzzle.palette);
  const mark = isCap ? FILLED : marks[place];
  let [first, last] = [start, start];
  while (marks[line[first - 1]] === mark) first -= 1;
  while (marks[line[last + 1]] === mark) last += 1;
  if (!isCap) return line.slice(first, last + 1);
  const opens = OPENING[at.axis].includes(marks[place]);
  return opens ? line.slice(start + 1, last + 1) : line.slice(first, start);
}

/** Painted cells count as a run of their colour, and unmarked ones as a gap. Crosses do not count. */
function runAtCursor(/** @type {Board} */ board) {
  const { cursor, marks } = board;
  if (cursor === null || marks[cursor] === BLANK) return null;
  const runs = linesThrough(board, cursor).map((at) => runThrough(board, cursor, at));
  const kind = isPaint(marks[cursor]) ? "Run" : "Gap";
  return { kind, across: runs[0].length, down: runs[1].length };
}

/** @type {(board: Board, isWanted: () => boolean) => void} */
export function showRunLengths(board, isWanted) {
  const across = make("b", { className: "across" });
  const down = make("b", { className: "down" });
  const shown = make("div", { className: "run-lengths", ariaHidden: "true" }, across, down);
  const spoken = make("div", { className: "spoken", ariaLive: "polite" });
  board.corner.append(shown, spoken);
  board.table.classList.add("with-runs");
  let words = "";
  let resting = 0;

  board.onChange = () => {
    const run = isWanted() ? runAtCursor(board) : null;
    const fresh = run ? `${run.kind} of ${run.across} across, ${run.down} down` : "";
    clearTimeout(resting);
    resting = setTimeout(() => {
      if (spoken.textContent !== fresh) spoken.textContent = fresh;
    }, REST_MS);
    if (fresh === words) return;
    words = fresh;
    shown.classList.toggle("painted", run?.kind === "Run");
    setText(across, String(run?.across ?? ""));
    setText(down, String(run?.down ?? ""));
  };
}
