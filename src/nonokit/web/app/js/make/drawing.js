// A drawing, as a value that is never changed, and the puzzle that it makes.

import {
  BLANK,
  CREDITS,
  FILLED,
  UNKNOWN,
  cluesOfPicture,
  gridOf,
  isHalfCell,
  isPaint,
  marksOf,
} from "../puzzle.js";
import { blotsCarried, blotsOfPuzzle, blotsOver, blottedClues } from "./blots.js";
import { BLACK, clashIn, hasHalfCells, mirrorImageOf } from "./half-cells.js";

/** @import {Variant} from "../../engine/variants.js" */
/** @import {Puzzle} from "../puzzle.js" */
/** @import {Blots} from "./blots.js" */
/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *   It counts cells, and `right` and `bottom` are just outside it.
 */
/**
 * @typedef {object} Drawing
 * @property {string[]} grid
 * @property {Record<string, string>} palette It may have colours that are not in use yet.
 * @property {number[]} locked
 * @property {number[]} given
 * @property {Blots} [blots]
 * @property {Box} [underlay] Where the image to trace lies.
 */
/** @typedef {Pick<Puzzle, typeof CREDITS[number]>} Credits */

export const MAX_SIDE = 100;
/** These name the colours, and a palette has no more colours than there are of them. */
export const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {(drawing: Drawing) => number} */
export const widthOf = ({ grid }) => [...grid[0]].length;

/** @type {(drawing: Drawing) => Box} */
export const boxOf = (drawing) => ({
  left: 0,
  top: 0,
  right: widthOf(drawing),
  bottom: drawing.grid.length,
});

/** @type {(drawing: Drawing) => string} */
export const sizeOf = (drawing) => `${widthOf(drawing)}×${drawing.grid.length}`;

/** @type {(drawing: Drawing) => boolean} */
export const isBlank = ({ grid }) => !marksOf(grid).some(isPaint);

/** @type {(drawing: Drawing) => Variant | null} */
export function variantOfDrawing(drawing) {
  if (hasHalfCells(drawing)) return "triangles";
  return drawing.blots ? "blots" : null;
}

/**
 * Gives the version of a record or a file that holds these drawings. A site that knows only
 * version 1 would drop their blots, or take them for damaged.
 * @type {(...drawings: Drawing[]) => number}
 */
export const versionFor = (...drawings) => (drawings.some(variantOfDrawing) ? 2 : 1);

/** @type {(one: Drawing, other: Drawing) => boolean} */
export const isSame = (one, other) =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** @type {(width: number, height: number) => string[]} */
export const blankGrid = (width, height) => Array(height).fill(BLANK.repeat(width));

/** @type {(grid: string[], puzzle?: Partial<Puzzle>) => Drawing} */
export function drawingOf(grid, puzzle = {}) {
  const { palette = { [FILLED]: BLACK }, givens = [] } = puzzle;
  const given = marksOf(givens).flatMap((mark, place) => (mark === UNKNOWN ? [] : place));
  return { grid, palette, locked: [], given, blots: blotsOfPuzzle(grid, puzzle) };
}

/** @type {(puzzle: Partial<Puzzle>) => Credits} */
export const creditsOf = (puzzle) =>
  Object.fromEntries(CREDITS.flatMap((name) => (puzzle[name] ? [[name, puzzle[name]]] : [])));

/** @type {(palette: Record<string, string>) => Record<string, string> | undefined} */
export const unlessBlack = (palette) =>
  Object.entries(palette).some(([letter, color]) => letter !== FILLED || color !== BLACK)
    ? palette
    : undefined;

/** @type {(drawing: Drawing) => Pick<Puzzle, "rows" | "columns">} */
export const cluesOf = (drawing) =>
  blottedClues(cluesOfPicture(drawing.grid, drawing.palette), drawing);

/**
 * Makes the drawing's puzzle, whose palette has only the colours that are in use.
 * @type {(drawing: Drawing) => Puzzle}
 */
export function puzzleOf(drawing) {
  const marks = marksOf(drawing.grid);
  const used = new Set(marks);
  const given = new Set(drawing.given);
  const colors = Object.entries(drawing.palette).filter(([letter]) => used.has(letter));
  const shown = () => marks.map((mark, place) => (given.has(place) ? mark : UNKNOWN));
  return {
    ...cluesOf(drawing),
    palette: unlessBlack(Object.fromEntries(colors)),
    givens: given.size ? gridOf(shown(), widthOf(drawing)) : undefined,
  };
}

/**
 * Changes some cells, but none that is locked.
 * @type {(drawing: Drawing, changes: Iterable<[number, string]>) => Drawing}
 */
export function painted(drawing, changes) {
  const marks = marksOf(drawing.grid);
  const locked = new Set(drawing.locked);
  for (const [place, mark] of changes) if (!locked.has(place)) marks[place] = mark;
  const grid = gridOf(marks, widthOf(drawing));
  return { ...drawing, grid, blots: blotsCarried({ grid }, drawing) };
}

/** @type {(drawing: Drawing, list: "locked" | "given", places: number[], on: boolean) => Drawing} */
export function tagged(drawing, list, places, on) {
  const members = new Set(drawing[list]);
  for (const place of places) {
    if (on) members.add(place);
    else members.delete(place);
  }
  return { ...drawing, [list]: [...members].sort((a, b) => a - b) };
}

/**
 * Makes some cells blank and no longer given, but none that is locked.
 * @type {(drawing: Drawing, places: number[]) => Drawing}
 */
export function erased(drawing, places) {
  const locked = new Set(drawing.locked);
  const free = places.filter((place) => !locked.has(place));
  const blanked = painted(
    drawing,
    free.map((place) => [place, BLANK]),
  );
  return tagged(blanked, "given", free, false);
}

/** @type {(place: number, way: "across" | "down", size: {width: number, height: number}) => number} */
export function oppositeOf(place, way, { width, height }) {
  const [r, c] = [Math.floor(place / width), place % width];
  return way === "down" ? (height - 1 - r) * width + c : r * width + width - 1 - c;
}

/**
 * Mirrors the picture, and its given cells and blots with it.
 * @type {(drawing: Drawing, way: "across" | "down") => Drawing}
 */
export function flipped(drawing, way) {
  const width = widthOf(drawing);
  const marks = marksOf(drawing.grid);
  const opposite = (/** @type {number} */ place) =>
    oppositeOf(place, way, { width, height: drawing.grid.length });
  const grid = gridOf(
    marks.map((_, place) => mirrorImageOf(marks[opposite(place)], way, drawing.palette)),
    width,
  );
  const blots = blotsCarried({ grid }, drawing, opposite);
  return { ...drawing, grid, given: drawing.given.map(opposite), blots };
}

/**
 * Crops a drawing to a box, or pads it where the box reaches beyond it.
 * @type {(drawing: Drawing, box: Box) => Drawing}
 */
export function reframed(drawing, { left, top, right, bottom }) {
  const cells = drawing.grid.map((row) => [...row]);
  const old = widthOf(drawing);
  const width = right - left;
  const grid = Array.from({ length: bottom - top }, (_, r) =>
    Array.from({ length: width }, (_, c) => cells[r + top]?.[c + left] ?? BLANK).join(""),
  );
  function moved(/** @type {number} */ place) {
    const r = Math.floor(place / old);
    const c = place % old;
    const stays = r >= top && r < bottom && c >= left && c < right;
    return stays ? (r - top) * width + c - left : undefined;
  }
  const [locked, given] = [drawing.locked, drawing.given].map((places) =>
    places.flatMap((place) => moved(place) ?? []),
  );
  const blots = blotsCarried({ grid }, drawing, moved);
  const underlay = drawing.underlay && shifted(drawing.underlay, -left, -top);
  return { ...drawing, grid, locked, given, blots, underlay };
}

/** @type {(box: Box, across: number, down: number) => Box} */
export const shifted = ({ left, top, right, bottom }, across, down) => ({
  left: left + across,
  top: top + down,
  right: right + across,
  bottom: bottom + down,
});

/**
 * Reads a drawing from storage, or gives null if it is damaged.
 * @type {(value: any) => Drawing | null}
 */
export function drawingIn(value) {
  const { grid, palette, locked, given, blots, underlay } = value ?? {};
  const isColor = (/** @type {[string, unknown]} */ [letter, color]) =>
    /^[^\d\s.?]$/u.test(letter) && /^#[\da-f]{6}$/.test(String(color));
  const colors = palette instanceof Object ? Object.entries(palette) : [];
  if (!colors.length || !colors.every(isColor)) return null;
  if (!Array.isArray(grid) || typeof grid[0] !== "string") return null;
  const width = [...grid[0]].length;
  const height = grid.length;
  const isRow = (/** @type {unknown} */ row) =>
    typeof row === "string" &&
    [...row].length === width &&
    [...row].every(
      (mark) => mark === BLANK || Object.hasOwn(palette, mark) || isHalfCell(mark, palette),
    );
  if (!width || Math.max(width, height) > MAX_SIDE || !grid.every(isRow)) return null;
  const places = (/** @type {any} */ list) =>
    [list].flat().filter((at) => Number.isInteger(at) && at >= 0 && at < width * height);
  const isBox = ["left", "top", "right", "bottom"].every((e) => Number.isFinite(underlay?.[e]));
  const drawing = {
    grid,
    palette,
    locked: places(locked),
    given: places(given),
    blots: blots ? blotsOver(grid, (axis) => places(blots[axis])) : undefined,
    underlay: isBox ? underlay : undefined,
  };
  return clashIn(drawing) ? null : drawing;
}
