// How far the player has come in each lesson. docs/storage.md describes the format.
// Each lesson has a key of its own, and each change is made to what is stored at that moment.

import { warnWhile } from "../dom.js";
import { storeWithRoom, stored } from "../storage.js";

/**
 * @typedef {object} Progress
 * @property {number} next The number of the next position, counting from 0.
 * @property {number} found How many moves the player has found without being shown the cells.
 * @property {number} time When the lesson was last worked on, or 0.
 */

const VERSION = 1;
const UNSAVED = "This browser is not keeping your progress in the course.";

/**
 * This holds what storage has refused, for as long as the page is open.
 * @type {Map<string, Progress>}
 */
const unsaved = new Map();

/** @type {(anchor: string) => Progress} */
export function progressIn(anchor) {
  const saved = stored(`lesson:${anchor}`);
  const most = (/** @type {keyof Progress} */ name) => {
    const isSound = saved?.version === VERSION && Number.isSafeInteger(saved[name]);
    return Math.max(isSound ? saved[name] : 0, unsaved.get(anchor)?.[name] ?? 0);
  };
  return { next: most("next"), found: most("found"), time: most("time") };
}

export function noteVisit(/** @type {string} */ anchor) {
  keep(anchor, progressIn(anchor));
}

/**
 * Notes that a position is solved. One that was solved before, in any tab, does not count again.
 * @type {(anchor: string, number: number, counts: boolean) => void}
 */
export function noteSolved(anchor, number, counts) {
  const progress = progressIn(anchor);
  if (number < progress.next) return;
  keep(anchor, { ...progress, next: number + 1, found: progress.found + Number(counts) });
}

/** @type {(anchor: string, progress: Progress) => void} */
function keep(anchor, { next, found }) {
  const key = `lesson:${anchor}`;
  const progress = { next, found, time: Date.now() };
  // A save from a later version of nonokit must never be overwritten.
  const isKept =
    !(stored(key)?.version > VERSION) && storeWithRoom(key, { version: VERSION, ...progress });
  if (isKept) unsaved.delete(anchor);
  else unsaved.set(anchor, progress);
  warnWhile("course-storage", unsaved.size > 0, UNSAVED);
}
