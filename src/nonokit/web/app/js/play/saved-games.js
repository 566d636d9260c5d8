// Saved games. docs/web.md describes the format.
// Each game has a key of its own, so damage to one cannot touch another.

import { identityOf } from "../links.js";
import { BLANK, UNKNOWN, colorsOf, gridOf, isGridOf, marksOf } from "../puzzle.js";
import { store, storeWithRoom, stored, storedText } from "../storage.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Move, Progress} from "./game.js" */

const VERSION = 1;
const MOVES_KEPT = 200;

export class SavedGame {
  /**
   * This is what storage held when this tab last read or wrote.
   * @type {string | undefined}
   */
  #seen;
  #game;
  #moves;

  /**
   * @param {Puzzle} puzzle
   * @param {string} [day] A daily game starts afresh on its day.
   */
  constructor(puzzle, day) {
    this.puzzle = puzzle;
    this.day = day;
    const name = identityOf(puzzle) + (day ? `@${day}` : "");
    this.#game = `game:${name}`;
    this.#moves = `moves:${name}`;
  }

  /**
   * @returns {{marks: string[], picture: string[] | null} | null}
   *   A game that was won has a picture.
   */
  read() {
    const saved = stored(this.#game);
    if (saved?.version !== VERSION || !isGridOf(this.puzzle, saved.marks)) return null;
    const picture = isGridOf(this.puzzle, saved.picture) ? saved.picture : saved.marks;
    return {
      marks: marksOf(saved.marks),
      picture: saved.solved === true ? marksOf(picture) : null,
    };
  }

  /** @returns {Progress | null} The game, unless this tab already knows it as it is. */
  readIfChanged() {
    if (this.#seen === this.#text()) return null;
    this.#seen = this.#text();
    const saved = this.read();
    const moves = stored(this.#moves);
    const listed = (/** @type {any} */ list) =>
      moves?.version === VERSION && Array.isArray(list) && list.every((m) => this.#isMove(m))
        ? list
        : [];
    return (
      saved && { marks: saved.marks, past: listed(moves?.past), future: listed(moves?.future) }
    );
  }

  /**
   * Saves the game, and returns whether all of it was kept.
   * @type {(progress: Progress, won: boolean) => boolean}
   */
  keep({ marks, past, future }, won) {
    let kept = this.#keepMarks(marks, won ? marks : this.read()?.picture);
    const [undoable, redoable] = [past, future].map((moves) => moves.slice(-MOVES_KEPT));
    const moves = { version: VERSION, past: undoable, future: redoable };
    if (kept && !storeWithRoom(this.#moves, moves)) {
      // The moves that are stored are now out of date, and would undo the wrong things.
      store(this.#moves, undefined);
      kept = false;
    }
    this.#seen = this.#text();
    if (won && this.day) {
      storeWithRoom(`daily:${this.day}`, true);
      // The library shows it as solved too, and a game of it that was begun there goes on.
      const undated = new SavedGame(this.puzzle);
      undated.#keepMarks(undated.read()?.marks ?? marks, marks);
    }
    return kept;
  }

  /** @type {(marks: string[], picture?: string[] | null) => boolean} */
  #keepMarks(marks, picture) {
    // A save from a later version of nonokit must never be overwritten.
    if (stored(this.#game)?.version > VERSION) return false;
    const { length } = this.puzzle.columns;
    const game = { version: VERSION, marks: gridOf(marks, length), solved: Boolean(picture) };
    if (!picture || picture === marks) return storeWithRoom(this.#game, game);
    return storeWithRoom(this.#game, { ...game, picture: gridOf(picture, length) });
  }

  #text() {
    return `${storedText(this.#game)} ${storedText(this.#moves)}`;
  }

  /** @param {Move | null} move */
  #isMove(move) {
    const { rows, columns } = this.puzzle;
    const symbols = [BLANK, UNKNOWN, ...colorsOf(this.puzzle)];
    const isPlace = (/** @type {number} */ place) =>
      Number.isInteger(place) && place >= 0 && place < rows.length * columns.length;
    const areMarks = (/** @type {unknown} */ signs) =>
      typeof signs === "string" &&
      [...signs].length === move?.places.length &&
      [...signs].every((sign) => symbols.includes(sign));
    return (
      Array.isArray(move?.places) &&
      move.places.every(isPlace) &&
      [move.from, move.to].every(areMarks)
    );
  }
}
