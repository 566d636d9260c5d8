// Checks that the parts of a saved game have the right shape for their puzzle, as storage may be
// damaged.

import { BLANK, UNKNOWN, isGridOf, paintsOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

/** @type {(ticks: unknown) => boolean} */
export const isTicks = (ticks) =>
  Array.isArray(ticks) &&
  ticks.every((tick) => typeof tick === "string" && /^\d+\.\d+$/.test(tick));

/** @type {(puzzle: Puzzle, point: any) => boolean} */
export const isSavedPoint = (puzzle, point) =>
  isGridOf(puzzle, point?.marks) && isTicks(point.ticks);

/** @type {(puzzle: Puzzle, attempt: any) => boolean} */
export function isAttempt(puzzle, attempt) {
  const isEntry = (/** @type {any} */ entry) =>
    isTime(entry?.ms) && typeof entry.kind === "string" && areMarks(puzzle, entry.places, entry.to);
  return (
    typeof attempt?.id === "string" &&
    (attempt.start === null || isGridOf(puzzle, attempt.start)) &&
    isTime(attempt.ms) &&
    Array.isArray(attempt.log) &&
    attempt.log.every(isEntry)
  );
}

/** @type {(puzzle: Puzzle, move: any) => boolean} */
export function isMove(puzzle, move) {
  const isSwap = (/** @type {[string, unknown]} */ [name, value]) =>
    (name === "ticks" && isTicks(value)) ||
    (name === "trial" && (value === null || isSavedPoint(puzzle, value))) ||
    (name === "attempt" && isAttempt(puzzle, value));
  return (
    areMarks(puzzle, move?.places, move?.from) &&
    areMarks(puzzle, move.places, move.to) &&
    Object.entries(move.swaps ?? {}).every(isSwap)
  );
}

/** @type {(ms: any) => boolean} */
const isTime = (ms) => Number.isFinite(ms) && ms >= 0;

/** @type {(puzzle: Puzzle, places: unknown, signs: unknown) => boolean} */
function areMarks(puzzle, places, signs) {
  const symbols = [BLANK, UNKNOWN, ...paintsOf(puzzle)];
  const isPlace = (/** @type {number} */ place) =>
    Number.isInteger(place) && place >= 0 && place < puzzle.rows.length * puzzle.columns.length;
  return (
    Array.isArray(places) &&
    places.every(isPlace) &&
    typeof signs === "string" &&
    [...signs].length === places.length &&
    [...signs].every((sign) => symbols.includes(sign))
  );
}
