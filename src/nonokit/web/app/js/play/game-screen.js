// A game on the screen: its board, its buttons and its keys.

import { Aids } from "../aids/aids.js";
import { Board } from "../board/board.js";
import { returnFocusTo } from "../board/focus.js";
import { addMinimap } from "../board/minimap.js";
import { showRunLengths } from "../board/run-lengths.js";
import { whenStill } from "../board/stillness.js";
import { button, byId, notice, setEnabled, setText, toast, warnWhile } from "../dom.js";
import { linkTo } from "../links.js";
import { minutesNote, minutesText } from "../minutes.js";
import { Sequel } from "../new-puzzle/sequel.js";
import { setUpPrintout } from "../printout.js";
import { showLink } from "../share-link.js";
import { UNKNOWN, bylineOf, gridOf, marksOf } from "../puzzle.js";
import { warmUp } from "../python.js";
import { reviewButton, setUpGivingUp } from "../review/opening.js";
import { onStoredElsewhere } from "../storage.js";
import { Game } from "./game.js";
import { Hints } from "../hints/hints.js";
import { listenForKeys } from "./keys.js";
import { isOn, onSettingChange } from "./settings.js";
import { takeStrokes } from "./strokes.js";
import { Timer } from "./timer.js";
import { Tools } from "./tools.js";
import { Trial } from "./trial.js";
import { setUpViewSettings } from "./view-settings.js";
import { showWin } from "./win.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Facts} from "../shelf/opening.js" */
/** @import {SavedGame} from "./saved-games.js" */

const UNSAVED = "This browser is not keeping your progress. Share gives a link that holds it.";

/** @param {Facts} facts */
function showEstimate({ grade, minutes }) {
  const isKnown = grade && minutes;
  const estimate = isKnown ? `Practised players take ${minutesText(minutes, grade)}.` : "";
  setText(byId("estimate"), estimate);
  setText(byId("estimate-in-full"), isKnown ? `${estimate} ${minutesNote([grade])}` : "");
}

export class GameScreen {
  /** The puzzle goes by this name until it is solved, since its title would give it away. */
  #name = "";
  /** @type {Partial<Puzzle>} */
  credits = {};
  /** @type {Facts | undefined} */
  facts;
  #signal;

  /**
   * @param {Puzzle} puzzle
   * @param {SavedGame} save
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(puzzle, save, signal) {
    const changed = () => this.#changed();
    this.#signal = signal;
    this.day = save.day;
    this.game = new Game(puzzle, save);
    this.board = new Board(byId("frame"), puzzle, { playing: true });
    this.tools = new Tools(puzzle);
    this.aids = new Aids(this.board, this.game, changed, signal);
    this.hints = new Hints(this.board, this.game, changed, signal);
    this.trial = new Trial(this.board, this.game, changed);
    this.timer = new Timer(this.game, changed, signal);
    this.drawMinimap = addMinimap(this.board, signal);
    showRunLengths(this.board, () => isOn("runs"));
    returnFocusTo(this.board, signal);
    this.#setUpButtons(signal);
    setUpViewSettings(this.board, signal);
    setUpGivingUp(this.game, changed, signal);
    this.reviewButton = reviewButton(this.game);
    this.sequel = new Sequel(puzzle, signal);
    takeStrokes(this.board, this.game, () => this.tools.mark, changed);
    // The title would give the picture away.
    setUpPrintout(
      () => ({ puzzle: { ...puzzle, title: this.#name }, marks: this.game.marks }),
      signal,
    );
    onStoredElsewhere(() => {
      if (this.game.catchUp()) changed();
    }, signal);
    onSettingChange((name) => {
      if (name === "obvious") this.hints.dismiss();
      changed();
    }, signal);
    signal.addEventListener("abort", () => warnWhile("storage", false));
    changed();
    warmUp();
  }

  /** @type {(name: string, credits: Partial<Puzzle>, facts: Facts) => void} */
  describe(name, credits, facts) {
    this.#name = name;
    this.credits = credits;
    this.facts = facts;
    if (facts.grade) this.sequel.takeGrade(facts.grade);
    showEstimate(facts);
    this.#showOutcome();
  }

  /** Goes on from a link's marks, unless the player's own already have them all. */
  takeMarks(/** @type {string[]} */ grid) {
    const theirs = marksOf(grid);
    const { marks: mine, firmMarks, trial, givens } = this.game;
    if (theirs.every((mark, place) => mark === UNKNOWN || mark === mine[place])) return;
    this.game.replace(theirs);
    this.#changed();
    if (mine.every((mark, place) => mark === givens[place] || mark === theirs[place])) return;
    const back = button("Back to mine", () => {
      this.game.replace(firmMarks);
      if (trial) this.game.beginTrial();
      this.game.set(new Map(mine.entries()));
      this.#changed();
      notice("marks");
    });
    notice("marks", "These are the link’s marks. You had others, which Undo brings back.", back);
  }

  #changed() {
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
    warnWhile("storage", !game.kept, UNSAVED);
    this.#showOutcome();
  }

  #showOutcome() {
    const { game, board } = this;
    board.dim(game.won ? [] : game.finishedLines());
    whenStill(() => {
      if (!this.#signal.aborted) this.#showWin(game.won && !game.drawing);
    });
  }

  /** A win changes the layout, and so does the undoing of one. */
  #showWin(/** @type {boolean} */ won) {
    const { board } = this;
    const { title } = this.credits;
    const hadFocus = byId(won ? "game" : "win").contains(document.activeElement);
    board.table.classList.toggle("won", won);
    if (board.view.whole !== won) {
      board.view.whole = won;
      board.view.fit();
    }
    setText(byId("name"), (won && title) || this.#name);
    setText(byId("credits"), bylineOf(this.credits));
    byId("controls").hidden = won;
    byId("win").hidden = !won;
    byId("give-up").hidden = won;
    if (won) showWin(this);
    else byId("win").replaceChildren();
    if (!hadFocus) return;
    // The element that had the focus has just been hidden or replaced.
    const heir = won
      ? byId("win").querySelector(".primary")
      : board.table.querySelector("[tabindex]");
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }

  /** @param {AbortSignal} signal */
  #setUpButtons(signal) {
    const { game, tools, hints, trial } = this;
    const move = (/** @type {"undo" | "redo"} */ kind) => () => {
      game[kind]();
      this.#changed();
    };
    const hint = () => {
      if (!game.drawing) hints.press();
    };
    byId("undo").onclick = move("undo");
    byId("redo").onclick = move("redo");
    byId("hint").onclick = hint;
    byId("restart").onclick = () => {
      if (game.restart()) toast("The board is cleared. Undo brings your marks back.");
      this.#changed();
    };
    byId("share").onclick = () => {
      const { puzzle } = game;
      const saved = gridOf(game.firmMarks, puzzle.columns.length);
      showLink("play-link", "copy-play", linkTo("play.html", puzzle, this.day));
      showLink("marks-link", "copy-marks", linkTo("play.html", { ...puzzle, saved }, this.day));
      byId("without-trial").hidden = !game.trial;
      byId("sharer", HTMLDialogElement).showModal();
    };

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
