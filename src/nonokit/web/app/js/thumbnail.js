// A grid as a small picture, a pixel for each cell unless it has half cells.

import { CAPS } from "../engine/caps.js";
import { capitalised, make } from "./dom.js";
import { FILLED, isHalfCell } from "./puzzle.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @typedef {Pick<Puzzle, "palette">} Colored */

const INK = "#22303a";
/** A colour is pale if its red, green and blue all reach this. */
const PALE = 180;
/** A picture with half cells has about this many pixels a side, and at most so many to a cell. */
const [SMOOTH_SIDE, SMOOTH_CELL] = [1200, 48];
/** @type {Record<string, number[]>} The corners of each shape in its cell, as x and y in turn. */
const CORNERS = {
  [FILLED]: [0, 0, 1, 0, 1, 1, 0, 1],
  "◢": [1, 0, 1, 1, 0, 1],
  "◣": [0, 0, 1, 1, 0, 1],
  "◤": [0, 0, 1, 0, 0, 1],
  "◥": [0, 0, 1, 0, 1, 1],
};

/** @type {(puzzle: Puzzle, marks: string[], label: string) => HTMLCanvasElement} */
export const pictureOf = ({ rows, columns, palette }, marks, label) =>
  pictureSized({ width: columns.length, height: rows.length, palette }, marks, label);

/** @type {(shape: {width: number, height: number} & Colored, marks: string[], label: string) => HTMLCanvasElement} */
export function pictureSized({ width, height, palette }, marks, label) {
  const canvas = make("canvas", { width, height, className: "picture" });
  Object.assign(canvas, { role: "img", ariaLabel: label });
  paint(canvas, { palette }, marks);
  return canvas;
}

/**
 * The canvas must have the grid's proportions. It is given as many pixels as the picture needs.
 * @type {(canvas: HTMLCanvasElement, puzzle: Colored, marks: string[]) => void}
 */
export function paint(canvas, puzzle, marks) {
  const width = Math.round(Math.sqrt((marks.length * canvas.width) / canvas.height));
  const height = marks.length / width;
  const isInHalves = CAPS.some((cap) => isHalfCell(cap, puzzle.palette) && marks.includes(cap));
  const smooth = Math.min(SMOOTH_CELL, Math.ceil(SMOOTH_SIDE / Math.max(width, height)));
  const scale = isInHalves ? smooth : 1;
  if (canvas.width !== width * scale) {
    Object.assign(canvas, { width: width * scale, height: height * scale });
  }
  canvas.style.imageRendering = isInHalves ? "auto" : "";
  if (isInHalves) paintShapes(canvas, scale, marks);
  else paintPixels(canvas, puzzle, marks);
}

/** @type {(canvas: HTMLCanvasElement, scale: number, marks: string[]) => void} */
function paintShapes(canvas, scale, marks) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const width = canvas.width / scale;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = INK;
  marks.forEach((mark, place) => {
    const corners = CORNERS[mark];
    if (!corners) return;
    const [x, y] = [place % width, Math.floor(place / width)];
    pen.beginPath();
    for (let i = 0; i < corners.length; i += 2) {
      pen.lineTo((x + corners[i]) * scale, (y + corners[i + 1]) * scale);
    }
    pen.fill();
  });
}

/** @type {(canvas: HTMLCanvasElement, puzzle: Colored, marks: string[]) => void} */
function paintPixels(canvas, puzzle, marks) {
  const pixels = new ImageData(canvas.width, canvas.height);
  const inks = Object.entries(puzzle.palette ?? { [FILLED]: INK });
  const rgba = new Map(inks.map(([mark, color]) => [mark, [...rgbOf(color), 255]]));
  marks.forEach((mark, place) => {
    const color = rgba.get(mark);
    if (color) pixels.data.set(color, 4 * place);
  });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
}

export const rgbOf = (/** @type {string} */ color) =>
  [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

export const isPale = (/** @type {string} */ color) => Math.min(...rgbOf(color)) >= PALE;

/** Says how light a colour looks, from 0 to 255. */
export function lightnessOf(/** @type {string} */ color) {
  const [red, green, blue] = rgbOf(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/** Gives the colour of text that can be read on this one. */
export const inkOn = (/** @type {string} */ color) => (lightnessOf(color) > 140 ? "#000" : "#fff");

/** Gives an element a colour of the palette as its background, with text that can be read on it. */
export function tint(/** @type {HTMLElement} */ element, /** @type {string} */ color) {
  element.classList.add("tinted");
  element.style.background = color;
  element.style.color = inkOn(color);
}

/**
 * Makes the button for a colour. The first nine colours also have a number key.
 * @type {(color: string, name: string, place: number) => HTMLButtonElement}
 */
export function swatchOf(color, name, place) {
  const key = place < 9 ? String(place + 1) : "";
  const names = { ariaLabel: capitalised(name), ariaKeyShortcuts: key || null };
  const swatch = make("button", { ...names, className: "icon" }, key);
  tint(swatch, color);
  return swatch;
}
