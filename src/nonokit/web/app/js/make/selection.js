// A box of cells that is moved, flipped or copied. Until something else is done it floats, so
// what it passes over comes back.

import { isPaint, marksOf } from "../puzzle.js";
import { blotsCarried } from "./blots.js";
import { boxOf, erased, flipped, painted, reframed, shifted, tagged, widthOf } from "./drawing.js";
import { placesIn } from "./shapes.js";

/** @import {Box, Drawing} from "./drawing.js" */
/** @typedef {{row: number, column: number, mark: string, isGiven: boolean}} Cell */

export class Selection {
  /** Whether it took in cells that must stay as they are. */
  holdsLocked = false;

  /**
   * @param {Box} box
   * @param {Drawing} piece
   * @param {Drawing} under The drawing without the piece.
   */
  constructor(box, piece, under) {
    this.box = box;
    this.piece = piece;
    this.under = under;
    const landed = solidCellsOf(piece).flatMap((cell) => {
      const place = placeOf(cell, box, boxOf(under));
      return place === undefined ? [] : { ...cell, place };
    });
    const places = landed.map(({ place }) => place);
    const given = landed.filter(({ isGiven }) => isGiven).map(({ place }) => place);
    const locked = new Set(under.locked);
    /** Whether a part of it has come to lie on a cell that must stay as it is. */
    this.coversLocked = places.some((place) => locked.has(place));
    const laid = painted(
      erased(under, places),
      landed.map(({ place, mark }) => [place, mark]),
    );
    const width = widthOf(piece);
    const blots = blotsCarried(laid, piece, (place) =>
      placeOf({ row: Math.floor(place / width), column: place % width }, box, boxOf(under)),
    );
    /** @type {Drawing} */
    this.drawing = { ...tagged(laid, "given", given, true), blots };
  }

  /** @type {(box: Box, drawing: Drawing) => Selection} */
  static of(box, drawing) {
    const places = placesIn(box, drawing);
    const piece = { ...reframed(drawing, box), locked: [], underlay: undefined };
    const selection = new Selection(box, piece, erased(drawing, places));
    const locked = new Set(drawing.locked);
    selection.holdsLocked = places.some((place) => locked.has(place));
    selection.drawing = drawing;
    return selection;
  }

  /**
   * Lays a piece on a drawing, as near to a corner as the edges and the locked cells allow. If
   * its original lies there, it goes beside that, or nobody would see that there is a copy.
   * @type {(piece: Drawing, drawing: Drawing, corner: {left: number, top: number}) => Selection | undefined}
   */
  static pasted(piece, drawing, corner) {
    const whole = boxOf(drawing);
    const size = boxOf(piece);
    const cells = solidCellsOf(piece);
    const marks = marksOf(drawing.grid);
    const locked = new Set(drawing.locked);
    const isFree = (/** @type {Box} */ box) =>
      !cells.some((cell) => locked.has(placeOf(cell, box, whole) ?? -1));
    const isThere = (/** @type {Box} */ box) =>
      cells.every((cell) => marks[placeOf(cell, box, whole) ?? -1] === cell.mark);
    const distance = (/** @type {Box} */ { left, top }) =>
      Math.hypot(left - corner.left, top - corner.top);
    const boxes = [];
    for (let top = Math.max(0, whole.bottom - size.bottom); top >= 0; top--) {
      for (let left = Math.max(0, whole.right - size.right); left >= 0; left--) {
        boxes.push(shifted(size, left, top));
      }
    }
    boxes.sort((one, other) => distance(one) - distance(other));
    const [nearest] = boxes;
    const isBeside = (/** @type {Box} */ { left, top }) =>
      Math.abs(left - nearest.left) >= size.right || Math.abs(top - nearest.top) >= size.bottom;
    const shows = (/** @type {Box} */ box) => isFree(box) && !isThere(box);
    const beside = isThere(nearest) && boxes.find((box) => isBeside(box) && shows(box));
    const box = beside || (boxes.find(shows) ?? boxes.find(isFree));
    return box && new Selection(box, piece, drawing);
  }

  /** @type {(across: number, down: number) => Selection} */
  moved(across, down) {
    return new Selection(shifted(this.box, across, down), this.piece, this.under);
  }

  /** @type {(way: "across" | "down") => Selection} */
  flipped(way) {
    return new Selection(this.box, flipped(this.piece, way), this.under);
  }
}

/**
 * Lists the cells that are painted or given. What lies under the others shows through.
 * @type {(piece: Drawing) => Cell[]}
 */
function solidCellsOf(piece) {
  const width = widthOf(piece);
  const given = new Set(piece.given);
  return marksOf(piece.grid).flatMap((mark, place) => {
    const isGiven = given.has(place);
    if (!isGiven && !isPaint(mark)) return [];
    return { row: Math.floor(place / width), column: place % width, mark, isGiven };
  });
}

/**
 * Says where a piece's cell lies on the whole drawing, unless it is beyond the edge.
 * @type {(cell: {row: number, column: number}, box: Box, whole: Box) => number | undefined}
 */
function placeOf(cell, box, whole) {
  const row = box.top + cell.row;
  const column = box.left + cell.column;
  const isInside = row >= 0 && row < whole.bottom && column >= 0 && column < whole.right;
  return isInside ? row * whole.right + column : undefined;
}
