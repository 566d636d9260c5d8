// Everything that was read or corrected in the dialog, so that any step can be undone.

/** @import {Picture, Review, Unreadable} from "./fields.js" */

/**
 * @typedef {object} Step One picture's puzzles at one moment.
 * @property {Picture} picture
 * @property {(Review | Unreadable)[]} found
 * @property {number} place Which of them is shown.
 * @property {string} news What the step that led here did with earlier work, or else nothing.
 * @property {string} [fault] Why nothing was found.
 */

export class History {
  /** @type {Step[]} */
  #steps = [];
  #at = -1;

  /** @returns {Step | undefined} */
  get now() {
    return this.#steps[this.#at];
  }

  add(/** @type {Step} */ step) {
    this.#steps.splice(++this.#at, Infinity, step);
  }

  /** @param {number} by It is -1 to undo, and 1 to redo. */
  canGo(by) {
    return this.#at + by in this.#steps;
  }

  /** It shows the puzzle that the step changes, which may not be the one that was showing. */
  go(/** @type {number} */ by) {
    if (!this.canGo(by)) return;
    const [left, reached] = [this.#steps[this.#at], this.#steps[(this.#at += by)]];
    const changed = reached.found.findIndex((one, place) => one !== left.found[place]);
    if (reached.picture === left.picture && changed >= 0) reached.place = changed;
  }
}
