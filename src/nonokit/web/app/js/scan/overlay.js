// Draws what was read over the picture: the grid, the marks and the clues.

import { BLANK, UNKNOWN, colorOf, isBlot, lengthOf } from "../puzzle.js";
import { between, cornersOfCell, distance, drawPicture, endsOf, shape, turnOf } from "./drawing.js";

/** @import {Block} from "../puzzle.js" */
/** @import {Line, Picture, Point, Review} from "./fields.js" */

/** It has about the size of a label's digit. */
const INK_BLOT = "M-2-2q1-4 3-1q4-1 2 2q3 3-1 3q-1 3-3 0q-4 1-2-2q-3-3 1-2z";

/**
 * @param {Element} svg
 * @param {Picture} picture
 * @param {Review} review
 * @param {string} chosen The ID of the line or cell to outline.
 */
export function drawReview(svg, picture, review, chosen) {
  const { corners, lines, frame } = review;
  const downs = corners[0].map((_, column) => corners.map((row) => row[column]));
  const rules = [...corners, ...downs].map((points) => shape("polyline", { points }));
  const chosenOnes = [...lines, ...cellsOf(review)].filter(({ id }) => `${id}` === chosen);
  const outlines = chosenOnes.map((one) => ("strip" in one ? one.strip : one.corners));
  const rim = [corners[0], downs.at(-1), corners.at(-1)?.toReversed(), downs[0].toReversed()];
  const shapes = [
    shape("g", { class: "rules" }, ...rules),
    shape("g", {}, ...lines.map((line) => stripOf(review, line))),
    shape("g", {}, ...marksOf(review)),
    shape("polygon", { class: "cells", points: rim }),
    ...outlines.map((points) => shape("polygon", { class: "chosen", points })),
  ];
  const points = [...frame, ...lines.flatMap(({ strip }) => strip)];
  drawPicture(svg, picture, { turn: turnOf(frame), points, shapes });
}

/** Lists the cells, each with its place in the grid as that now stands, and in the picture. */
export function cellsOf(/** @type {Review} */ review) {
  return review.cells.flatMap((cells, row) =>
    cells.map((cell, column) => {
      const corners = cornersOfCell(review.corners, row, column);
      return { ...cell, row, column, corners, middle: between(corners[0], corners[2], 0.5) };
    }),
  );
}

/** @type {(review: Review, letter: string) => string | undefined} Black and white has none. */
export const rgbOf = ({ colors, isColored }, letter) =>
  isColored ? colors.find((color) => color.letter === letter)?.rgb : undefined;

/** @type {(review: Review, line: Line) => SVGElement} */
function stripOf(review, line) {
  const clue = line.clue ?? [];
  const labels = placesOf(line, clue.length).map((place, i) => labelOf(review, clue[i], place));
  const names = { "data-line": line.name.toLowerCase(), "data-id": line.id };
  const outline = shape("polygon", { class: "strip", points: line.strip, ...names });
  return shape("g", { class: line.state }, outline, ...labels);
}

/**
 * Writes a block's number below and to the right of the printed one, over a bar of its colour.
 * @type {(review: Review, block: Block, place: Point) => SVGElement}
 */
function labelOf(review, block, place) {
  const size = `scale(${review.digitHeight / 10})`;
  const transform = `translate(${place}) rotate(${-turnOf(review.frame)}) ${size} translate(4.5 6)`;
  const sign = isBlot(block)
    ? shape("path", { class: "ink-blot", d: INK_BLOT })
    : shape("text", {}, `${lengthOf(block)}`);
  const label = shape("g", { class: "label", transform }, sign);
  const fill = rgbOf(review, colorOf(block));
  if (fill) label.prepend(shape("rect", { x: -9, y: 0.5, width: 5, height: 3, fill }));
  return label;
}

/**
 * Says where a clue's numbers go. Those of a retyped clue are spread evenly along the strip.
 * @type {(line: Line, count: number) => Point[]}
 */
function placesOf(line, count) {
  if (count === line.numbers.length) return line.numbers;
  return Array.from({ length: count }, (_, i) => between(...endsOf(line), (i + 0.5) / count));
}

/** @param {Review} review */
function marksOf(review) {
  return cellsOf(review).flatMap(({ mark, isDoubted, corners, middle: [cx, cy] }) => {
    const shapes = isDoubted ? [shape("polygon", { class: "doubted-cell", points: corners })] : [];
    const r = distance(corners[0], corners[2]) / 8;
    if (mark === BLANK) {
      const d = `M${cx - r} ${cy - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
      shapes.push(shape("path", { class: "mark", d }));
    } else if (mark !== UNKNOWN) {
      const dot = shape("circle", { class: "mark", cx, cy, r });
      dot.style.fill = rgbOf(review, mark) ?? "";
      shapes.push(dot);
    }
    return shapes;
  });
}
