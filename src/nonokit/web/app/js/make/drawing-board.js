// The editor's board, and all that shows through its cells.
//
// The picture and each layer of signs is a canvas with a pixel for each cell, which make.css may
// mask to a shape. So a stroke that changes what is known of ten thousand cells repaints none.

import { takeTickTaps } from "../aids/tick-taps.js";
import { Board } from "../board/board.js";
import { listenForStrokes } from "../board/input.js";
import { addMinimap } from "../board/minimap.js";
import { setUpZooming } from "../board/zooming.js";
import { byId, make } from "../dom.js";
import { paint, pictureSized } from "../thumbnail.js";
import { UNKNOWN, isPaint, linesOf, marksOf } from "../puzzle.js";
import { Blocks, isBlottedAt } from "./blots.js";
import { cluesOf, sizeOf, unlessBlack, widthOf } from "./drawing.js";

/** @import {StrokeHandler} from "../board/input.js" */
/** @import {Axis} from "../puzzle.js" */
/** @import {Box, Drawing} from "./drawing.js" */
/** @typedef {typeof LAYERS[number]} Layer */
/** @typedef {readonly number[]} Rgb */

const LAYERS = /** @type {const} */ ([
  "order",
  "given",
  "unsettled",
  "deeper",
  "ambiguous",
  "locked",
]);
/** These must match make.css, which shows them in the key. */
const TINTS = {
  order: [0, 0, 0],
  given: [15, 163, 143],
  unsettled: [140, 150, 158],
  deeper: [47, 139, 245],
  ambiguous: [245, 124, 0],
  locked: [214, 51, 132],
};

/** @param {Drawing} drawing */
export function thumbnailOf(drawing) {
  const { grid, palette } = drawing;
  return pictureSized({ width: widthOf(drawing), height: grid.length, palette }, marksOf(grid), "");
}

export class DrawingBoard {
  /** @type {StrokeHandler | undefined} */
  strokeHandler;
  /**
   * Gives further words about a cell, for the line that describes it.
   * @type {(place: number) => string}
   */
  about = () => "";
  /**
   * Is called when a clue's number is tapped or clicked, with a cell of its block if it has one.
   * @type {(axis: Axis, place?: number) => void}
   */
  onNumber = () => {};
  /** @type {Board | undefined} */
  #board;
  /** @type {Drawing | undefined} */
  #shown;
  #look = "";
  #cursor = 0;
  /**
   * Decoding takes time, and another image may be wanted by then.
   * @type {string | undefined}
   */
  #wantedUnderlay;
  #drawMinimap = () => {};
  #leaving = new AbortController();
  #layers = Object.fromEntries(LAYERS.map((name) => [name, make("canvas", { className: name })]));
  #picture = make("canvas");
  #thumbnail = make("canvas", { className: "picture", role: "img", ariaLabel: "The picture" });
  #underlay = make("canvas", { className: "underlay", hidden: true });
  #selection = make("i", { className: "selection", hidden: true });
  #badges = make("div");
  #over = make("div", { className: "over", ariaHidden: "true" });

  constructor() {
    const layers = Object.values(this.#layers);
    byId("thumbnail").append(this.#thumbnail);
    this.#over.append(
      make("i", { className: "paper" }),
      this.#underlay,
      this.#picture,
      ...layers,
      this.#badges,
      this.#selection,
    );
    const room = /** @type {HTMLElement} */ (byId("frame").parentElement);
    new ResizeObserver(() => this.#fit()).observe(room);
    byId("with-clues").onchange = () => this.#fit();
  }

  get cursor() {
    return this.#cursor;
  }

  /**
   * Takes the focus and a key that was pressed elsewhere, and returns whether it was.
   * @type {(event: KeyboardEvent) => boolean}
   */
  takeKey({ key, code }) {
    const cell = this.#board?.cells[this.#cursor];
    if (!cell || byId("frame").contains(document.activeElement)) return false;
    cell.focus({ preventScroll: true });
    if (cell !== document.activeElement) return false;
    cell.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true }));
    return true;
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const look = JSON.stringify([sizeOf(drawing), drawing.palette]);
    if (look !== this.#look) this.#build(drawing);
    this.#look = look;
    this.sketch(drawing);
    this.#fit();
    this.#drawMinimap();
    const { underlay } = drawing;
    this.#underlay.hidden = !underlay;
    if (underlay) placed(this.#underlay, underlay);
  }

  /** Shows a stroke that is still being drawn. Unlike `show`, it never resizes the board. */
  sketch(/** @type {Drawing} */ drawing) {
    const before = this.#shown;
    this.#shown = drawing;
    for (const list of /** @type {const} */ (["locked", "given"])) {
      if (drawing[list] !== before?.[list]) this.mark(list, drawing[list]);
    }
    if (drawing.grid === before?.grid && drawing.blots === before.blots) return;
    const marks = marksOf(drawing.grid).map((mark) => (isPaint(mark) ? mark : UNKNOWN));
    this.#board?.show(marks);
    this.#board?.showClues(cluesOf(drawing));
    const puzzle = this.#board?.puzzle;
    if (!puzzle) return;
    paint(this.#picture, puzzle, marks);
    paint(this.#thumbnail, puzzle, marks);
  }

  /** @type {(name: Layer, places: number[], tintOf?: (place: number) => Rgb) => void} */
  mark(name, places, tintOf = () => TINTS[name]) {
    const layer = this.#layers[name];
    layer.hidden = !places.length;
    const pixels = new ImageData(layer.width, layer.height);
    for (const place of places) {
      pixels.data.set(tintOf(place), 4 * place);
      pixels.data[4 * place + 3] = 255;
    }
    layer.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** Outlines some cells, and scrolls to them. */
  outline(/** @type {number[]} */ places) {
    this.#board?.outline(places);
    if (places.length) this.#board?.view.reveal(places[0]);
  }

  /** Numbers these sets of cells, from 1. Where two share a cell, the earlier shows. */
  number(/** @type {number[][]} */ sets) {
    const width = this.#board?.width ?? 1;
    const badges = sets.flatMap((places, i) =>
      places.map((place) => {
        const left = place % width;
        const top = Math.floor(place / width);
        const badge = make("b", { className: "rank" }, String(i + 1));
        return placed(badge, { left, top, right: left + 1, bottom: top + 1 });
      }),
    );
    this.#badges.replaceChildren(...badges.reverse());
  }

  /** @type {(box?: Box, isRefused?: boolean) => void} */
  showSelection(box, isRefused = false) {
    this.#selection.classList.toggle("refused", isRefused);
    this.#selection.hidden = !box;
    if (box) placed(this.#selection, box);
  }

  /** @param {{across: boolean, down: boolean}} mirror */
  showMirror({ across, down }) {
    this.#over.classList.toggle("across", across);
    this.#over.classList.toggle("down", down);
  }

  /** @param {string} [jpeg] The image to trace, in base64. */
  async setUnderlay(jpeg) {
    const canvas = this.#underlay;
    this.#wantedUnderlay = jpeg;
    canvas.getContext("2d")?.reset();
    const decode = async (/** @type {string} */ code) =>
      createImageBitmap(new Blob([Uint8Array.from(atob(code), (sign) => sign.charCodeAt(0))]));
    // A damaged image spoils only itself.
    const image = jpeg && (await decode(jpeg).catch(() => null));
    if (!image || this.#wantedUnderlay !== jpeg) return;
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
  }

  fadeUnderlay(/** @type {string} */ opacity) {
    this.#underlay.style.opacity = opacity;
  }

  /** Says in words what the signs on a cell say. */
  describe(place = this.#cursor) {
    this.#cursor = place;
    if (!this.#shown) return;
    const { locked, given } = this.#shown;
    const width = widthOf(this.#shown);
    const facts = [
      `Row ${Math.floor(place / width) + 1}, column ${(place % width) + 1}`,
      this.about(place),
      locked.includes(place) && "locked",
      given.includes(place) && "given",
      isBlottedAt(this.#shown, "row", place) && "row blot",
      isBlottedAt(this.#shown, "column", place) && "column blot",
    ];
    byId("cursor").textContent = facts.filter(Boolean).join(" · ");
  }

  #fit() {
    this.#board?.table.classList.toggle("clueless", !byId("with-clues", HTMLInputElement).checked);
    this.#board?.view.fit();
  }

  /** @param {Drawing} drawing */
  #build(drawing) {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    const frame = byId("frame");
    const old = this.#board;
    const { scrollLeft, scrollTop } = frame;
    const hadFocus = frame.contains(document.activeElement);
    const puzzle = { ...cluesOf(drawing), palette: unlessBlack(drawing.palette) };
    this.#board = new Board(frame, puzzle, { editing: true });
    const board = this.#board;
    const width = board.width;
    const height = drawing.grid.length;
    this.#shown = undefined;
    for (const layer of [this.#picture, this.#thumbnail, ...Object.values(this.#layers)]) {
      Object.assign(layer, { width, height });
    }
    this.#over.style.setProperty("--width", String(width));
    this.#over.style.setProperty("--height", String(height));
    board.cells[0].append(this.#over);
    if (old?.width === width && old.cells.length === board.cells.length) {
      board.view.zoom = old.view.zoom;
      this.#fit();
      frame.scrollTo(scrollLeft, scrollTop);
    } else this.#cursor = 0;
    this.#drawMinimap = addMinimap(board, this.#leaving.signal);
    setUpZooming(board);
    if (this.strokeHandler) listenForStrokes(board, this.strokeHandler, this.#cursor);
    this.#takeNumberTaps(board);
    if (hadFocus) board.cells[this.#cursor].focus({ preventScroll: true });
  }

  /** @param {Board} board */
  #takeNumberTaps(board) {
    const lines = linesOf(board.puzzle);
    const heads = lines.map(({ axis, line }) => board.heads[axis][line]);
    const clues = {
      heads,
      // Each stroke may put other numbers in a clue.
      get numbers() {
        return heads.map((head) => [...head.querySelectorAll("span")]);
      },
    };
    takeTickTaps(board, clues, (line, block) => {
      const cells = this.#shown && new Blocks(this.#shown.grid).along(lines[line])[block];
      this.onNumber(lines[line].axis, cells?.[0]);
    });
  }
}

/** @type {(element: HTMLElement, box: Box) => HTMLElement} */
function placed(element, { left, top, right, bottom }) {
  const lengths = { left, top, width: right - left, height: bottom - top };
  for (const [name, cells] of Object.entries(lengths)) {
    element.style.setProperty(name, `calc(var(--cell) * ${cells})`);
  }
  return element;
}
