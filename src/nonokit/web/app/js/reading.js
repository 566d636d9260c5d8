// The puzzles in a text, a link or a file.

import { doubtAbout, puzzleIn } from "./links.js";
import { BLANK, UNKNOWN, marksOf, meetsClues } from "./puzzle.js";
import { call } from "./python.js";

/** @import {Puzzle} from "./puzzle.js" */

/**
 * @typedef {object} Reading
 * @property {Puzzle} puzzle
 * @property {string[]} [goal]
 * @property {string} [remark]
 * @property {boolean} [ordered]
 * @property {boolean} [mayBeScreenshot] It was read as a pixel for each cell, but is large.
 */
/** @typedef {{readings: Reading[], faults?: string[], more?: boolean}} Found */

const MAX_BYTES = 20_000_000;

/**
 * Some systems give a HEIC file no type.
 * @param {unknown} input
 * @returns {input is File}
 */
export const isPicture = (input) =>
  input instanceof File &&
  (/^image\/(png|jpeg|webp|gif|bmp|avif|hei[cf])/.test(input.type) ||
    /\.hei[cf]$/i.test(input.name));

/**
 * @param {string | File} input
 * @param {string} [format] If this is empty, the format is detected.
 * @returns {Promise<Found>}
 */
export async function read(input, format) {
  const fields = { format: format || null };
  if (typeof input === "string") {
    const linked = readLink(/^\s*\S*(#v=\S*)\s*$/.exec(input)?.[1] ?? "");
    return linked ? { readings: [linked] } : call("read", { ...fields, data: input });
  }
  if (input.size > MAX_BYTES) throw new Error(`${input.name} is too large for this page`);
  const data = new Uint8Array(await input.arrayBuffer());
  return call("read", { ...fields, source: input.name }, { data });
}

/** @type {(fragment: string) => Reading | null} */
function readLink(fragment) {
  const puzzle = puzzleIn(fragment);
  if (!puzzle) return null;
  // A link has no goal, but marks that solve it show which of its solutions is meant.
  const { saved } = puzzle;
  const isSolved = saved && meetsClues(puzzle, marksOf(saved));
  const goal = isSolved ? saved.map((row) => row.replaceAll(UNKNOWN, BLANK)) : undefined;
  return { puzzle, goal, remark: doubtAbout(fragment, puzzle), ordered: true };
}
