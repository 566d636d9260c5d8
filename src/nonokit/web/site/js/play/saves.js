// Saved games, the daily streak and settings. docs/web.md describes the format.
// Each game and each day has a key of its own, so damage to one cannot touch another.

import { identityOf } from "../links.js";
import { gridOf, isGridOf, marksOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

const VERSION = 1;

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(`nonokit:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => boolean} Whether it was kept. */
function write(key, value) {
  try {
    localStorage.setItem(`nonokit:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(puzzle: Puzzle, day?: string) => string} A daily game starts afresh on its day. */
const gameKey = (puzzle, day) => `game:${identityOf(puzzle)}${day ? `@${day}` : ""}`;

/** @type {(puzzle: Puzzle, day?: string) => {marks: string[], solved: boolean} | null} */
export function loadGame(puzzle, day) {
  const saved = read(gameKey(puzzle, day));
  if (saved?.version !== VERSION || !isGridOf(puzzle, saved.marks)) return null;
  return { marks: marksOf(saved.marks), solved: saved.solved === true };
}

/** @type {(puzzle: Puzzle, marks: string[], solved: boolean, day?: string) => boolean} */
export function saveGame(puzzle, marks, solved, day) {
  const key = gameKey(puzzle, day);
  // What a later nonokit saved is not this one's to overwrite.
  if (read(key)?.version > VERSION) return false;
  return write(key, { version: VERSION, marks: gridOf(marks, puzzle.columns.length), solved });
}

/** The local date, some days ago, as `2026-12-31`. */
export function dayOf(daysAgo = 0) {
  const now = new Date();
  const date = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo));
  return date.toISOString().slice(0, 10);
}

/** @type {(day: string) => boolean} */
export const saveDailyWin = (day) => write(`daily:${day}`, true);

/** Days in a row with the daily puzzle solved. Today's does not break it until the day is over. */
export function streak() {
  const won = (/** @type {number} */ daysAgo) => read(`daily:${dayOf(daysAgo)}`) === true;
  const last = won(0) ? 0 : 1;
  let days = 0;
  while (won(last + days)) days += 1;
  return days;
}

/** @type {(name: string) => unknown} */
export const loadSetting = (name) => read(`setting:${name}`);

/** @type {(name: string, value: unknown) => boolean} */
export const saveSetting = (name, value) => write(`setting:${name}`, value);
