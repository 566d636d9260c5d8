// Which of a drawing's numbers are blotted.
//
// A blot belongs to a block, and not to a place in a clue, which the next stroke could give to
// another block. After any change, a block is blotted if it has a cell of one that was.

import { cellsAlong, linesThrough } from "../../engine/geometry.js";
import { UNKNOWN, blockOf, colorOf, isBlot, isPaint, marksOf } from "../puzzle.js";

/** @import {Axis, Block, Line, Puzzle} from "../puzzle.js" */
/** @typedef {Record<Axis, number[]>} Blots The first cell of each blotted block, in order. */
/** @typedef {{grid: string[], blots?: Blots}} Blotted `blots` is undefined if there are none. */

const AXES = /** @type {const} */ (["row", "column"]);

/** Finds the blocks of a picture that has no half cells. */
export class Blocks {
  /** @param {string[]} grid */
  constructor(grid) {
    this.marks = marksOf(grid);
    this.size = { width: this.marks.length / grid.length, height: grid.length };
  }

  /**
   * Lists the cells of each block of a line.
   * @type {(at: Line) => number[][]}
   */
  along(at) {
    /** @type {number[][]} */
    const blocks = [];
    cellsAlong(this.size, at).forEach((place, i, places) => {
      if (!isPaint(this.marks[place])) return;
      if (this.marks[place] === this.marks[places[i - 1]]) blocks[blocks.length - 1].push(place);
      else blocks.push([place]);
    });
    return blocks;
  }

  /**
   * Lists the cells of each block that has any of these.
   * @type {(axis: Axis, places: number[]) => number[][]}
   */
  touching(axis, places) {
    const wanted = new Set(places);
    const lines = places.map((place) => linesThrough(this.size, place)[AXES.indexOf(axis)].line);
    const blocks = [...new Set(lines)].flatMap((line) => this.along({ axis, line }));
    return blocks.filter((cells) => cells.some((place) => wanted.has(place)));
  }
}

/**
 * Blots each block that has any of the cells that are given for its axis.
 * @type {(grid: string[], placesFor: (axis: Axis) => number[]) => Blots | undefined}
 */
export function blotsOver(grid, placesFor) {
  const blocks = new Blocks(grid);
  const [row, column] = AXES.map((axis) =>
    blocks
      .touching(axis, placesFor(axis))
      .map(([first]) => first)
      .sort((a, b) => a - b),
  );
  return row.length || column.length ? { row, column } : undefined;
}

/**
 * Gives a picture the blots of one that it has come from, beside any of its own.
 * @param {Blotted} picture
 * @param {Blotted} source
 * @param {(place: number) => number | undefined} [moved] Where a cell has gone, if it is still there.
 */
export function blotsCarried({ grid, blots }, source, moved = (place) => place) {
  if (!source.blots) return blots;
  const blocks = new Blocks(source.grid);
  return blotsOver(grid, (axis) => {
    const cells = blocks.touching(axis, source.blots?.[axis] ?? []).flat();
    return [...(blots?.[axis] ?? []), ...cells.flatMap((place) => moved(place) ?? [])];
  });
}

/**
 * Says whether the block through a cell is blotted.
 * @type {(picture: Blotted, axis: Axis, place: number) => boolean}
 */
export function isBlottedAt({ grid, blots }, axis, place) {
  if (!blots) return false;
  return new Blocks(grid).touching(axis, [place]).some(([first]) => blots[axis].includes(first));
}

/**
 * Blots the block through a cell, or shows its number again.
 * @type {(picture: Blotted, axis: Axis, place: number) => Blots | undefined}
 */
export function blotsToggled({ grid, blots }, axis, place) {
  const [cells = []] = new Blocks(grid).touching(axis, [place]);
  const old = blots?.[axis] ?? [];
  const kept = old.filter((first) => !cells.includes(first));
  const own = kept.length < old.length ? kept : [...old, place];
  return blotsOver(grid, (each) => (each === axis ? own : (blots?.[each] ?? [])));
}

/** @type {(picture: Blotted) => number} */
export const countBlots = ({ blots }) => (blots ? blots.row.length + blots.column.length : 0);

/**
 * Finds the blocks that a puzzle blots, in a picture that solves it.
 * @type {(grid: string[], puzzle: Partial<Puzzle>) => Blots | undefined}
 */
export function blotsOfPuzzle(grid, puzzle) {
  const blocks = new Blocks(grid);
  return blotsOver(grid, (axis) =>
    (puzzle[`${axis}s`] ?? []).flatMap((clue, line) => {
      if (!clue?.some(isBlot)) return [];
      return blocks.along({ axis, line }).flatMap(([first], i) => (isBlot(clue[i]) ? first : []));
    }),
  );
}

/**
 * Puts a picture's blots into the clues that describe it.
 * @type {(clues: {rows: Block[][], columns: Block[][]}, picture: Blotted) => typeof clues}
 */
export function blottedClues(clues, { grid, blots }) {
  if (!blots) return clues;
  const blocks = new Blocks(grid);
  const [rows, columns] = AXES.map((axis) => {
    const blotted = new Set(blots[axis]);
    return clues[`${axis}s`].map((clue, line) =>
      blocks
        .along({ axis, line })
        .map(([first], i) => (blotted.has(first) ? blockOf(UNKNOWN, colorOf(clue[i])) : clue[i])),
    );
  });
  return { rows, columns };
}
