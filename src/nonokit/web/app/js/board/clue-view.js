// A clue, as the board draws it and as a screen reader says it.

import { make } from "../dom.js";
import { clueText, colorOf, isBlot, isCapped, lengthOf, shapeOf } from "../puzzle.js";
import { inkOn } from "../thumbnail.js";
import { HALF_NAMES } from "./color-names.js";

/** @import {Axis, Block, Clue, Puzzle} from "../puzzle.js" */

/** Tells the style sheet how many signs a number has, so that it can fit them into a column. */
export function fitted(/** @type {HTMLElement} */ number) {
  const signs = number.textContent.length;
  if (signs > 1) number.style.setProperty("--signs", String(signs));
  return number;
}

/**
 * Gives a `span` for each block, or else one for the 0 of an empty line or the ? of a withheld clue.
 * @type {(clue: Clue, axis: Axis, look: {palette?: Puzzle["palette"], triangles: boolean}) => HTMLElement[]}
 */
export function drawnClue(clue, axis, { palette, triangles }) {
  if (!clue?.length) return [make("span", {}, clueText(clue))];
  return clue.map((block) => (triangles ? silhouetteOf(block, axis) : numberOf(block, palette)));
}

/** @type {(block: Block, palette: Puzzle["palette"]) => HTMLElement} */
function numberOf(block, palette) {
  const sign = isBlot(block) ? make("i", { className: "blot" }) : String(lengthOf(block));
  const number = fitted(make("span", {}, sign));
  const color = palette?.[colorOf(block)];
  if (color) {
    number.className = "tinted";
    number.style.setProperty("--tint", color);
    number.style.setProperty("--on-tint", inkOn(color));
  }
  return number;
}

/** @type {(block: Block, axis: Axis) => HTMLElement} */
function silhouetteOf(block, axis) {
  const { opening, full, closing } = shapeOf(block, axis);
  const box = full ? make("b", {}, String(full)) : "";
  const parts = [opening && halfCell(opening), box, closing && halfCell(closing)];
  return fitted(make("span", { className: "silhouette" }, ...parts.filter(Boolean)));
}

/** Makes a triangle, which takes its size and its colour from the style sheet. */
export function halfCell(/** @type {string} */ cap) {
  const half = make("i");
  half.dataset.half = cap;
  return half;
}

/** @type {(block: Block, axis: Axis, colorNames: Record<string, string> | null) => string} */
export function spokenBlock(block, axis, colorNames) {
  if (isCapped(block)) {
    const { opening, full, closing } = shapeOf(block, axis);
    return [HALF_NAMES[opening], full, HALF_NAMES[closing]].filter(Boolean).join(" then ");
  }
  const color = colorNames?.[colorOf(block)];
  const words = isBlot(block) ? [color, "blot"] : [lengthOf(block), color];
  return words.filter(Boolean).join(" ");
}

/** @type {(clue: Clue, axis: Axis, colorNames: Record<string, string> | null) => string} */
export function spokenClue(clue, axis, colorNames) {
  if (!clue?.length) return clueText(clue);
  const hasPhrases = colorNames || clue.some(isCapped);
  return clue.map((block) => spokenBlock(block, axis, colorNames)).join(hasPhrases ? ", " : " ");
}
