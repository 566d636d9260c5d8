// Which cells a tool covers. A place is a cell's number, row by row.

import { marksOf } from "../puzzle.js";
import { oppositeOf, widthOf } from "./drawing.js";
import { mirrorImageOf } from "./half-cells.js";

/** @import {Box, Drawing} from "./drawing.js" */
/** @typedef {{across: boolean, down: boolean}} Ways */

/** @type {(from: number, to: number, width: number) => number[]} */
export function lineOf(from, to, width) {
  // It always starts from the same end, so a line drawn back over itself covers the same cells.
  const start = Math.min(from, to);
  const end = Math.max(from, to);
  const down = Math.floor(end / width) - Math.floor(start / width);
  const across = (end % width) - (start % width);
  const steps = Math.max(down, Math.abs(across));
  /** @type {(reach: number, step: number) => number} */
  const part = (reach, step) => Math.sign(reach) * Math.round(Math.abs((reach * step) / steps));
  const rest = Array.from(
    { length: steps },
    (_, i) => part(down, i + 1) * width + part(across, i + 1),
  );
  return [0, ...rest].map((offset) => start + offset);
}

/** @type {(places: number[], width: number) => Box} */
export function boxAround(places, width) {
  const rows = places.map((at) => Math.floor(at / width));
  const columns = places.map((at) => at % width);
  const left = Math.min(...columns);
  const top = Math.min(...rows);
  return { left, top, right: Math.max(...columns) + 1, bottom: Math.max(...rows) + 1 };
}

/**
 * Lists the cells of a box that lie on the drawing.
 * @type {(box: Box, drawing: Drawing) => number[]}
 */
export function placesIn({ left, top, right, bottom }, drawing) {
  const width = widthOf(drawing);
  const places = [];
  for (let r = Math.max(0, top); r < Math.min(drawing.grid.length, bottom); r++) {
    for (let c = Math.max(0, left); c < Math.min(width, right); c++) places.push(r * width + c);
  }
  return places;
}

/**
 * Finds the cells of one colour that are joined to a cell by their sides, as a flood fill does.
 * @type {(start: number, drawing: Drawing) => number[]}
 */
export function regionOf(start, drawing) {
  const marks = marksOf(drawing.grid);
  const width = widthOf(drawing);
  const region = new Set([start]);
  for (const at of region) {
    const neighbours = [at - width, at + width];
    if (at % width > 0) neighbours.push(at - 1);
    if (at % width < width - 1) neighbours.push(at + 1);
    for (const next of neighbours) {
      if (marks[next] === marks[start]) region.add(next);
    }
  }
  return [...region];
}

/**
 * Gives the changes that paint some cells and their mirror images, in which a half cell is turned.
 * The cells themselves come last, so they get the mark even if they are images too.
 * @type {(places: number[], mark: string, drawing: Drawing, ways: Ways) => [number, string][]}
 */
export function mirroredChanges(places, mark, drawing, ways) {
  const width = widthOf(drawing);
  const height = drawing.grid.length;
  /** @type {[number, string][]} */
  let changes = places.map((place) => [place, mark]);
  for (const way of /** @type {const} */ (["across", "down"])) {
    if (!ways[way]) continue;
    /** @type {[number, string][]} */
    const images = changes.map(([place, sign]) => [
      oppositeOf(place, way, { width, height }),
      mirrorImageOf(sign, way, drawing.palette),
    ]);
    changes = [...images, ...changes];
  }
  return changes;
}
