// One game: the marks, the stroke being drawn, and what can be undone. It draws nothing.
//
// Each move is made on the game as it is saved at that moment, so that tabs add to each other.

import { UNKNOWN, linesMet, meetsClues, startingMarks } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {SavedGame} from "./saved-games.js" */
/**
 * @typedef {{places: number[], from: string, to: string}} Move
 *   The texts have a mark for each place.
 */
/** @typedef {{marks: string[], past: Move[], future: Move[]}} Progress */

export class Game {
  /** @type {Progress} */
  #progress;
  /** @type {{start: number, from: string, to: string, changes: Map<number, string>} | null} */
  #stroke = null;
  /** This is false if the last move could not be saved. */
  kept = true;

  /**
   * @param {Puzzle} puzzle
   * @param {SavedGame} save
   */
  constructor(puzzle, save) {
    this.puzzle = puzzle;
    this.save = save;
    this.givens = startingMarks(puzzle);
    this.#progress = { marks: this.givens, past: [], future: [] };
    this.catchUp();
  }

  /** These include the stroke that is being drawn. */
  get marks() {
    const changes = this.#stroke?.changes;
    const { marks } = this.#progress;
    return changes ? marks.map((mark, place) => changes.get(place) ?? mark) : marks;
  }

  get lastMove() {
    return this.#progress.past.at(-1);
  }

  get canRedo() {
    return this.#progress.future.length > 0;
  }

  get drawing() {
    return this.#stroke !== null;
  }

  /** Any grid that fits the clues wins. */
  get won() {
    return meetsClues(this.puzzle, this.marks);
  }

  finishedLines() {
    return linesMet(this.puzzle, this.marks);
  }

  /** Takes in what another tab has saved, and says whether there was any. */
  catchUp() {
    const saved = this.save.readIfChanged();
    if (!saved) return false;
    const marks = this.givens.map((given, i) => (given === UNKNOWN ? saved.marks[i] : given));
    this.#progress = { ...saved, marks };
    return true;
  }

  /** Starts a stroke. On a cell that already has this mark, the stroke rubs that mark out. */
  begin(/** @type {number} */ start, /** @type {string} */ mark) {
    const rubbing = this.marks[start] === mark && this.givens[start] === UNKNOWN;
    const [from, to] = rubbing ? [mark, UNKNOWN] : [UNKNOWN, mark];
    this.#stroke = { start, from, to, changes: new Map() };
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
    const { start, from, to } = this.#stroke;
    const width = this.puzzle.columns.length;
    const down = Math.floor(towards / width) - Math.floor(start / width);
    const across = (towards % width) - (start % width);
    const [reach, unit] = Math.abs(across) >= Math.abs(down) ? [across, 1] : [down, width];
    const length = Math.abs(reach) + 1;
    const covered = Array.from({ length }, (_, i) => start + i * unit * Math.sign(reach));
    const isFree = (/** @type {number} */ place) =>
      this.givens[place] === UNKNOWN && (length === 1 || this.#progress.marks[place] === from);
    this.#stroke.changes = new Map(covered.filter(isFree).map((place) => [place, to]));
    return covered;
  }

  finish() {
    const changes = this.#stroke?.changes;
    if (changes) this.set(changes);
  }

  cancel() {
    this.#stroke = null;
  }

  /** Changes some cells, as one move. */
  set(/** @type {Map<number, string>} */ changes) {
    this.cancel();
    this.catchUp();
    const { marks, past } = this.#progress;
    const places = [...changes.keys()].filter(
      (place) => this.givens[place] === UNKNOWN && changes.get(place) !== marks[place],
    );
    if (!places.length) return;
    const from = places.map((place) => marks[place]).join("");
    const to = places.map((place) => changes.get(place)).join("");
    past.push({ places, from, to });
    this.#progress.future = [];
    this.#write(places, to);
  }

  /** Puts these marks in place of all others, as one move. */
  replace(marks = this.givens) {
    this.set(new Map(marks.entries()));
  }

  undo() {
    this.#replay("past", "future", "from");
  }

  redo() {
    this.#replay("future", "past", "to");
  }

  /**
   * Takes the last move from one list to the other, and puts the marks of one of its ends back.
   * @type {(source: "past" | "future", target: "past" | "future", end: "from" | "to") => void}
   */
  #replay(source, target, end) {
    this.cancel();
    this.catchUp();
    const move = this.#progress[source].pop();
    if (!move) return;
    this.#progress[target].push(move);
    this.#write(move.places, move[end]);
  }

  /** @type {(places: number[], signs: string) => void} */
  #write(places, signs) {
    const marks = [...this.#progress.marks];
    [...signs].forEach((sign, i) => (marks[places[i]] = sign));
    this.#progress.marks = marks;
    this.kept = this.save.keep(this.#progress, this.won);
  }
}
