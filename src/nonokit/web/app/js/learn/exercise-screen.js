// One position on the screen: its task, its board and tools, and the answers under it.

import { Board } from "../board/board.js";
import { returnFocusTo } from "../board/focus.js";
import { byId, setEnabled } from "../dom.js";
import { takeStrokes } from "../play/strokes.js";
import { Tools } from "../play/tools.js";
import { placesOf } from "../puzzle.js";
import { Player } from "../replay/player.js";

/** @import {Game} from "../play/game.js" */
/** @import {Line, Mark} from "../puzzle.js" */
/** @import {Scene} from "../replay/player.js" */
/**
 * @typedef {object} Answer
 * @property {"untried" | "impossible" | "unproven" | "aside" | "partly" | "found"} outcome
 * @property {Scene[]} scenes The first is the answer, and any others give its reason at length.
 * @property {Mark[]} doubted
 */
/** @typedef {Answer & {tries: string[]}} ReadyAnswer Each try is all the marks run together. */

/** @type {(id: string, label: string, act?: () => void) => void} Without an act, it is disabled. */
export function setButton(id, label, act) {
  Object.assign(byId(id), { textContent: label, onclick: act ?? null });
  setEnabled(id, Boolean(act));
}

export class ExerciseScreen {
  /** @type {Scene[]} */
  #told = [];
  #isDoubting = false;
  #lines;
  #onMarked;
  /** These are the marks as they were when the last move ended. */
  #settled;

  /**
   * @param {Game} game
   * @param {{task: string, lines?: Line[], colors?: Record<string, string>}} exercise
   * @param {() => void} onMarked Is called after each move that changes the marks.
   * @param {AbortSignal} signal Ends the exercise.
   */
  constructor(game, { task, lines = [], colors = {} }, onMarked, signal) {
    const { puzzle } = game;
    this.game = game;
    this.#lines = lines;
    this.#onMarked = onMarked;
    this.#settled = game.marks.join("");
    byId("task").textContent = task;
    byId("exercise").classList.toggle("lone-row", puzzle.rows.length === 1);
    byId("exercise").classList.toggle("lone-column", puzzle.columns.length === 1);
    for (const id of ["words", "figure"]) byId(id).replaceChildren();
    byId("reply").dataset.outcome = "";
    this.tools = new Tools(puzzle);
    this.board = new Board(byId("frame"), puzzle, { playing: true });
    this.board.table.setAttribute("aria-describedby", "task");
    this.board.tagLines("hinted", lines);
    this.player = new Player(this.board, byId("words"), "hinted", byId("figure"));
    this.player.colors = colors;
    takeStrokes(
      this.board,
      game,
      () => this.tools.mark,
      () => this.refresh(),
    );
    returnFocusTo(this.board, signal);
    this.#showMarks();
    byId("clear").onclick = () => this.#move(() => game.restart());
    addEventListener("resize", () => this.board.view.fit(), { signal });
    addEventListener("keydown", (event) => this.#pressed(event), { signal });
  }

  /** Shows the game's marks, after anything that may have changed them. */
  refresh() {
    this.#showMarks();
    const marks = this.game.marks.join("");
    if (this.game.drawing || marks === this.#settled) return;
    this.#settled = marks;
    // The words stay to be read, but what was drawn on the board was about other marks.
    if (this.#told.at(-1)?.cells) this.player.tell(this.#told, this.game.marks);
    else this.#wipeBoard();
    if (this.#isDoubting) byId("reply").dataset.outcome = "past";
    this.#onMarked();
  }

  /**
   * Shows the last of these scenes, under the words of those before it.
   * @type {(scenes: Scene[], outcome?: string) => void}
   */
  tell(scenes, outcome = "told") {
    const reply = byId("reply");
    this.#told = scenes;
    this.#isDoubting = false;
    reply.dataset.outcome = outcome;
    this.player.tell(scenes, this.game.marks);
    // The lines through the cursor would compete with those that the words speak of.
    this.board.tagLines("current", []);
    // A figure lies above its words, and without one the newest words are the last.
    reply.scrollTop = byId("figure").firstChild || scenes.length === 1 ? 0 : reply.scrollHeight;
  }

  /** @param {Answer} answer */
  answer({ outcome, scenes, doubted }) {
    // The same answer to a new try is said afresh, so that a screen reader does not stay silent.
    this.player.clear();
    this.tell([{ lines: this.#lines, ...scenes[0] }], outcome);
    this.#isDoubting = outcome !== "found";
    if (!doubted.length) return;
    const tone = outcome === "impossible" ? "wrong" : "doubt";
    this.board.outline(placesOf(this.game.puzzle, doubted), tone);
  }

  /** Finds the answer to the marks as they stand, among those that Python has made beforehand. */
  readyAnswer(/** @type {ReadyAnswer[]} */ answers) {
    return answers.find(({ tries }) => tries.includes(this.game.marks.join("")));
  }

  /** Takes the words away, and all that was drawn with them. */
  hush() {
    this.#told = [];
    this.player.clear();
    this.#wipeBoard();
    byId("reply").dataset.outcome = "";
  }

  #wipeBoard() {
    const { board } = this;
    board.sketch(new Map());
    board.outline([]);
    board.tagLines("wrong", []);
  }

  #showMarks() {
    const { board, game } = this;
    board.show(game.marks);
    if (!game.drawing) board.dim(game.finishedLines());
  }

  /** @param {() => void} move */
  #move(move) {
    if (this.game.won) return;
    move();
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const { game, tools } = this;
    const key = event.key.toLowerCase();
    const undo = () => this.#move(() => game.undo());
    /** @type {Record<string, () => void>} */
    const plain = {
      u: undo,
      h: () => byId("show").click(),
      n: () => byId("check").click(),
      m: () => tools.toggle(),
      c: () => tools.pick(),
      ...Object.fromEntries(tools.colors.map((_, i) => [i + 1, () => tools.pick(i)])),
    };
    const action = event.ctrlKey || event.metaKey ? { z: undo }[key] : plain[key];
    if (!action || event.altKey || event.repeat || game.drawing || byId("exercise").hidden) return;
    event.preventDefault();
    action();
  }
}
