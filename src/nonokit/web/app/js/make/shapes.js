// Which cells a tool covers. A place is a cell's number, row by row.

import { marksOf } from "../puzzle.js";
import { widthOf } from "./drawing.js";

/** @import {Box, Drawing} from "./drawing.js" */

/** @type {(from: number, to: number, width: number) => number[]} */
export function lineOf(from, to, width) {
  // From the same end each way, so that a line drawn back over itself covers the same cells.
  const [start, end] = [Math.min(from, to), Math.max(from, to)];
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
  const [rows, columns] = [
    places.map((at) => Math.floor(at / width)),
    places.map((at) => at % width),
  ];
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  return { left, top, right: Math.max(...columns) + 1, bottom: Math.max(...rows) + 1 };
}

/** @type {(box: Box, drawing: Drawing) => number[]} Those that lie on the drawing. */
export function placesIn({ left, top, right, bottom }, drawing) {
  const [width, places] = [widthOf(drawing), /** @type {number[]} */ ([])];
  for (let r = Math.max(0, top); r < Math.min(drawing.grid.length, bottom); r++)
    for (let c = Math.max(0, left); c < Math.min(width, right); c++) places.push(r * width + c);
  return places;
}

/** @type {(start: number, drawing: Drawing) => number[]} Cells of one colour, side to side. */
export function regionOf(start, drawing) {
  const [marks, width, region] = [marksOf(drawing.grid), widthOf(drawing), new Set([start])];
  for (const at of region) {
    const beside = [at % width ? at - 1 : at, (at + 1) % width ? at + 1 : at];
    for (const next of [...beside, at - width, at + width])
      if (marks[next] === marks[start]) region.add(next);
  }
  return [...region];
}

/** @type {(places: number[], drawing: Drawing, ways: {across: boolean, down: boolean}) => number[]} */
export function mirrored(places, drawing, { across, down }) {
  const [width, height] = [widthOf(drawing), drawing.grid.length];
  return places.flatMap((place) => {
    const [r, c] = [Math.floor(place / width), place % width];
    const [rows, columns] = [down ? [r, height - 1 - r] : [r], across ? [c, width - 1 - c] : [c]];
    return rows.flatMap((row) => columns.map((column) => row * width + column));
  });
}
