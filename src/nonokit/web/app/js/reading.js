// The puzzles in a text, a link or a file.

import { puzzleIn } from "./links.js";
import { call } from "./python.js";

/** @import {Puzzle} from "./puzzle.js" */

/** @typedef {{puzzle: Puzzle, goal?: string[], remark?: string, ordered?: boolean}} Reading */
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
    const ours = puzzleIn(/^\s*\S*(#v=\S*)\s*$/.exec(input)?.[1] ?? "");
    return ours
      ? { readings: [{ puzzle: ours, ordered: true }] }
      : call("read", { ...fields, data: input });
  }
  if (input.size > MAX_BYTES) throw new Error(`${input.name} is too large for this page`);
  const data = new Uint8Array(await input.arrayBuffer());
  return call("read", { ...fields, source: input.name }, { data });
}
