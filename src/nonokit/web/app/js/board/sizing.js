// How large a board's cells and clues are. The sizes follow board.css, since an estimate spares a
// large board many layouts.

import { lengthOf } from "../puzzle.js";

/** @import {Clue, Puzzle} from "../puzzle.js" */
/** @typedef {{width: number, height: number}} Size */

// These are sides of a cell, in pixels.
/** The editor shrinks cells this far, since a setter must see the whole picture. */
const SMALLEST_IN_EDITOR = 3;
const SMALLEST = 7;
/** A smaller cell cannot hold two digits in the font of the clues. */
const LEGIBLE = 15;
/** A board that must scroll anyway gets cells that a finger can hit. */
const FOR_FINGERS = 26;
const LARGEST = 46;
const LARGEST_ZOOMED = 64;

/** Clues are easy to read at this size, in pixels. */
const FONT = 12;
/** Pinned clues should take no more than this share of the frame's width or height. */
export const CLUES_SHARE = 0.45;

const WAYS = /** @type {const} */ (["width", "height"]);

export class Sizing {
  /**
   * @param {Puzzle} puzzle
   * @param {Size} frame
   * @param {{minimum: boolean, phone: boolean, playing: boolean, kept?: Size, clueless: boolean,
   *   spare?: number}} options
   *   In an editor, `kept` is the room that the clues have had so far. `spare` is a height
   *   to leave free for a hint, as long as a finger can still hit the cells.
   */
  constructor({ rows, columns, palette }, frame, options) {
    const { minimum, phone, playing, kept, clueless, spare = 0 } = options;
    const digits = (/** @type {Clue} */ clue) =>
      (clue ?? []).map((block) => String(lengthOf(block)).length);
    const widthOf = (/** @type {Clue} */ clue) =>
      digits(clue).reduce((sum, n) => sum + Math.max(palette ? 1.4 : 0, 0.64 * n + 0.4), 0.6);
    const most = (/** @type {Clue[]} */ clues) => Math.max(1, ...clues.map((c) => c?.length ?? 1));
    this.frame = frame;
    this.cells = { width: columns.length, height: rows.length };
    this.longestRow = most(rows);
    /** The clues' room and the margins are measured in ems of the clues' font. */
    this.clues = {
      width: Math.max(1.7, ...rows.map(widthOf)),
      height: most(columns) * (palette ? 1.4 : 1.25) + 0.4,
    };
    this.wraps = !kept;
    // The grid must not move under the pencil, so its clues get room to grow, and never give it up.
    if (kept) {
      for (const way of WAYS) {
        const grown = Math.max(this.clues[way] + 1.5, 2.5 + this.cells[way] / 5);
        if (clueless) this.clues[way] = 0;
        else if (this.clues[way] > kept[way]) this.clues[way] = grown;
        else this.clues[way] = kept[way];
      }
    }
    this.margins = { width: minimum ? 5.4 : 1.5, height: minimum ? 4 : 1.3 };

    /** This is the largest side of a cell at which the whole board shows. */
    this.fitting = LARGEST;
    while (this.fitting > (kept ? SMALLEST_IN_EDITOR : SMALLEST) && !this.#fits(this.fitting))
      this.fitting -= 1;
    const hundreds = columns.some((clue) => digits(clue).some((n) => n > 2));
    const least = hundreds ? LEGIBLE * 1.5 : LEGIBLE;
    // On a large screen, slightly small clues are better than scrolling.
    this.crowded = !kept && this.fitting < least - (phone ? 0 : 2);
    /** This is the side of a cell before any zooming. */
    this.usual = !this.crowded
      ? this.fitting
      : Math.ceil(Math.max(least, phone && playing ? FOR_FINGERS : 0));
    while (!this.crowded && this.usual > FOR_FINGERS && !this.#fits(this.usual, spare)) {
      this.usual -= 1;
    }
  }

  /** Gives the nearest side that zooming allows. */
  allowed(/** @type {number} */ side) {
    return Math.round(Math.max(Math.min(this.fitting, LEGIBLE), Math.min(LARGEST_ZOOMED, side)));
  }

  /**
   * Gives the clues' font for cells of this side, and after how many numbers a row's clue wraps.
   */
  cluesAt(/** @type {number} */ side) {
    const room = (/** @type {keyof Size} */ way) => this.frame[way] * CLUES_SHARE;
    // `perLine` must not depend on the clues here, or each edit would restyle the whole board.
    if (side <= this.fitting) return { font: fontAt(side), perLine: Infinity };
    // Zooming in is for larger cells, and larger clues would take their room.
    const roomy = Math.min(room("width") / this.clues.width, room("height") / this.clues.height);
    const font = Math.min(fontAt(side), Math.max(FONT, roomy * 0.7));
    if (!this.wraps) return { font, perLine: Infinity };
    const share = room("width") / (this.clues.width * font);
    const lines = Math.min(Math.ceil(1 / share), Math.max(1, Math.floor((side - 2) / font)));
    return { font, perLine: Math.ceil(this.longestRow / lines) };
  }

  /** Gives the side at which the cells fill the frame without their clues. */
  get bare() {
    const { frame, cells } = this;
    return Math.max(
      2,
      Math.floor(Math.min(frame.width / cells.width, frame.height / cells.height)),
    );
  }

  /** @type {(side: number, spare?: number) => boolean} */
  #fits(side, spare = 0) {
    const room = { width: this.frame.width, height: this.frame.height - spare };
    return WAYS.every((way) => {
      const beside = (this.clues[way] + this.margins[way]) * fontAt(side);
      return this.cells[way] * side + beside <= room[way];
    });
  }
}

const fontAt = (/** @type {number} */ side) =>
  Math.max(side * 0.54, Math.min(FONT, (side * FONT) / LEGIBLE));
