// What a setter wants to know of a picture: how deep the logic is that each of its cells needs.

import { UNDECIDED } from "./encoding.js";
import { LEVELS, LOOKAHEAD, OutOfWork, SEARCH } from "./solver.js";

/** @import {Sliced, Solver, Tally} from "./solver.js" */
/** @typedef {{level: number, lines: number, cells: number}} Round The cells that it decides. */
/**
 * @typedef {object} Fairness
 * @property {"unique" | "multiple" | null} verdict
 * @property {string | null} grade
 * @property {number | null} effort
 * @property {Uint8Array} depths For each cell, the lowest level that decides it, OPEN or VARIES.
 * @property {Round[]} rounds Of line logic, when it always takes the easiest moves.
 * @property {Uint16Array} times For each cell, its round from 1. Given and undecided cells have 0.
 */

/** A cell that line logic leaves, of which no more is known yet; and one that is ambiguous. */
export const [OPEN, VARIES] = [254, 255];
const [FIRST_WORK, PATCH_WORK] = [50_000, 20_000];
const [PATCH, PATCH_STEP] = [16, 12];
/** As in logic/effort.py. */
const LEVEL_WEIGHTS = [1, 2, 4, 8, 32, 128];

/**
 * @param {Solver} solver
 * @param {{picture: Uint8Array, given: Uint8Array | null}} question
 * @param {(known: Fairness) => void} tell It gets the answer once line logic ends, which then fills in.
 * @returns {Sliced<Fairness>}
 */
export function* fairnessOf(solver, { picture, given }, tell) {
  const depths = picture.map((_, at) => (given && given[at] !== UNDECIDED ? 0 : OPEN));
  const times = new Uint16Array(picture.length);
  /** @type {Fairness} */
  const found = { verdict: null, grade: null, effort: null, depths, rounds: [], times };
  solver.assume(given);
  const tallies = yield* followLines(solver, found);
  tell(found);
  if (depths.includes(OPEN)) {
    yield; // as the rest is too slow for a thread that draws
    yield* lookDeeper(solver, picture, given, found);
  }
  if (found.verdict === "multiple") return found;

  const level = depths.reduce((most, depth) => Math.max(most, depth));
  const tenths = tallies.reduce((sum, { steps, blocks, open, idle }, i) => {
    const weight = LEVEL_WEIGHTS[i < LOOKAHEAD ? i : level];
    return sum + weight * (10 * steps + 10 * blocks + 2 * open + 5 * idle);
  }, 2 * picture.length);
  return { ...found, verdict: "unique", grade: LEVELS[level], effort: tenths / 10 };
}

/** @type {(solver: Solver, found: Fairness) => Sliced<Tally[]>} */
function followLines(solver, { depths, rounds, times }) {
  const steps = Array(LOOKAHEAD).fill(0);
  let deepest = 0;
  return solver.talliesByRounds((tallies) => {
    const level = steps.findIndex((before, i) => tallies[i].steps > before);
    const round = { level, lines: tallies[level].steps - steps[level], cells: 0 };
    steps[level] = tallies[level].steps;
    deepest = Math.max(deepest, level);
    rounds.push(round);
    const known = solver.deduced();
    for (let at = 0; at < known.length; at++) {
      if (depths[at] !== OPEN || known[at] === UNDECIDED) continue;
      [depths[at], times[at]] = [deepest, rounds.length];
      round.cells += 1;
    }
  });
}

/**
 * Sorts the open cells into those that vary and those that only need more thought.
 * @type {(solver: Solver, picture: Uint8Array, given: Uint8Array | null, found: Fairness) => Sliced<void>}
 */
function* lookDeeper(solver, picture, given, found) {
  const { depths } = found;
  /** @type {(solver: Solver, work: number) => Sliced<boolean>} Whether it found them all. */
  function* findTwins(solver, work) {
    solver.workLeft = work;
    try {
      for (let twin; (twin = yield* solver.nextSolution());) {
        for (let at = 0; at < twin.length; at++) if (twin[at] !== picture[at]) depths[at] = VARIES;
        if (depths.includes(VARIES)) found.verdict = "multiple";
        solver.differFrom(picture.map((color, at) => (depths[at] === VARIES ? UNDECIDED : color)));
      }
      return true;
    } catch (error) {
      if (error instanceof OutOfWork) return false;
      throw error;
    }
  }
  /** @type {(cells: number[], work: number) => Sliced<boolean>} The same, changing only these. */
  function* findTwinsAmong(cells, work) {
    if (!cells.some((at) => depths[at] === OPEN)) return true;
    const confined = picture.slice();
    for (const at of cells) if (depths[at] >= OPEN) confined[at] = UNDECIDED;
    const local = solver.given(confined);
    try {
      return yield* findTwins(local, work);
    } finally {
      local.close();
    }
  }
  /** @type {(cells: number[]) => void} Those of them that have no twin by now have none. */
  const settle = (cells) => cells.forEach((at) => depths[at] === OPEN && (depths[at] = SEARCH));

  const parts = solver.parts();
  for (const part of parts) if (yield* findTwinsAmong(part, FIRST_WORK)) settle(part);
  if (!depths.includes(OPEN)) found.verdict ??= "unique";
  // Where a search of a whole part finds nothing, one that keeps most of the picture soon does.
  for (const patch of patchesOf(solver.puzzle)) yield* findTwinsAmong(patch, PATCH_WORK);
  if (!depths.includes(OPEN) && !depths.includes(SEARCH)) return;
  solver.assume(given);
  yield* solver.deduce(LOOKAHEAD);
  solver.deduced().forEach((color, at) => {
    if (color !== UNDECIDED && depths[at] > LOOKAHEAD) depths[at] = LOOKAHEAD;
  });
  for (const part of parts) if (yield* findTwinsAmong(part, Infinity)) settle(part);
  found.verdict ??= "unique";
}

/** @type {(shape: {width: number, height: number}) => Generator<number[]>} They overlap. */
function* patchesOf({ width, height }) {
  /** @type {(from: number, side: number) => number[]} */
  const span = (from, side) => [...Array(Math.min(PATCH, side - from)).keys()].map((i) => from + i);
  for (let top = 0; top < height; top += PATCH_STEP)
    for (let left = 0; left < width; left += PATCH_STEP)
      yield span(top, height).flatMap((r) => span(left, width).map((c) => r * width + c));
}
