// The game's clock. It runs only while the board can be seen and is not yet solved.

import { byId, isDialogOpen, setText } from "../dom.js";
import { isIdle, onIdleChange } from "../framing.js";
import { isOn } from "./settings.js";

/** @import {Game} from "./game.js" */

const REDRAW_MS = 250;

/** Words a time as `4:07` or `1:04:07`. */
export function timeText(/** @type {number} */ ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export class Timer {
  #game;
  #signal;

  /**
   * @param {Game} game
   * @param {() => void} changed Saving the time takes in another tab's moves, which then must show.
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(game, changed, signal) {
    this.#game = game;
    this.#signal = signal;
    const redrawing = setInterval(() => this.#draw(), REDRAW_MS);
    const dialogs = new MutationObserver(() => this.show());
    dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
    // A hidden page may be closed without another word, so the time is saved now.
    const keepTime = () => {
      game.keepTime();
      changed();
    };
    document.addEventListener("visibilitychange", keepTime, { signal });
    addEventListener("pagehide", keepTime, { signal });
    onIdleChange(() => this.show(), signal);
    signal.addEventListener("abort", () => {
      clearInterval(redrawing);
      dialogs.disconnect();
      game.keepTime();
    });
  }

  show() {
    if (this.#signal.aborted) return;
    const isCovered = document.hidden || isIdle() || isDialogOpen();
    this.#game.stopwatch.run(!isCovered && !this.#game.won);
    byId("clock").hidden = !isOn("timer");
    this.#draw();
  }

  #draw() {
    setText(byId("clock"), timeText(this.#game.ms));
  }
}
