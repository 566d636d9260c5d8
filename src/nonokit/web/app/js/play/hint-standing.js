// How a hint stands once the player has marked on. This only compares marks, and deduces nothing.

import { UNKNOWN, cellsOf, placesOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Hint} from "./hint-asking.js" */
/**
 * @typedef {object} Standing
 * @property {"holds" | "done" | "stale"} state A stale hint may no longer be true.
 * @property {number[]} open The cells that a step decides, and that are not marked yet.
 * @property {number[]} wrong What is left of a mistake, or else the marks that go against a step.
 */

/**
 * @param {Puzzle} puzzle
 * @param {Hint} hint
 * @param {string[]} before The marks for which the hint was given.
 * @param {string[]} now
 * @returns {Standing}
 */
export function standingOf(puzzle, hint, before, now) {
  const places = placesOf(puzzle, hint.conflict ?? hint.cells);
  const isAsBefore = (/** @type {number} */ place) => now[place] === before[place];
  /** @type {(state: Standing["state"], wrong?: number[], open?: number[]) => Standing} */
  const standing = (state, wrong = [], open = []) => ({ state, wrong, open });

  if (hint.kind === "step") {
    const leanedOn = basisOf(puzzle, hint).filter((place) => before[place] !== UNKNOWN);
    if (!leanedOn.every(isAsBefore)) return standing("stale");
    const open = places.filter((place) => now[place] === UNKNOWN);
    const wrong = places.filter((place, i) => ![UNKNOWN, hint.cells[i][2]].includes(now[place]));
    return standing(open.length || wrong.length ? "holds" : "done", wrong, open);
  }
  // A hint that points at no cell speaks of the board as a whole.
  if (!places.length) return standing([...now.keys()].every(isAsBefore) ? "holds" : "stale");
  const wrong = places.filter(isAsBefore);
  // Marks that are wrong only together are mended by taking back any one of them.
  const isMended = hint.conflict ? wrong.length < places.length : !wrong.length;
  return isMended ? standing("done") : standing("holds", wrong);
}

/**
 * Lists the cells whose marks a step may lean on. A step on one line needs no other line, unless
 * it leans on earlier reasons or on an obvious cross.
 * @type {(puzzle: Puzzle, hint: Hint) => number[]}
 */
export function basisOf(puzzle, { step, reasons, understood = [] }) {
  const everywhere = [...Array(puzzle.rows.length * puzzle.columns.length).keys()];
  if (!step?.facts || reasons) return everywhere;
  const line = cellsOf(puzzle, step);
  const obvious = new Set(placesOf(puzzle, understood));
  return step.facts.walls.some((cell) => obvious.has(line[cell])) ? everywhere : line;
}
