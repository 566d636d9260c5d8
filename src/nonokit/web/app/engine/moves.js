// A hint without words: the wrong marks, or else the next move. The core works out both.

import { FIT, LEVELS, LIST, QUESTION } from "./constants.js";
import { lineNumbered, rowAndColumnOf } from "./geometry.js";

/** @import {Move} from "./nonokit.mjs" */
/** @import {Sliced, Solver} from "./solver.js" */

/** Checking marks can take a search of any length. This is a few seconds of it. */
const CHECKING_WORK = 3_000_000;

/**
 * @param {Solver} solver
 * @param {{marks: Uint8Array, skipObvious?: boolean}} question
 * @returns {Sliced<Move>}
 */
export function* moveFor(solver, { marks, skipObvious = false }) {
  const { puzzle } = solver;
  /** @type {(cell: number, color: number) => Move["cells"][0]} */
  const markAt = (cell, color) => [...rowAndColumnOf(puzzle, cell), puzzle.symbols[color]];

  solver.assume(marks);
  solver.ask(QUESTION.markCheck);
  yield* solver.workOn(QUESTION.markCheck, CHECKING_WORK);
  const [fit, thorough] = solver.answer(QUESTION.markCheck, LIST.fit);
  const complete = Boolean(thorough);
  if (fit === FIT.unsolvable) return { kind: "stuck", cells: [], complete };
  if (fit === FIT.mistaken) {
    const wrong = solver.answer(QUESTION.markCheck, LIST.wrongMarks);
    const cells = Array.from(wrong, (cell) => markAt(cell, marks[cell]));
    return { kind: "mistake", cells, complete };
  }

  const question = skipObvious ? QUESTION.nextUnobvious : QUESTION.nextMove;
  solver.assume(marks);
  solver.ask(question);
  yield* solver.workOn(question);
  const [line, rank, , openCells] = solver.answer(question, LIST.move);
  if (line < 0) return { kind: complete && !openCells ? "solved" : "stuck", cells: [], complete };
  const decided = solver.answer(question, LIST.moveCells);
  const cells = [];
  for (let i = 0; i < decided.length; i += 2) cells.push(markAt(decided[i], decided[i + 1]));
  const level = /** @type {Move["level"]} */ (LEVELS[rank]);
  return { kind: "step", cells, ...lineNumbered(puzzle, line), level, complete };
}
