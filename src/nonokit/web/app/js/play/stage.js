// What every game has, on the play page and embedded: its board, its tools, its hints and its keys.

import { Aids } from "../aids/aids.js";
import { Board } from "../board/board.js";
import { returnFocusTo } from "../board/focus.js";
import { addMinimap } from "../board/minimap.js";
import { showRunLengths } from "../board/run-lengths.js";
import { whenStill } from "../board/stillness.js";
import { byId, make, setEnabled, setText, toast } from "../dom.js";
import { focusQuietly } from "../framing.js";
import { Hints } from "../hints/hints.js";
import { bylineOf, gridOf } from "../puzzle.js";
import { onStoredElsewhere } from "../storage.js";
import { pictureOf } from "../thumbnail.js";
import { Game } from "./game.js";
import { listenForKeys } from "./keys.js";
import { isOn, onSettingChange } from "./settings.js";
import { takeStrokes } from "./strokes.js";
import { Timer } from "./timer.js";
import { Tools } from "./tools.js";
import { Trial } from "./trial.js";
import { showVariantRule } from "./variant-rule.js";
import { setUpViewSettings } from "./view-settings.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {SavedGame} from "./saved-games.js" */
/**
 * @typedef {object} Ending What a page puts in the card of a win, under the picture and its title.
 * @property {string[]} remarks
 * @property {HTMLElement[]} actions The first is the likeliest.
 * @property {HTMLElement[]} [foot]
 */

/** Each page extends this, and calls `changed` once its own parts are ready. */
export class Stage {
  /** The puzzle goes by this name until it is solved, since its title would give it away. */
  name = "";
  /** @type {Partial<Puzzle>} */
  credits = {};
  #signal;

  /**
   * @param {Puzzle} puzzle
   * @param {SavedGame} save
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(puzzle, save, signal) {
    const changed = () => this.changed();
    this.#signal = signal;
    this.game = new Game(puzzle, save);
    showVariantRule(puzzle);
    // The shapes or the colours take their room first, since the board fits itself into the rest.
    this.tools = new Tools(puzzle);
    this.board = new Board(byId("frame"), puzzle, { playing: true });
    this.aids = new Aids(this.board, this.game, changed, signal);
    this.hints = new Hints(this.board, this.game, changed, signal);
    this.trial = new Trial(this.board, this.game, changed);
    this.timer = new Timer(this.game, changed, signal);
    this.drawMinimap = addMinimap(this.board, signal);
    showRunLengths(this.board, () => isOn("runs"));
    returnFocusTo(this.board, signal);
    this.#setUpButtons(signal);
    setUpViewSettings(this.board, signal);
    takeStrokes(this.board, this.game, () => this.tools.mark, changed);
    onStoredElsewhere(() => {
      if (this.game.catchUp()) changed();
    }, signal);
    onSettingChange((name) => {
      if (name === "obvious") this.hints.dismiss();
      changed();
    }, signal);
  }

  /** This is the puzzle with the player's marks, for a link. It leaves a trial out. */
  get markedPuzzle() {
    const { puzzle, firmMarks } = this.game;
    return { ...puzzle, saved: gridOf(firmMarks, puzzle.columns.length) };
  }

  /**
   * It may be called again for the same win, when more is known of the puzzle.
   * @returns {Ending}
   */
  ending() {
    return { remarks: [], actions: [] };
  }

  changed() {
    const { game, board } = this;
    if (!game.drawing) this.aids.show();
    board.show(game.shownMarks);
    this.trial.show();
    if (game.drawing) return;
    this.timer.show();
    this.hints.review();
    this.drawMinimap();
    setEnabled("undo", game.canUndo);
    setEnabled("redo", game.canRedo);
    this.showOutcome();
  }

  restart() {
    if (this.game.restart()) toast("The board is cleared. Undo brings your marks back.");
    this.changed();
  }

  showOutcome() {
    const { game, board } = this;
    board.dim(game.won ? [] : game.finishedLines());
    whenStill(() => {
      if (!this.#signal.aborted) this.showWin(game.won && !game.drawing);
    });
  }

  /** A win changes the layout, and so does the undoing of one. */
  showWin(/** @type {boolean} */ won) {
    const { board } = this;
    const hadFocus = byId(won ? "game" : "win").contains(document.activeElement);
    board.table.classList.toggle("won", won);
    if (board.view.whole !== won) {
      board.view.whole = won;
      board.view.fit();
    }
    setText(byId("name"), (won && this.credits.title) || this.name);
    setText(byId("credits"), bylineOf(this.credits));
    byId("controls").hidden = won;
    byId("win").hidden = !won;
    byId("win").replaceChildren(...(won ? this.#winCard() : []));
    if (!hadFocus) return;
    // The element that had the focus has just been hidden or replaced.
    const heir = won
      ? byId("win").querySelector(".primary")
      : board.table.querySelector("[tabindex]");
    if (heir instanceof HTMLElement) focusQuietly(heir);
  }

  #winCard() {
    const { title } = this.credits;
    const { remarks, actions, foot = [] } = this.ending();
    const picture = pictureOf(this.game.puzzle, this.game.marks, "The finished picture");
    for (const action of actions) action.classList.toggle("primary", action === actions[0]);
    return [
      make("span", { className: "thumb" }, picture),
      make("h2", {}, title ? `Solved: ${title}` : "Solved"),
      make("p", {}, `${remarks.join(". ") || "Every clue is met"}.`),
      make("div", { className: "actions" }, ...actions),
      ...foot,
    ];
  }

  /** @param {AbortSignal} signal */
  #setUpButtons(signal) {
    const { game, tools, hints, trial } = this;
    const move = (/** @type {"undo" | "redo"} */ kind) => () => {
      game[kind]();
      this.changed();
    };
    const hint = () => {
      if (!game.drawing) hints.press();
    };
    byId("undo").onclick = move("undo");
    byId("redo").onclick = move("redo");
    byId("hint").onclick = hint;
    byId("restart").onclick = () => this.restart();

    const digits = [..."123456789"].map((digit, color) => [digit, () => tools.pick(color)]);
    const keys = {
      ...Object.fromEntries(digits),
      u: move("undo"),
      r: move("redo"),
      h: hint,
      escape: () => hints.dismiss(),
      m: () => tools.toggle(),
      c: () => tools.pick(),
      p: () => trial.begin(),
      k: () => trial.keep(),
      d: () => trial.discard(),
    };
    listenForKeys(keys, signal);
  }
}
