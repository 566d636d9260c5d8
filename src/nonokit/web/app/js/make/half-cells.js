// A drawing's half cells: how a mirror turns them, and what they cannot go with.

import { CAPS } from "../../engine/caps.js";
import { BLANK, FILLED, isHalfCell, marksOf } from "../puzzle.js";

/** @import {Drawing} from "./drawing.js" */

export const BLACK = "#000000";

/** @type {Record<"across" | "down", Record<string, string>>} */
const MIRROR_IMAGES = {
  across: { "◢": "◣", "◣": "◢", "◤": "◥", "◥": "◤" },
  down: { "◢": "◥", "◥": "◢", "◣": "◤", "◤": "◣" },
};

export const CLASHES = {
  halvesOnBlots: "Half cells cannot go with blots. Clear the blots first, under Mend.",
  blotsOnHalves: "Blots cannot go with half cells. Rub out the half cells first.",
  halvesOnColors: "Half cells are for black and white only, and this drawing is in colour.",
  colorsOnHalves: "Colours cannot go with half cells. Rub out the half cells first.",
};

/** @type {(drawing: Pick<Drawing, "grid" | "palette">) => boolean} */
export const hasHalfCells = ({ grid, palette }) =>
  CAPS.some((cap) => isHalfCell(cap, palette) && grid.some((row) => row.includes(cap)));

/**
 * A palette may use the half cells' characters as the letters of its colours.
 * @type {(palette: Drawing["palette"]) => boolean}
 */
export const leavesHalfCells = (palette) => CAPS.every((cap) => isHalfCell(cap, palette));

/** @type {(mark: string, way: "across" | "down", palette: Drawing["palette"]) => string} */
export const mirrorImageOf = (mark, way, palette) =>
  isHalfCell(mark, palette) ? MIRROR_IMAGES[way][mark] : mark;

/**
 * Says why a drawing makes no puzzle, in words that suit what it was before. It is empty if it does.
 * @type {(drawing: Drawing, before?: Drawing) => string}
 */
export function clashIn(drawing, before) {
  if (!hasHalfCells(drawing)) return "";
  const hadHalves = before && hasHalfCells(before);
  const isBlack = (/** @type {string} */ mark) => [BLANK, FILLED, ...CAPS].includes(mark);
  const { grid, palette, blots } = drawing;
  if (palette[FILLED] !== BLACK || !leavesHalfCells(palette) || !marksOf(grid).every(isBlack)) {
    return hadHalves ? CLASHES.colorsOnHalves : CLASHES.halvesOnColors;
  }
  if (!blots) return "";
  return hadHalves ? CLASHES.blotsOnHalves : CLASHES.halvesOnBlots;
}
