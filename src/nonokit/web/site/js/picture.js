// A grid as a small picture, a pixel for each cell.

import { make } from "./dom.js";
import { isPaint } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */

/** @type {(puzzle: Puzzle, marks: string[], label: string) => HTMLCanvasElement} */
export function pictureOf(puzzle, marks, label) {
  const [width, height] = [puzzle.columns.length, puzzle.rows.length];
  const canvas = make("canvas", { width, height, className: "picture" });
  Object.assign(canvas, { role: "img", ariaLabel: label });
  paint(canvas, puzzle, marks);
  return canvas;
}

/** @type {(canvas: HTMLCanvasElement, puzzle: Puzzle, marks: string[]) => void} */
export function paint(canvas, puzzle, marks) {
  const { width, height } = canvas;
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, width, height);
  marks.forEach((mark, place) => {
    if (!pen || !isPaint(mark)) return;
    pen.fillStyle = puzzle.palette?.[mark] ?? "#22303a";
    pen.fillRect(place % width, Math.floor(place / width), 1, 1);
  });
}

/** Gives an element a colour of the palette as its background, with text that can be read on it. */
export function tint(/** @type {HTMLElement} */ element, /** @type {string} */ color) {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  element.classList.add("tinted");
  element.style.background = color;
  element.style.color = 0.3 * r + 0.59 * g + 0.11 * b > 140 ? "#000" : "#fff";
}
