// How large a board's cells and clues are. The sizes follow board.css, since an estimate spares a
// large board many layouts.

import { lengthOf, shapeOf, variantOf } from "../puzzle.js";

/** @import {Axis, Clue, Puzzle} from "../puzzle.js" */
/** @typedef {{width: number, height: number}} Size */

// These are sides of a cell, in pixels.
/** The editor shrinks cells this far, since a setter must see the whole picture. */
const SMALLEST_IN_EDITOR = 3;
const SMALLEST = 7;
/** A smaller cell cannot hold two digits that are easy to read. */
const LEGIBLE = 15;
/** At this side, two digits in the full font stand clear of those in the next column. */
const CLEAR = 18;
/** A board that must scroll anyway gets cells that a finger can hit. */
const FOR_FINGERS = 26;
const LARGEST = 46;
const LARGEST_ZOOMED = 64;

/** Clues are easy to read at this size, in pixels. */
const FONT = 13;
/** Pinned clues should take no more than this share of the frame's width or height. */
export const CLUES_SHARE = 0.45;

// These are in ems of the clues' font.
/** The style sheet scales every typeface so that a digit is this wide. */
const DIGIT = 0.58;
/**
 * A row's number is as wide as its digits and `around` together, and a column's is `height` high.
 * A `chip` is a number on its colour.
 */
const SPACINGS = {
  roomy: { plain: { around: 0.45, height: 1.25 }, chip: { around: 0.8, height: 1.35 } },
  tight: { plain: { around: 0.4, height: 1.15 }, chip: { around: 0.3, height: 1.25 } },
};
/** A silhouette has a square of this side for each cap, a box as large or wider, and then a gap. */
const SILHOUETTE = { piece: 1.1, around: 0.2, gap: 0.35 };
/** The line numbers take this much room beside the cells and under them. */
const RULER = 1.1;
const MINIMUMS = { width: 3.8, height: 2.4 };

/** The heavy rule between the clues and the cells is this many pixels thick. */
const RULE = 2;
/** In a game, the corner between the clues has at least this many pixels a side, for run lengths. */
const CORNER = 30;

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
    const most = (/** @type {Clue[]} */ clues) => Math.max(1, ...clues.map((c) => c?.length ?? 1));
    this.frame = frame;
    this.cells = { width: columns.length, height: rows.length };
    this.longestRow = most(rows);
    this.corner = playing && !kept ? CORNER : 0;
    /** The margins and the clues' room are measured in ems of the clues' font. */
    this.margins = {
      width: RULER + (minimum ? MINIMUMS.width : 0),
      height: RULER + (minimum ? MINIMUMS.height : 0),
    };
    const roomFor = (/** @type {keyof typeof SPACINGS} */ spacing) => {
      if (variantOf({ rows, columns }) === "triangles") return roomForSilhouettes(rows, columns);
      const { around, height } = SPACINGS[spacing][palette ? "chip" : "plain"];
      const widthOf = (/** @type {Clue} */ clue) =>
        digitsOf(clue, "row").reduce((sum, digits) => sum + DIGIT * digits + around, 0.2);
      return { width: Math.max(...rows.map(widthOf)), height: most(columns) * height + 0.15 };
    };
    this.clues = roomFor("roomy");
    /** On a phone the clues close up, if they would leave the cells too narrow for a finger. */
    this.tight = false;
    if (phone && !kept && this.needed(FOR_FINGERS, "width") > frame.width) {
      this.tight = true;
      this.clues = roomFor("tight");
    }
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

    /** This is the largest side of a cell at which the whole board shows. */
    this.fitting = LARGEST;
    while (this.fitting > (kept ? SMALLEST_IN_EDITOR : SMALLEST) && !this.#fits(this.fitting))
      this.fitting -= 1;
    const digits = Math.max(...columns.flatMap((clue) => digitsOf(clue, "column")));
    const least = digits > 2 ? LEGIBLE * 1.5 : LEGIBLE;
    // On a large screen, slightly small clues are better than scrolling.
    this.crowded = !kept && this.fitting < least - (phone ? 0 : 2);
    /** This is the side of a cell before any zooming. */
    this.usual = this.fitting;
    if (this.crowded) {
      const forDigits = Math.max(LEGIBLE, (CLEAR * Math.min(digits, 3)) / 2);
      this.usual = Math.max(forDigits, phone && playing ? FOR_FINGERS : 0);
    }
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
    if (side <= this.fitting) return { font: this.#fontAt(side), perLine: Infinity };
    // Zooming in is for larger cells, and larger clues would take their room.
    const roomy = Math.min(room("width") / this.clues.width, room("height") / this.clues.height);
    const font = Math.min(this.#fontAt(side), Math.max(FONT, roomy * 0.7));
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
    return WAYS.every((way) => this.needed(side, way) <= room[way]);
  }

  /**
   * Gives the whole board's width or height, in pixels.
   * @type {(side: number, way: keyof Size) => number}
   */
  needed(side, way) {
    const font = this.#fontAt(side);
    const clues = Math.max(this.corner, this.clues[way] * font + RULE);
    return clues + this.cells[way] * side + this.margins[way] * font;
  }

  /** In small cells the font takes a larger share of the side, to stay legible. */
  #fontAt(/** @type {number} */ side) {
    return Math.max(side * 0.54, Math.min(FONT, side * (this.tight ? 0.7 : 0.8)));
  }
}

/**
 * Counts the digits of each number of a clue. An empty or withheld clue shows one sign.
 * @type {(clue: Clue, axis: Axis) => number[]}
 */
const digitsOf = (clue, axis) =>
  clue?.length ? clue.map((block) => String(shapeOf(block, axis).full).length) : [1];

/** @type {(rows: Clue[], columns: Clue[]) => Size} */
function roomForSilhouettes(rows, columns) {
  const { piece, around, gap } = SILHOUETTE;
  /** @type {(clue: Clue, axis: Axis) => number} */
  const roomOf = (clue, axis) =>
    (clue ?? []).reduce((/** @type {number} */ room, block) => {
      const { full } = shapeOf(block, axis);
      const forDigits = axis === "row" ? DIGIT * String(full).length + around : 0;
      const box = full ? Math.max(piece, forDigits) : 0;
      return room + (lengthOf(block) - full) * piece + box + gap;
    }, 0.2);
  return {
    width: Math.max(...rows.map((clue) => roomOf(clue, "row"))),
    height: Math.max(...columns.map((clue) => roomOf(clue, "column"))),
  };
}
