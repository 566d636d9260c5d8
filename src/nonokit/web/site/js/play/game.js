// One game: the marks, the stroke being drawn, and what can be undone. It knows no screen.

import { UNKNOWN, cellsOf, linesOf, meetsClue, startingMarks } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

export class Game {
  /** @type {string[][]} */
  #past = [];
  /** @type {string[][]} */
  #future = [];
  /** @type {{start: number, before: string[], from: string, to: string} | null} */
  #stroke = null;

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} [marks]
   */
  constructor(puzzle, marks) {
    this.puzzle = puzzle;
    this.givens = startingMarks(puzzle);
    this.marks = this.givens.map((given, place) =>
      given === UNKNOWN && marks ? marks[place] : given,
    );
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get drawing() {
    return this.#stroke !== null;
  }

  /** Any grid that fits the clues wins. */
  get won() {
    return this.finishedLines().length === linesOf(this.puzzle).length;
  }

  finishedLines() {
    return linesOf(this.puzzle).filter((at) => {
      const marks = cellsOf(this.puzzle, at).map((place) => this.marks[place]);
      return meetsClue(marks, at.clue);
    });
  }

  /** Starts a stroke. On a cell that already has this mark, the stroke rubs that mark out. */
  begin(/** @type {number} */ start, /** @type {string} */ mark) {
    const rubbing = this.marks[start] === mark && this.givens[start] === UNKNOWN;
    const [from, to] = rubbing ? [mark, UNKNOWN] : [UNKNOWN, mark];
    this.#stroke = { start, before: this.marks, from, to };
    this.extend(start);
  }

  /**
   * Stretches the stroke towards a cell, along the row or the column in which it began.
   * A single cell is always changed, but a longer stroke spares other marks.
   * @param {number} towards
   * @returns {number[]} The cells that it covers, from its start.
   */
  extend(towards) {
    if (!this.#stroke) return [];
    const { start, before, from, to } = this.#stroke;
    const width = this.puzzle.columns.length;
    const down = Math.floor(towards / width) - Math.floor(start / width);
    const across = (towards % width) - (start % width);
    const [reach, unit] = Math.abs(across) >= Math.abs(down) ? [across, 1] : [down, width];
    const length = Math.abs(reach) + 1;
    const covered = Array.from({ length }, (_, i) => start + i * unit * Math.sign(reach));
    this.marks = [...before];
    for (const place of covered) {
      const free = before[place] === from || length === 1;
      if (free && this.givens[place] === UNKNOWN) this.marks[place] = to;
    }
    return covered;
  }

  finish() {
    const { marks } = this;
    this.cancel();
    this.#moveTo(marks);
  }

  cancel() {
    this.marks = this.#stroke?.before ?? this.marks;
    this.#stroke = null;
  }

  /** Changes some cells, as one move. */
  set(/** @type {Map<number, string>} */ changes) {
    const changed = (/** @type {number} */ place) =>
      this.givens[place] === UNKNOWN ? changes.get(place) : undefined;
    this.#moveTo(this.marks.map((mark, place) => changed(place) ?? mark));
  }

  clear() {
    this.#moveTo(this.givens);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @type {(from: string[][], to: string[][]) => void} */
  #travel(from, to) {
    this.cancel();
    const marks = from.pop();
    if (!marks) return;
    to.push(this.marks);
    this.marks = marks;
  }

  /** @param {string[]} marks */
  #moveTo(marks) {
    if (marks.every((mark, place) => mark === this.marks[place])) return;
    this.#past.push(this.marks);
    this.#future = [];
    this.marks = marks;
  }
}
