// The Hint button. Each press gives away a little more.
//
// A hint stays while the player marks its cells. Only a press brings cells into view, so the board
// never moves because of a mark.

import { BETWEEN_TAPS_MS, whenStill } from "../board/stillness.js";
import { byId, endToast, make } from "../dom.js";
import { UNKNOWN, differing, placesOf } from "../puzzle.js";
import { Player } from "../replay/player.js";
import { askForHint, faultText } from "./hint-asking.js";
import { HintPanel } from "./hint-panel.js";
import { basisOf, standingOf } from "./hint-standing.js";
import { isOn } from "../play/settings.js";

/** @import {Board} from "../board/board.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Hint, Position} from "./hint-asking.js" */
/** @import {Standing} from "./hint-standing.js" */
/** @typedef {{label: string, act: () => void}} Offer The button's label, and what it then does. */

const LOADING = "The reasons are still loading…";
const ENDINGS = {
  done: "That is done.",
  stale: "The marks have changed, so that hint is over.",
};

export class Hints {
  /** @type {Hint | null} */
  #hint = null;
  /**
   * The hint was asked for this position.
   * @type {Position}
   */
  #before = { marks: [], shownMarks: [] };
  /** This is the index of the scene that shows. */
  #scene = 0;
  /** @type {Offer | null} What the next press does. Without one, it asks for a new hint. */
  #offer = null;
  #asking = new AbortController();
  #waiting = false;
  #allClear = make("span", {}, "No mistakes so far. ");
  #player;
  #panel;

  /**
   * @param {Board} board
   * @param {Game} game
   * @param {() => void} changed
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(board, game, changed, signal) {
    this.board = board;
    this.game = game;
    this.changed = changed;
    this.#player = new Player(board, byId("advice"), "hinted", byId("hint-figure"));
    const actions = { back: () => this.#goTo(this.#scene - 1), close: () => this.dismiss() };
    this.#panel = new HintPanel(board, actions, signal);
    signal.addEventListener("abort", () => this.#close());
  }

  press() {
    whenStill(() => {
      if (this.#waiting || this.game.won) return;
      // If another tab has just marked, what the button offered may no longer be right.
      if (this.game.catchUp()) this.changed();
      else if (this.#offer) this.#offer.act();
      else this.#ask();
    });
  }

  dismiss() {
    whenStill(() => this.#close());
  }

  /** Keeps the hint true to the marks, which may have changed. */
  review() {
    if (!this.#panel.isOpen) return;
    this.#panel.freeze();
    if (this.game.won) this.dismiss();
    if (this.#hint) this.#show(this.#hint);
    else if (this.#waiting) this.#reviewQuestion();
  }

  #reviewQuestion() {
    const { marks, shownMarks } = this.game;
    if (differing(marks, this.#before.marks).length) this.#end("stale");
    // The automatic crosses appear only once the core has loaded, which may be after the press.
    else if (differing(shownMarks, this.#before.shownMarks).length) this.#request();
  }

  #close() {
    this.#forget();
    this.#player.clear();
    this.#panel.close();
  }

  #forget() {
    this.#asking.abort();
    [this.#hint, this.#scene, this.#waiting] = [null, 0, false];
    this.#setOffer(null);
  }

  /** @param {keyof typeof ENDINGS} how */
  #end(how) {
    if (!this.#panel.giveWay()) return this.#close();
    this.#forget();
    this.#say(ENDINGS[how]);
  }

  #ask() {
    this.game.note("hint");
    // A passing message would lie over the hint.
    endToast();
    this.#panel.open();
    this.#say("Checking your marks…");
    this.#request();
  }

  #request() {
    this.#forget();
    this.#asking = new AbortController();
    this.#before = { marks: this.game.marks, shownMarks: this.game.shownMarks };
    const options = {
      skipObvious: isOn("obvious"),
      signal: this.#asking.signal,
      loading: () => {
        this.#player.clear();
        this.#showLoading();
      },
    };
    this.#await(askForHint(this.game.puzzle, this.#before, options), 0);
  }

  /** @type {(coming: Promise<Hint>, scene: number) => Promise<void>} */
  async #await(coming, scene) {
    const { signal } = this.#asking;
    this.#waiting = true;
    const hint = await coming;
    whenStill(() => {
      if (signal.aborted) return;
      [this.#hint, this.#waiting] = [hint, false];
      this.#player.colors = hint.colors;
      this.#goTo(scene);
    }, BETWEEN_TAPS_MS);
  }

  /** @param {number} scene */
  #goTo(scene) {
    if (!this.#hint) return;
    this.#scene = scene;
    this.#panel.open();
    const places = this.#show(this.#hint);
    if (!this.#hint) return;
    // A figure has its own copy of the clue, so the board's clues can then make room for the cells.
    const isDrawn = this.#hint.scenes[scene]?.figure && !places.length;
    this.board.view.pinClues(isDrawn ? this.#player.subject : places);
    this.#player.bringIntoView(places);
  }

  /** @type {(hint: Hint) => number[]} It returns the cells that the player has to deal with. */
  #show(hint) {
    const { puzzle, marks, shownMarks } = this.game;
    const standing = standingOf(puzzle, hint, this.#before, { marks, shownMarks });
    if (standing.state !== "holds") this.#end(standing.state);
    else if (hint.kind === "step" && !standing.wrong.length) return this.#showStep(hint, standing);
    else this.#showWrongMarks(hint, standing.wrong);
    return standing.wrong;
  }

  /** @type {(hint: Hint, standing: Standing) => number[]} */
  #showStep(hint, { open }) {
    const { scenes, step, cells, understood = [], worded } = hint;
    const { puzzle, shownMarks } = this.game;
    const scene = this.#scene;
    const scenesLeft = scenes.length - 1 - scene;
    const known = [...shownMarks];
    const basis = new Set(basisOf(puzzle, hint));
    placesOf(puzzle, understood).forEach((place, i) => {
      if (basis.has(place)) known[place] = understood[i][2];
    });
    this.#player.tell(scenes.slice(0, scene + 1), known);
    this.#showAllClear(hint);

    const places = scenesLeft ? [] : open;
    this.#panel.showFoot({
      canGoBack: scene > 0,
      // The name comes after the last of the reasons.
      technique: scene > 0 && scenesLeft <= 1 ? step?.technique : "",
      places: scenesLeft ? this.#player.subject : places,
    });
    if (worded) this.#setOffer({ label: "Why?", act: () => this.#awaitReasons(worded) });
    else if (scenesLeft) {
      const label = scenesLeft === 1 ? "Which cells?" : scene ? "Go on" : "Why?";
      this.#setOffer({ label, act: () => this.#goTo(scene + 1) });
    } else {
      const decided = new Map(placesOf(puzzle, cells).map((place, i) => [place, cells[i][2]]));
      const changes = [...decided].filter(([place]) => open.includes(place));
      this.#offerMarking("Mark them", new Map(changes));
    }
    return places;
  }

  /** @param {() => Promise<Hint>} worded */
  #awaitReasons(worded) {
    this.#showLoading();
    this.#await(worded(), 1);
  }

  #showLoading() {
    const advice = byId("advice");
    advice.append(make("p", { className: "past working" }, LOADING));
    advice.scrollTop = advice.scrollHeight;
  }

  /**
   * Says that no mark is wrong, until one is made that has not been checked.
   * @param {Hint} hint
   */
  #showAllClear({ complete, cells }) {
    const { puzzle, marks } = this.game;
    const decided = new Set(placesOf(puzzle, cells));
    const checked = this.#before.shownMarks;
    const isChecked = marks.every(
      (mark, place) => mark === UNKNOWN || mark === checked[place] || decided.has(place),
    );
    if (!complete || !isChecked) this.#allClear.remove();
    else if (!this.#allClear.isConnected) byId("advice").firstElementChild?.prepend(this.#allClear);
  }

  /** @type {(hint: Hint, wrong: number[]) => void} */
  #showWrongMarks({ kind, cells, conflict, text }, wrong) {
    const { puzzle } = this.game;
    if (kind === "step") this.#say(faultText(puzzle, wrong, "at odds with this hint"), wrong);
    else if (wrong.length < cells.length) this.#say(faultText(puzzle, wrong, "wrong"), wrong);
    else this.#say(text, wrong);
    // The player must choose which mark of a conflict to take back.
    if (conflict || !wrong.length) this.#setOffer(null);
    else this.#offerMarking("Rub out", new Map(wrong.map((place) => [place, UNKNOWN])));
  }

  /** @type {(text: string, wrong?: number[]) => void} */
  #say(text, wrong = []) {
    this.#player.tell([{ text }], []);
    if (wrong.length) this.board.outline(wrong, "wrong");
    this.#panel.showFoot({ places: wrong });
  }

  /** @type {(label: string, changes: Map<number, string>) => void} */
  #offerMarking(label, changes) {
    const act = () => {
      this.game.set(changes, "told");
      this.changed();
    };
    this.#setOffer({ label, act });
  }

  /** @param {Offer | null} offer */
  #setOffer(offer) {
    this.#offer = offer;
    byId("hint").textContent = offer?.label ?? "Hint";
  }
}
