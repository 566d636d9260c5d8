// A hint without words: the wrong marks, or the easiest line that marks a cell.

import { UNDECIDED } from "./encoding.js";
import { EXPERT, LEVELS, OutOfWork } from "./solver.js";

/** @import {Move} from "./nonokit.mjs" */
/** @import {Sliced, Solver} from "./solver.js" */

/** Checking marks can take a search of any length. This is a few seconds of it. */
const CHECKING_WORK = 3_000_000;

/**
 * @param {Solver} solver
 * @param {{marks: Uint8Array, painting?: boolean}} question With `painting`, crosses are only
 *   steps on the way to a cell to paint.
 * @returns {Sliced<Move>}
 */
export function* moveFor(solver, { marks, painting = false }) {
  const { fit, wrong, complete } = yield* checkMarks(solver, marks);
  /** @type {(place: number, color: number) => Move["cells"][0]} */
  const cellAt = (place, color) => {
    const { width, symbols } = solver.puzzle;
    return [Math.floor(place / width), place % width, symbols[color]];
  };
  if (fit === "unsolvable") return { kind: "stuck", cells: [], complete };
  if (fit === "no")
    return { kind: "mistake", cells: wrong.map((at) => cellAt(at, marks[at])), complete };
  solver.assume(marks);
  const step = yield* easiestStep(solver, painting);
  if (!step) {
    const solved = complete && !solver.deduced().includes(UNDECIDED);
    return { kind: solved ? "solved" : "stuck", cells: [], complete };
  }
  const { width, height } = solver.puzzle;
  const isRow = step.line < height;
  const line = isRow ? step.line : step.line - height;
  const cells = [...step.decided].flatMap((color, i) =>
    color === UNDECIDED ? [] : [cellAt(isRow ? line * width + i : i * width + line, color)],
  );
  const level = /** @type {Move["level"]} */ (LEVELS[step.level]);
  return { kind: "step", cells, axis: isRow ? "row" : "column", line, level, complete };
}

/**
 * A mark is wrong if no solution has it. Marks may also fail only together.
 * @param {Solver} solver
 * @param {Uint8Array} marks
 * @returns {Sliced<{fit: "yes" | "no" | "unsolvable" | "unknown", wrong: number[], complete: boolean}>}
 */
function* checkMarks(solver, marks) {
  const marked = [...marks.keys()].filter((place) => marks[place] !== UNDECIDED);
  /** @param {number[]} places */
  function* solutionWith(places) {
    const some = new Uint8Array(marks.length).fill(UNDECIDED);
    for (const place of places) some[place] = marks[place];
    solver.assume(some);
    return yield* solver.nextSolution();
  }
  if (!(yield* solver.deduce(EXPERT))) return { fit: "unsolvable", wrong: [], complete: true };
  // Line logic is quick, so what it refutes is reported however hard the search is.
  const known = solver.deduced();
  const wrong = marked.filter((at) => known[at] !== UNDECIDED && known[at] !== marks[at]);
  let misfit = wrong.length > 0;
  solver.workLeft = CHECKING_WORK;
  try {
    if (!misfit && (yield* solutionWith(marked))) return { fit: "yes", wrong, complete: true };
    misfit = true;
    const any = yield* solutionWith([]);
    if (!any) return { fit: "unsolvable", wrong: [], complete: true };
    let doubted = marked.filter((at) => known[at] === UNDECIDED && any[at] !== marks[at]);
    for (let place; (place = doubted.pop()) !== undefined;) {
      const other = yield* solutionWith([place]);
      if (other) doubted = doubted.filter((at) => other[at] !== marks[at]);
      else wrong.push(place);
    }
    return { fit: "no", wrong: wrong.sort((a, b) => a - b), complete: true };
  } catch (error) {
    if (!(error instanceof OutOfWork)) throw error;
    return { fit: misfit ? "no" : "unknown", wrong, complete: false };
  }
}

/**
 * A player cannot write down that a cell is not red. So while no line marks a cell, the rows and
 * the columns take turns to rule colours out.
 * @param {Solver} solver
 * @param {boolean} painting
 * @returns {Sliced<{level: number, line: number, decided: Uint8Array} | null>}
 */
function* easiestStep(solver, painting) {
  const { width, height } = solver.puzzle;
  const isWanted = (/** @type {number} */ color) => color !== UNDECIDED && (color || !painting);
  for (let level = 0, rowsNext = true; level <= EXPERT;) {
    let [best, most] = [/** @type {{line: number, decided: Uint8Array} | null} */ (null), 0];
    const moving = [];
    for (let line = 0; line < width + height; line++) {
      const { lost, decided } = yield* solver.offer(level, line);
      if (lost < 0) return null;
      if (lost) moving.push(line);
      const gain = decided.filter(isWanted).length;
      if (gain > most) [best, most] = [{ line, decided }, gain];
    }
    if (best) return { level, ...best };
    if (!moving.length) level += 1;
    for (const line of moving) if (line < height === rowsNext) yield* solver.take(level, line);
    rowsNext = !rowsNext;
  }
  return null;
}
