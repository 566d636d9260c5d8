import { cellsIn, encoded } from "../../engine/encoding.js";
import { BOOLEAN, SIGNAL, WHOLE, checkedOptions, copyOf } from "./options.js";
import { python } from "./python.js";

/** @import {Kind} from "./options.js" */

/** @type {Kind} */
const SECONDS = {
  name: "a number of seconds, 0 or more",
  has: (value) => typeof value === "number" && value >= 0,
};
const OPTIONS = { skipObvious: BOOLEAN, count: WHOLE, timeout: SECONDS, signal: SIGNAL };

/** @type {(puzzle: any, marks?: unknown, options?: unknown) => Promise<any>} */
export async function hint(puzzle, marks = null, options = {}) {
  const { skipObvious = false, count, timeout, signal } = checkedOptions("hint", options, OPTIONS);
  // These refuse a malformed input in the words of the other calls, and before Python is loaded.
  const shape = encoded(puzzle);
  const grid = marks ?? puzzle.saved ?? null;
  if (grid !== null) cellsIn(grid, marks === null ? "saved" : "marks", shape);

  const { rows, columns, palette, givens, content, saved, narrowed } = puzzle;
  const fields = copyOf({
    puzzle: { rows, columns, palette, givens, content, saved, narrowed },
    marks,
    skip_obvious: skipObvious,
    count: count ?? 1,
    // JSON has no Infinity.
    timeout: timeout === Infinity ? Number.MAX_VALUE : timeout,
  });
  const hints = await python.call({ name: "hints", fields }, signal);
  return count === undefined ? hints[0] : hints;
}
