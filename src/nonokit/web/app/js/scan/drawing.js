// Draws the picture, whole or in part, turned so that its puzzle is upright.

import { clueText } from "../puzzle.js";
import { updateChildren } from "./updating.js";

/** @import {Clue} from "../puzzle.js" */
/** @import {Picture, Point, Strip} from "./fields.js" */

const CROP_PX = 56;

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export const imageOf = (/** @type {Picture} */ { url, width, height }) =>
  shape("image", { href: url, width, height });

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = ([x, y], [toX, toY], share) => [
  x + (toX - x) * share,
  y + (toY - y) * share,
];

/** @type {(from: Point, to: Point) => number} */
export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** @type {(from: Point, to: Point) => number} In degrees. */
const direction = ([x, y], [toX, toY]) => (Math.atan2(toY - y, toX - x) * 180) / Math.PI;

/** @type {(frame: Point[]) => number} The right angles, in degrees, that set a grid upright. */
export const turnOf = ([first, second]) => -90 * Math.round(direction(first, second) / 90);

/** @type {(point: Point, matrix: DOMMatrix) => Point} */
export function transformed(point, matrix) {
  const { x, y } = new DOMPoint(...point).matrixTransform(matrix);
  return [x, y];
}

/** Gives the matrix from the picture's pixels to the screen's. */
export function toScreen(/** @type {Element} */ svg) {
  const scene = /** @type {SVGGraphicsElement} */ (svg.firstElementChild);
  const { a, b, c, d, e, f } = scene.getScreenCTM() ?? new DOMMatrix();
  return new DOMMatrix([a, b, c, d, e, f]);
}

/** Gives how many of the screen's pixels stand for one of the picture's. */
export function scaleOf(/** @type {Element} */ svg) {
  const { a, b } = toScreen(svg);
  return Math.hypot(a, b);
}

/**
 * Shows the part of the picture round some points, or else all of it, with shapes over it.
 * @param {Element} svg
 * @param {Picture} picture
 * @param {{turn?: number, points?: Point[], shapes?: SVGElement[]}} [options]
 */
export function drawPicture(svg, picture, { turn = 0, points, shapes = [] } = {}) {
  const turning = new DOMMatrix().rotate(turn);
  /** @type {Point[]} */
  const whole = [[0, 0], [picture.width, picture.height]]; // prettier-ignore
  const shown = (points ?? whole).map((point) => transformed(point, turning));
  const [xs, ys] = [0, 1].map((i) => shown.map((point) => point[i]));
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const wide = Math.max(...xs) - left;
  const tall = Math.max(...ys) - top;
  const margin = Math.max(wide, tall) * (points ? 0.02 : 0.06);
  const box = [left - margin, top - margin, wide + 2 * margin, tall + 2 * margin];
  svg.setAttribute("viewBox", box.join(" "));
  updateChildren(svg, [shape("g", { transform: `rotate(${turn})` }, imageOf(picture), ...shapes)]);
}

/**
 * Gives the middles of a strip's two ends, in reading order.
 * @type {(strip: Strip) => [Point, Point]}
 */
export function endsOf({ axis, strip: [a, b, c, d] }) {
  return axis === "row"
    ? [between(a, d, 0.5), between(b, c, 0.5)]
    : [between(a, b, 0.5), between(d, c, 0.5)];
}

/**
 * Finds the two ends of the part of a clue in which its readings differ.
 * @type {(strip: Strip, clues: Clue[]) => Point[]}
 */
function inQuestion(strip, clues) {
  const [start, end] = endsOf(strip);
  const words = clues.map((clue) => clueText(clue).split(" "));
  const shared = (/** @type {string[][]} */ [first, ...rest]) =>
    Math.max(
      0,
      first.findIndex((word, i) => rest.some((other) => other[i] !== word)),
    );
  const before = shared(words);
  const after = shared(words.map((some) => some.toReversed()));
  const places = [start, ...strip.numbers, end];
  // A neighbour on each side shows where in the strip it is.
  const edge = (/** @type {Point[]} */ some, /** @type {number} */ alike) =>
    alike > 1 ? between(some[alike - 1], some[alike], 0.5) : some[0];
  if (before + after >= strip.numbers.length) return [start, end];
  return [edge(places, before), edge(places.toReversed(), after)];
}

/**
 * Cuts out the part of a clue that is in question, enlarged and upright.
 * @type {(picture: Picture, strip: Strip, readings: Clue[]) => SVGElement}
 */
export function clueCrop(picture, strip, readings) {
  const [start, end] = inQuestion(strip, readings);
  const [a, b, , d] = strip.strip;
  const isRow = strip.axis === "row";
  const thickness = 1.15 * distance(a, isRow ? d : b);
  const length = Math.max(thickness, distance(start, end) + 0.2 * thickness);
  const size = isRow ? [length, thickness] : [thickness, length];
  const turn = isRow ? -direction(a, b) : 90 - direction(a, d);
  return crop("The clue in the picture", between(start, end, 0.5), size, turn, [imageOf(picture)]);
}

/**
 * Cuts out the place where an edge line's clue meets the grid, with the lines on both sides of it.
 * @type {(picture: Picture, strip: Strip, frame: Point[]) => SVGElement}
 */
export function edgeCrop(picture, strip, frame) {
  const inside = between(frame[0], frame[2], 0.5);
  const [middle] = endsOf(strip).sort(
    (one, other) => distance(one, inside) - distance(other, inside),
  );
  const [a, b, , d] = strip.strip;
  const side = 4 * distance(a, strip.axis === "row" ? d : b);
  const shapes = [imageOf(picture), shape("polygon", { class: "chosen", points: strip.strip })];
  return crop(
    "The edge in the picture",
    middle,
    [side, side],
    -direction(a, b),
    shapes,
    2 * CROP_PX,
  );
}

/**
 * Cuts out a cell, outlined, with some of its neighbours.
 * @type {(picture: Picture, corners: Point[]) => SVGElement}
 */
export function cellCrop(picture, corners) {
  const [a, b, c] = corners;
  const side = 2.2 * distance(a, b);
  const shapes = [imageOf(picture), shape("polygon", { class: "chosen", points: corners })];
  const turn = -direction(a, b);
  return crop("The cell in the picture", between(a, c, 0.5), [side, side], turn, shapes);
}

/** @type {(label: string, middle: Point, size: number[], turn: number, shapes: SVGElement[], shortSide?: number) => SVGElement} */
function crop(label, [x, y], [wide, tall], turn, shapes, shortSide = CROP_PX) {
  const scale = shortSide / Math.min(wide, tall);
  const box = { viewBox: `0 0 ${wide} ${tall}`, width: wide * scale, height: tall * scale };
  const transform = `translate(${wide / 2} ${tall / 2}) rotate(${turn}) translate(${-x} ${-y})`;
  const scene = shape("g", { transform }, ...shapes);
  // The inner element clips the picture, even where the outer one is squeezed to fit its card.
  const clipped = shape("svg", { width: wide, height: tall, role: "none" }, scene);
  return shape("svg", { ...box, class: "crop", role: "img", "aria-label": label }, clipped);
}

/** @type {(corners: Point[][], row: number, column: number) => Point[]} */
export const cornersOfCell = (corners, row, column) => [
  corners[row][column],
  corners[row][column + 1],
  corners[row + 1][column + 1],
  corners[row + 1][column],
];
