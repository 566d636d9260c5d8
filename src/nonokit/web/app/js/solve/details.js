// What a puzzle has beside its clues: credits, colours, given cells and marks. They belong to the
// clues that came with them, and not to another puzzle that is typed in their place.

import { button, byId, make } from "../dom.js";
import { CREDITS, FILLED, clueText, colorOf, sizeText } from "../puzzle.js";

/** @import {Clue, Puzzle} from "../puzzle.js" */
/** @typedef {Partial<Pick<Puzzle, (typeof CREDITS)[number]>>} Credits */

const GRIDS = /** @type {const} */ (["givens", "saved", "narrowed"]);

/** @type {(puzzle: Credits) => Credits} */
export const creditsOf = (puzzle) =>
  Object.fromEntries(CREDITS.flatMap((name) => (puzzle[name] ? [[name, puzzle[name]]] : [])));

/** @type {(opened: Puzzle, typed: Puzzle) => Partial<Puzzle>} */
export function inherited(opened, typed) {
  if (!isSamePuzzle(opened, typed)) {
    return { palette: usedColors(opened.palette, [...typed.rows, ...typed.columns]) };
  }
  const fitting = sizeText(opened) === sizeText(typed) ? GRIDS : [];
  const grids = fitting.flatMap((name) => (opened[name] ? [[name, opened[name]]] : []));
  return { ...creditsOf(opened), ...Object.fromEntries(grids), palette: opened.palette };
}

/** @type {(palette: Puzzle["palette"], clues: Clue[]) => Puzzle["palette"]} */
function usedColors(palette = {}, clues) {
  const used = new Set(clues.flatMap((clue) => clue ?? []).map(colorOf));
  const colors = Object.entries(palette).filter(([letter]) => used.has(letter));
  return colors.some(([letter]) => letter !== FILLED) ? Object.fromEntries(colors) : undefined;
}

/**
 * It counts as the same puzzle if mending typos could explain the changes.
 * @type {(opened: Puzzle, typed: Puzzle) => boolean}
 */
function isSamePuzzle(opened, typed) {
  const lines = opened.rows.length + opened.columns.length;
  const changed = changes(opened.rows, typed.rows) + changes(opened.columns, typed.columns);
  return changed <= Math.max(lines > 4 ? 2 : 1, lines / 5);
}

/**
 * Gives the edit distance: the fewest lines to replace, insert or remove.
 * @type {(old: Clue[], now: Clue[]) => number}
 */
function changes(old, now) {
  const texts = now.map(clueText);
  let costs = [0, ...texts.map((_, i) => i + 1)];
  for (const line of old.map(clueText)) {
    const next = [costs[0] + 1];
    texts.forEach((text, i) =>
      next.push(Math.min(next[i] + 1, costs[i + 1] + 1, costs[i] + Number(text !== line))),
    );
    costs = next;
  }
  return costs[texts.length];
}

/**
 * @param {Puzzle} puzzle
 * @param {Credits} leftOff The credits of the puzzle that was typed over.
 * @param {{forget: () => void, keep: () => void}} actions
 */
export function showDetails(puzzle, leftOff, { forget, keep }) {
  for (const name of CREDITS) {
    const field = byId(`credit-${name}`, HTMLInputElement);
    if (field.value !== (puzzle[name] ?? "")) field.value = puzzle[name] ?? "";
  }
  const { palette, givens, saved } = puzzle;
  const colors = palette && `colours ${Object.keys(palette).join(" ")}`;
  const parts = [colors, givens && "some cells given", saved && "saved marks"].filter(Boolean);
  byId("details").hidden = !parts.length;
  byId("details").replaceChildren(
    make("span", {}, parts.join(" · ")),
    givens || saved ? button("Forget", forget, "quiet") : "",
  );
  byId("left-off").hidden = !Object.keys(leftOff).length;
  byId("left-off").replaceChildren(
    make("span", {}, "These are other clues, so the opened puzzle’s credits are left off."),
    button("Keep them", keep, "quiet"),
  );
}
