// The marks that a player tries on a position. They are few, and are not saved.

import { Game } from "../play/game.js";
import { SavedGame } from "../play/saved-games.js";

/** @import {Puzzle} from "../puzzle.js" */

class NotSaved extends SavedGame {
  readIfChanged() {
    return null;
  }

  keep() {
    return true;
  }
}

export class Attempt extends Game {
  isAccepted = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    super(puzzle, new NotSaved(puzzle));
  }

  /** A line may meet its clue and still lack its crosses, so it is the answer that ends a try. */
  get won() {
    return this.isAccepted;
  }
}
