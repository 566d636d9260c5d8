// A game in someone else's page. Its one way out is a link to the full site.

import { button, byId } from "../dom.js";
import { isSandboxed } from "../framing.js";
import { linkTo } from "../links.js";
import { SavedGame } from "../play/saved-games.js";
import { isOn } from "../play/settings.js";
import { Stage } from "../play/stage.js";
import { timeText } from "../play/timer.js";
import { marksOf } from "../puzzle.js";
import { nameOf } from "./snippet.js";

/** @import {Puzzle} from "../puzzle.js" */

export class EmbeddedGame extends Stage {
  /**
   * @param {Puzzle} linked
   * @param {AbortSignal} signal Ends the game.
   */
  constructor({ saved, ...puzzle }, signal) {
    const save = new SavedGame(puzzle);
    super(puzzle, save, signal);
    this.name = nameOf(puzzle);
    this.credits = puzzle;
    // A frame has the same address at every visit, so its marks must not go over later moves.
    if (saved && !save.read()) this.game.replace(marksOf(saved));
    byId("full-site").onclick = (event) => {
      if (isSandboxed) this.#offerAddress(event);
    };
    this.changed();
    // The credits have only now taken their room.
    this.board.view.fit();
  }

  changed() {
    super.changed();
    if (this.game.drawing) return;
    byId("full-site", HTMLAnchorElement).href = linkTo("play.html", this.markedPuzzle);
    byId("unsaved").hidden = this.game.kept;
  }

  ending() {
    const remarks = isOn("timer") ? [`Your time: ${timeText(this.game.ms)}`] : [];
    return { remarks, actions: [button("Play again", () => this.restart())] };
  }

  /**
   * A sandbox forbids a new tab, or hands its own limits on to it.
   * @param {Event} event
   */
  #offerAddress(event) {
    event.preventDefault();
    const field = byId("address", HTMLInputElement);
    field.value = byId("full-site", HTMLAnchorElement).href;
    byId("leaving", HTMLDialogElement).showModal();
    field.select();
  }
}
