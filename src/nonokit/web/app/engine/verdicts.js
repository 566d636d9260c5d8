// How many solutions a puzzle has, and how hard it is.

import { LEVELS, LIST, QUESTION, STATUS } from "./constants.js";
import { rowsOf } from "./encoding.js";
import { rowAndColumnOf } from "./geometry.js";

/** @import {Analysis} from "./nonokit.mjs" */
/** @import {Sliced, Solver} from "./solver.js" */
/** @typedef {Omit<Analysis, keyof Difficulty> & {failedLine: number | null}} Verdict */
/** @typedef {{grade: string, effort: number, minutes: number | null}} Difficulty */

/** This stands for the difficulty of a puzzle that is not known to have one solution. */
export const UNGRADED = { grade: null, effort: null, minutes: null };

/** @type {(solver: Solver) => Sliced<Verdict>} */
export function* verdictOf(solver) {
  const first = yield* solver.nextSolution();
  const second = first && (yield* solver.nextSolution());
  /** @type {[number, number][]} */
  const differing = [];
  second?.forEach((cell, place) => {
    if (cell !== first?.[place]) differing.push(rowAndColumnOf(solver.puzzle, place));
  });
  return {
    verdict: second ? "multiple" : first ? "unique" : "none",
    lineSolvable: Boolean(first) && !solver.stalled,
    solutions: solver.found.map((cells) => rowsOf(cells, solver.puzzle)),
    differing,
    failedLine: first ? null : solver.failedLine(),
  };
}

/** @type {(solver: Solver) => Sliced<Difficulty | typeof UNGRADED>} For a puzzle with one solution. */
export function* gradeOf(solver) {
  solver.ask(QUESTION.grading);
  while ((yield* solver.workOn(QUESTION.grading)) === STATUS.stalled) continue;
  return difficultyOf(solver, QUESTION.grading);
}

/**
 * All are null until the grading has ended.
 * @type {(solver: Solver, grading: number) => Difficulty | typeof UNGRADED}
 */
export function difficultyOf(solver, grading) {
  const [rank, millions, tenths, hundredths] = solver.answer(grading, LIST.grade);
  if (rank === undefined) return UNGRADED;
  return {
    grade: LEVELS[rank],
    effort: (millions * 10_000_000 + tenths) / 10,
    // No times calibrate a variant.
    minutes: hundredths < 0 ? null : hundredths / 100,
  };
}

/** What can be said before the verdict. */
export function knownSoFar(/** @type {Solver} */ solver) {
  const [certain, ...solutions] = [solver.certain(), ...solver.found].map((cells) =>
    rowsOf(cells, solver.puzzle),
  );
  return { certain, solutions };
}
