// Whether two drafts are stages of one puzzle, or two puzzles.

import { MAX_SIDE } from "../puzzle.js";
import { survivors } from "./alignment.js";

/** @typedef {{rows: string, columns: string}} Texts */

const LISTS = /** @type {const} */ (["rows", "columns"]);

/** Gives a box's lines without the blank ones, each with single spaces. */
export function linesIn(/** @type {string} */ text) {
  const lines = text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
  return lines.filter(Boolean);
}

/** @type {(old: string, now: string) => {kept: number, lost: number}} */
function compared(old, now) {
  // A box may hold a long text that is no list of clues, and comparing all of it would be slow.
  const [before, after] = [old, now].map((text) => linesIn(text).slice(0, MAX_SIDE));
  const kept = survivors(before, after);
  return { kept, lost: before.length - kept };
}

/**
 * Whether a draft has been typed over, which it has once most of either list is gone.
 * @param {Texts} old
 * @param {Texts} now
 * @param {Texts | null} [copy] A list that this draft holds as well is not lost.
 */
export function isTypedOver(old, now, copy) {
  const losesList = (/** @type {Texts} */ texts) =>
    LISTS.some((list) => {
      const { kept, lost } = compared(old[list], texts[list]);
      return lost > Math.max(1, kept) && old[list] !== copy?.[list];
    });
  // Swapping the rows and the columns loses nothing.
  return losesList(now) && losesList({ rows: now.columns, columns: now.rows });
}

/** @type {(old: Texts, other: Texts) => boolean} Whether the other has half of its lines. */
export function isMostlyIn(old, other) {
  const [rows, columns] = LISTS.map((list) => compared(old[list], other[list]));
  return rows.kept + columns.kept >= rows.lost + columns.lost;
}
