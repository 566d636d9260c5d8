// Everything that was read or corrected in the dialog, so that any step can be undone.

/** @import {Picture, Review, Unreadable} from "./fields.js" */

/**
 * @typedef {object} Reading One picture's puzzles at one moment.
 * @property {Picture} picture
 * @property {(Review | Unreadable)[]} found
 * @property {number} place Which of them is shown.
 * @property {string} news What the step that led here did with earlier work, or else nothing.
 * @property {string} [fault] Why nothing was found.
 */

export class History {
  /** @type {Reading[]} */
  #readings = [];
  #at = -1;

  /** @returns {Reading | undefined} */
  get now() {
    return this.#readings[this.#at];
  }

  add(/** @type {Reading} */ reading) {
    this.#readings.splice(++this.#at, Infinity, reading);
  }

  /** @param {number} step It is -1 to undo, and 1 to redo. */
  canGo(step) {
    return this.#at + step in this.#readings;
  }

  /** It shows the puzzle that the step changes, which may not be the one that was showing. */
  go(/** @type {number} */ step) {
    if (!this.canGo(step)) return;
    const [left, reached] = [this.#readings[this.#at], this.#readings[(this.#at += step)]];
    const changed = reached.found.findIndex((one, place) => one !== left.found[place]);
    if (reached.picture === left.picture && changed >= 0) reached.place = changed;
  }
}
