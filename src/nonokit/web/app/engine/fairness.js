// What a setter wants to know of a picture: how deep the logic is that each of its cells needs.
// It puts together two of the core's answers, the grading and the cells that vary.

import { LIST, QUESTION, SEARCH, STATUS } from "./constants.js";
import { UNGRADED, difficultyOf } from "./verdicts.js";

/** @import {Sliced, Solver} from "./solver.js" */
/** @typedef {{level: number, lines: number, cells: number}} Round The cells that it decides. */
/**
 * @typedef {object} Fairness
 * @property {"unique" | "multiple" | null} verdict
 * @property {string | null} grade
 * @property {number | null} effort
 * @property {number | null} minutes
 * @property {Uint8Array} depths For each cell, the lowest level that decides it, OPEN or VARIES.
 * @property {Round[]} rounds Of line logic, when it always takes the easiest moves.
 * @property {Int32Array} times For each cell, its round from 1. Given and undecided cells have 0.
 */

/** A cell that line logic leaves, of which no more is known yet; and one that is ambiguous. */
export const [OPEN, VARIES] = [254, 255];
const { tracedGrading: GRADING, varying: VARYING } = QUESTION;

/**
 * @param {Solver} solver
 * @param {{picture: Uint8Array, given: Uint8Array | null}} question
 * @param {(known: () => Fairness) => void} tell Once line logic stalls, it gets a way to look at
 *   the answer as that fills in.
 * @returns {Sliced<Fairness>}
 */
export function* fairnessOf(solver, { picture, given }, tell) {
  solver.assume(given);
  solver.ask(GRADING);
  if ((yield* solver.workOn(GRADING)) === STATUS.stalled) {
    solver.ask(VARYING, picture);
    tell(() => fairnessSoFar(solver));
    yield; // The rest is too slow for a thread that draws.
    // The quick searches come before lookahead, which is needless if every open cell varies.
    const searched = yield* solver.workOn(VARYING);
    if (hasUngradedCells(solver)) yield* solver.workOn(GRADING);
    if (searched === STATUS.stalled && fairnessSoFar(solver).depths.includes(OPEN))
      yield* solver.workOn(VARYING);
  }
  return fairnessSoFar(solver);
}

/** @param {Solver} solver */
function hasUngradedCells(solver) {
  const { depths } = fairnessSoFar(solver);
  return depths.includes(OPEN) || depths.includes(SEARCH);
}

/** @type {(solver: Solver) => Fairness} */
function fairnessSoFar(solver) {
  const levels = solver.answer(GRADING, LIST.cellLevels);
  const depths = Uint8Array.from(levels, (level) => (level < 0 ? SEARCH : level));
  for (const cell of solver.answer(VARYING, LIST.unsettledCells))
    if (depths[cell] === SEARCH) depths[cell] = OPEN;
  for (const cell of solver.answer(VARYING, LIST.varyingCells)) depths[cell] = VARIES;

  const numbers = solver.answer(GRADING, LIST.rounds);
  const rounds = [];
  for (let i = 0; i < numbers.length; i += 3)
    rounds.push({ level: numbers[i], lines: numbers[i + 1], cells: numbers[i + 2] });

  const traced = { depths, rounds, times: solver.answer(GRADING, LIST.cellRounds) };
  if (depths.includes(VARIES)) return { ...traced, verdict: "multiple", ...UNGRADED };
  if (depths.includes(OPEN)) return { ...traced, verdict: null, ...UNGRADED };
  return { ...traced, verdict: "unique", ...difficultyOf(solver, GRADING) };
}
