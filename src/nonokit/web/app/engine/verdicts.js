// How many solutions a puzzle has, and how hard it is.

import { UNDECIDED, rowsOf } from "./encoding.js";
import { LEVELS, LOOKAHEAD } from "./solver.js";

/** @import {Analysis} from "./nonokit.mjs" */
/** @import {Sliced, Solver} from "./solver.js" */
/** @typedef {Omit<Analysis, "grade"> & {failedLine: number | null}} Verdict */

/** @type {(solver: Solver) => Sliced<Verdict>} */
export function* verdictOf(solver) {
  const first = yield* solver.nextSolution();
  const second = first && (yield* solver.nextSolution());
  const { width } = solver.puzzle;
  /** @type {[number, number][]} */
  const differing = [];
  second?.forEach((cell, place) => {
    if (cell !== first?.[place]) differing.push([Math.floor(place / width), place % width]);
  });
  return {
    verdict: second ? "multiple" : first ? "unique" : "none",
    lineSolvable: Boolean(first) && !solver.stalled,
    solutions: solver.found.map((cells) => rowsOf(cells, solver.puzzle)),
    differing,
    failedLine: first ? null : solver.failedLine(),
  };
}

/** @type {(solver: Solver) => Sliced<string>} For a puzzle with one solution. */
export function* gradeOf(solver) {
  const steps = (yield* solver.tallies()).map((tally) => tally.steps);
  if (!steps[LOOKAHEAD]) return LEVELS[Math.max(0, steps.findLastIndex(Boolean))];
  yield* solver.deduce(LOOKAHEAD);
  return LEVELS[LOOKAHEAD + Number(solver.deduced().includes(UNDECIDED))];
}

/** What can be said before the verdict. */
export function knownSoFar(/** @type {Solver} */ solver) {
  const [certain, ...solutions] = [solver.certain(), ...solver.found].map((cells) =>
    rowsOf(cells, solver.puzzle),
  );
  return { certain, solutions };
}
