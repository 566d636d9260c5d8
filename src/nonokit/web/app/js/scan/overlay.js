// Draws the picture, and over it what was read.

import { BLANK, UNKNOWN, clueText } from "../puzzle.js";

/** @import {Clue, Line, Puzzle} from "../puzzle.js" */

/** @typedef {[number, number]} Point */
/** @typedef {Line & {strip: Point[], numbers: Point[]}} Strip Its corners go clockwise. */
/** @typedef {Line & {clue: Clue, readings: Clue[], text: string}} Doubt */
/**
 * @typedef {object} Scan
 * @property {Puzzle} puzzle
 * @property {Doubt[]} doubts
 * @property {Doubt[]} corrections
 * @property {Point[][]} corners The corners of the cells, row by row.
 * @property {Strip[]} lines
 * @property {number} digitHeight
 */
/** @typedef {{canvas: HTMLCanvasElement, url: string}} Picture */

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(one: Line) => (other: Line) => boolean} */
export const isLine = (one) => (other) => one.axis === other.axis && one.line === other.line;

/** @type {(puzzle: Puzzle, at: Line) => Clue} */
export const clueAt = (puzzle, { axis, line }) => puzzle[`${axis}s`][line];

/**
 * Shows the part of the picture round some points, or else all of it.
 * @type {(svg: Element, picture: Picture, points?: Point[]) => void}
 */
export function drawPicture(svg, { canvas: { width, height }, url }, points) {
  const [xs, ys] = [width, height].map((side, i) => points?.map((point) => point[i]) ?? [0, side]);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const wide = Math.max(...xs) - left;
  const tall = Math.max(...ys) - top;
  const margin = Math.max(wide, tall) * (points ? 0.02 : 0.06);
  const box = [left - margin, top - margin, wide + 2 * margin, tall + 2 * margin];
  svg.setAttribute("viewBox", box.join(" "));
  svg.replaceChildren(shape("image", { href: url, width, height }));
}

/**
 * @param {Element} svg
 * @param {Picture} picture
 * @param {Scan} scan
 * @param {(line: Line) => string} stateOf
 * @param {(line: Strip) => void} tapped
 */
export function drawScan(svg, picture, scan, stateOf, tapped) {
  const { corners, lines, puzzle, digitHeight } = scan;
  const last = corners[corners.length - 1];
  drawPicture(svg, picture, [...corners[0], ...last, ...lines.flatMap(({ strip }) => strip)]);
  const downs = corners[0].map((_, column) => corners.map((row) => row[column]));
  svg.append(
    ...[...corners, ...downs].map((points) => shape("polyline", { class: "rule", points })),
  );
  svg.append(...marksOf(scan));
  for (const strip of lines) {
    const clue = clueAt(puzzle, strip) ?? [];
    const labels = placesOf(strip, clue.length).map(([x, y], i) => {
      const place = { x: x + 0.45 * digitHeight, y: y + 0.6 * digitHeight };
      const size = { "font-size": 0.7 * digitHeight, "stroke-width": 0.16 * digitHeight };
      return shape("text", { ...place, ...size }, clueText([clue[i]]));
    });
    const outline = shape("polygon", { class: "strip", points: strip.strip });
    outline.dataset.line = `${strip.axis} ${strip.line + 1}`;
    outline.onclick = () => tapped(strip);
    svg.append(shape("g", { class: stateOf(strip) }, outline, ...labels));
  }
}

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = ([x, y], [toX, toY], share) => [
  x + (toX - x) * share,
  y + (toY - y) * share,
];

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
 * Says where a clue's numbers go. Those of a retyped clue are spread evenly along the strip.
 * @type {(strip: Strip, count: number) => Point[]}
 */
function placesOf(strip, count) {
  if (count === strip.numbers.length) return strip.numbers;
  return Array.from({ length: count }, (_, i) => between(...endsOf(strip), (i + 0.5) / count));
}

/** @param {Scan} scan */
function marksOf({ puzzle: { saved = [], palette = {} }, corners }) {
  return saved.flatMap((cells, row) =>
    [...cells].flatMap((mark, column) => {
      if (mark === UNKNOWN) return [];
      const first = corners[row][column];
      const last = corners[row + 1][column + 1];
      const [cx, cy] = between(first, last, 0.5);
      const r = Math.hypot(last[0] - first[0], last[1] - first[1]) / 8;
      const d = `M${cx - r} ${cy - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
      const drawn = mark === BLANK ? shape("path", { d }) : shape("circle", { cx, cy, r });
      drawn.classList.add("mark");
      drawn.style.fill = palette[mark] ?? "";
      return [drawn];
    }),
  );
}
