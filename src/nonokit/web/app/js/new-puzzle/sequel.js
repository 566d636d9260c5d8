// The offer, after a win, of a new puzzle of the same size, grade and kind.

import { isFramed } from "../framing.js";
import { sizeOf, variantOf } from "../puzzle.js";
import { NewPuzzleButton } from "./button.js";
import { storedChoice } from "./choice.js";
import { GRADES, canBeMade, prepare } from "./making.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Order} from "./making.js" */

/** A smaller grid lacks some grades, and the generator makes none that is larger. */
const [LEAST_SIDE, MOST_SIDE] = [5, 50];

export class Sequel {
  /** @type {Order} */
  #order;
  #button;
  /** The generator makes no variant, and an ordinary puzzle would not be of the same kind. */
  #isOffered;

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal Ends its game.
   */
  constructor(puzzle, signal) {
    const { width, height } = sizeOf(puzzle);
    this.#isOffered = !variantOf(puzzle);
    const bounded = (/** @type {number} */ side) => Math.min(Math.max(side, LEAST_SIDE), MOST_SIDE);
    const colored = Object.keys(puzzle.palette ?? {}).length > 1;
    // A puzzle with several solutions never gets a grade.
    const { grade } = storedChoice();
    this.#order = { width: bounded(width), height: bounded(height), grade, colored };
    this.#button = new NewPuzzleButton(() => this.#order, signal);
  }

  /** Once the puzzle's grade is known, its sequel is made during play. A frame waits to be asked. */
  takeGrade(/** @type {string} */ grade) {
    // One that needs a search is followed by the hardest that needs none.
    const offered = GRADES.includes(grade) ? grade : GRADES[GRADES.length - 1];
    this.#order = { ...this.#order, grade: offered };
    if (this.#isOffered && !this.#button.isWaiting && !isFramed) prepare(this.#order);
  }

  /** It is always the same element, so that a wait goes on when the card is drawn again. */
  get button() {
    return this.#isOffered && canBeMade(this.#order) ? this.#button.element : null;
  }
}
