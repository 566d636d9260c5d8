// A box of cells that is moved, flipped or copied. Until something else is done it floats, so
// what it passes over comes back.

import { BLANK, isPaint, marksOf } from "../puzzle.js";
import { painted, reframed, shifted, widthOf } from "./drawing.js";
import { placesIn } from "./shapes.js";

/** @import {Box, Drawing} from "./drawing.js" */

export class Selection {
  /** Whether it took in cells that must stay as they are. */
  isLocked = false;

  /**
   * @param {Box} box
   * @param {string[]} piece
   * @param {Drawing} under The drawing without the piece.
   */
  constructor(box, piece, under) {
    this.box = box;
    this.piece = piece;
    this.under = under;
    this.drawing = this.#laid();
  }

  /** @type {(box: Box, drawing: Drawing) => Selection} */
  static of(box, drawing) {
    const places = placesIn(box, drawing);
    const locked = new Set(drawing.locked);
    const under = painted(
      drawing,
      places.map((place) => [place, BLANK]),
    );
    const selection = new Selection(box, reframed(drawing, box).grid, under);
    selection.isLocked = places.some((place) => locked.has(place));
    return selection;
  }

  /** @type {(across: number, down: number) => Selection} */
  moved(across, down) {
    return new Selection(shifted(this.box, across, down), this.piece, this.under);
  }

  /** @type {(way: "across" | "down") => Selection} */
  flipped(way) {
    const { box, piece, under } = this;
    const rows =
      way === "down" ? piece.toReversed() : piece.map((row) => [...row].reverse().join(""));
    return new Selection(box, rows, under);
  }

  /** Leaves a copy where the selection is, and moves the selection off it. */
  copied() {
    return new Selection(this.box, this.piece, this.drawing).moved(1, 1);
  }

  #laid() {
    const { box, under } = this;
    const width = widthOf(under);
    const side = box.right - box.left;
    const marks = marksOf(this.piece);
    /** @type {[number, string][]} */
    const changes = placesIn(box, under).map((place) => {
      const r = Math.floor(place / width) - box.top;
      const c = (place % width) - box.left;
      return [place, marks[r * side + c]];
    });
    return painted(
      under,
      changes.filter(([, mark]) => isPaint(mark)),
    );
  }
}
