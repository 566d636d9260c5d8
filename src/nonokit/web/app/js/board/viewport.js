// The part of a board that shows: its zoom and its scrolling, under clues that stay in view.

import { CLUES_SHARE, Sizing } from "./sizing.js";

/** @import {Board} from "./board.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Point */

/** Cells of fewer pixels than this are too small for grid lines between them. */
const FINE = 7;

export class Viewport {
  /** A cell's side, in pixels. */
  side = 0;
  /** The zoom is a factor on the usual side of a cell. */
  zoom = 1;
  /** Whether the board, with its clues, is too large for its frame. */
  crowded = false;
  /** Lets a crowded board drop its clues and shrink, so that the whole picture shows. */
  whole = false;
  /** The editor keeps this much room for its clues, in ems of their font. */
  #clueRoom = { width: 0, height: 0 };

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.frame = board.frame;
    this.frame.onscroll = () => this.#showEdges();
  }

  fit() {
    const { frame } = this;
    const { table, puzzle, corner } = this.board;
    const room = {
      width: frame.offsetWidth - 4,
      height: parseFloat(getComputedStyle(frame).maxHeight) - 4 || Infinity,
    };
    const sizing = new Sizing(puzzle, room, {
      minimum: table.classList.contains("with-minimum"),
      phone: matchMedia("(pointer: coarse), (max-width: 32rem)").matches,
      playing: table.role === "grid",
      kept: this.board.editing ? this.#clueRoom : undefined,
      clueless: table.classList.contains("clueless"),
    });
    this.#clueRoom = sizing.clues;
    this.crowded = sizing.crowded;
    const bare = this.whole && this.crowded;
    const side = sizing.allowed(sizing.usual * this.zoom);
    if (side !== Math.round(sizing.usual * this.zoom)) this.zoom = side / sizing.usual;
    this.side = bare ? sizing.bare : side;
    const { font, perLine } = sizing.cluesAt(side);
    table.classList.toggle("whole", bare);
    table.classList.toggle("scrolls", side > sizing.fitting && !bare);
    table.classList.toggle("wrapped", perLine < sizing.longestRow);
    table.classList.toggle("fine", side < FINE);
    const sizes = {
      cell: `${this.side}px`,
      font: `${font}px`,
      "per-line": String(perLine),
      "clue-width": `${sizing.clues.width}em`,
      "clue-height": `${sizing.clues.height}em`,
    };
    for (const [name, size] of Object.entries(sizes)) table.style.setProperty(`--${name}`, size);
    // Clues that would leave the cells no room are pinned only in part, and the rest scrolls away.
    // At least one pixel scrolls away, or cells would show through a gap left by rounding.
    const kept = (/** @type {number} */ most, /** @type {number} */ size) =>
      `${Math.min(-1, most * (CLUES_SHARE + 0.1) - size)}px`;
    const { offsetWidth, offsetHeight } = corner;
    table.style.setProperty("--pin-left", kept(room.width, offsetWidth));
    table.style.setProperty("--pin-top", kept(room.height, offsetHeight));
    this.#showEdges();
  }

  /** Zooms about the middle of what shows. */
  zoomBy(/** @type {number} */ factor) {
    const middle = this.spotAt(this.middle());
    this.zoom *= factor;
    this.fit();
    this.scrollSpotTo(middle, this.middle());
  }

  /** @returns {Box} Where on the screen cells can show, clear of the clues and the numbers. */
  visibleBox() {
    const { corner, numbers, table } = this.board;
    const { left, top } = this.frame.getBoundingClientRect();
    const right = left + this.frame.clientWidth;
    const bottom = top + this.frame.clientHeight;
    if (table.classList.contains("whole")) return { left, top, right, bottom };
    const clues = corner.getBoundingClientRect();
    return {
      left: Math.max(left, clues.right),
      top: Math.max(top, clues.bottom),
      right: Math.min(right, numbers.row[0].getBoundingClientRect().left),
      bottom: Math.min(bottom, numbers.column[0].getBoundingClientRect().top),
    };
  }

  middle() {
    const { left, top, right, bottom } = this.visibleBox();
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /**
   * Converts a point of the screen to a spot on the grid, which is measured in cells.
   * @type {(point: Point) => Point}
   */
  spotAt({ x, y }) {
    const { cells, width } = this.board;
    const { left, top, right, bottom } = this.#around([0, cells.length - 1]);
    return {
      x: ((x - left) / (right - left)) * width,
      y: ((y - top) / (bottom - top)) * (cells.length / width),
    };
  }

  /**
   * Scrolls a spot to a point of the screen.
   * @type {(spot: Point, point: Point) => void}
   */
  scrollSpotTo(spot, point) {
    const there = this.spotAt(point);
    this.frame.scrollBy((spot.x - there.x) * this.side, (spot.y - there.y) * this.side);
  }

  /** Scrolls the frame, and not the page, until some cells are in view. */
  reveal(/** @type {number[]} */ ...places) {
    // Clues that are pinned only in part leave more room once they have scrolled.
    for (let pass = 0; pass < 2; pass++) {
      const cells = this.#around(places);
      const { left, top, right, bottom } = this.visibleBox();
      this.frame.scrollBy(
        shift(cells.left, cells.right, left, right),
        shift(cells.top, cells.bottom, top, bottom),
      );
    }
  }

  /**
   * Scrolls both the frame and the page until some cells are in view.
   * @param {number[]} places
   * @param {Element | null} sheet The panel of words, which may cover part of the frame.
   */
  bringIntoView(places, sheet) {
    const { width } = this.board;
    const rows = places.map((place) => Math.floor(place / width));
    const columns = places.map((place) => place % width);
    const corners = [
      Math.min(...rows) * width + Math.min(...columns),
      Math.max(...rows) * width + Math.max(...columns),
    ];
    this.reveal(...corners);
    const covering = sheet && getComputedStyle(sheet).position === "sticky";
    const floor = innerHeight - (covering ? sheet.getBoundingClientRect().height : 0);
    // Show the whole frame if it fits, since it has the clues. Otherwise show at least the cells.
    const frame = this.frame.getBoundingClientRect();
    const cells = this.#around(corners);
    const by = shift(frame.top, frame.bottom, 0, floor);
    const top = Math.max(cells.top, frame.top);
    const bottom = Math.min(cells.bottom, frame.bottom);
    scrollBy(0, by + shift(top - by, bottom - by, 0, floor));
  }

  /**
   * Gives the box on the screen from the first of these cells to the last.
   * @type {(places: number[]) => Box}
   */
  #around(places) {
    const { cells } = this.board;
    const { left, top } = cells[places[0]].getBoundingClientRect();
    const { right, bottom } = cells[places[places.length - 1]].getBoundingClientRect();
    return { left, top, right, bottom };
  }

  /** A shadow shows on each side where the grid goes on. */
  #showEdges() {
    const all = this.#around([0, this.board.cells.length - 1]);
    const seen = this.visibleBox();
    for (const edge of /** @type {const} */ (["left", "top", "right", "bottom"])) {
      const beyond = (all[edge] - seen[edge]) * (edge === "left" || edge === "top" ? -1 : 1);
      this.board.table.classList.toggle(`more-${edge}`, beyond > 2);
    }
  }
}

/**
 * Says how far to scroll to get a span between two bounds. One that is too long shows its start.
 * @type {(from: number, to: number, least: number, most: number) => number}
 */
const shift = (from, to, least, most) => Math.min(from - least, Math.max(0, to - most));
