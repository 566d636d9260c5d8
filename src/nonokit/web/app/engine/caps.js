// Half cells, which are glued to the ends of a block as its caps. The package's caps.py says the same.

/** @typedef {import("./geometry.js").Line["axis"]} Axis */
/** @typedef {{opening: string, full: number, closing: string}} Shape A missing cap is "". */

/** They are in the order of their colours in the core. */
export const CAPS = ["◢", "◣", "◤", "◥"];
export const OPENING = { row: ["◢", "◥"], column: ["◢", "◣"] };
export const CLOSING = { row: ["◣", "◤"], column: ["◥", "◤"] };

export const hasCaps = (/** @type {string} */ text) => /[◢◣◤◥]/.test(text);

/**
 * Reads a block such as `◢2◣`. It gives null unless that has caps, and at the right ends.
 * @type {(text: string, axis: Axis) => Shape | null}
 */
export function shapeIn(text, axis) {
  const [, before = "", number, after = ""] = /^([◢◣◤◥])?(\d{0,9})([◢◣◤◥])?$/.exec(text) ?? [];
  if (!before && !after) return null;
  const onlyCloses = !number && !after && CLOSING[axis].includes(before);
  const [opening, closing] = onlyCloses ? ["", before] : [before, after];
  if (opening && !OPENING[axis].includes(opening)) return null;
  if (closing && !CLOSING[axis].includes(closing)) return null;
  return { opening, full: Number(number), closing };
}

/** @type {(shape: Shape) => string} The number counts only the full cells. */
export const spelled = ({ opening, full, closing }) => opening + (full || "") + closing;

/** @type {(axis: Axis) => string} */
export const capsRule = (axis) =>
  `in a ${axis} a block can only open with ${OPENING[axis].join(" or ")},` +
  ` and close with ${CLOSING[axis].join(" or ")}`;

/** Gives a text with its half cells as they are once rows and columns have changed places. */
export const withCapsTransposed = (/** @type {string} */ text) =>
  text.replace(/[◣◥]/g, (cap) => (cap === "◣" ? "◥" : "◣"));
