// The Hint button. Each press gives away a little more.

import { byId, make, messageOf, ruleLink } from "../dom.js";
import { gridOf, marksOfStep, placesOf, UNKNOWN } from "../puzzle.js";
import { call, isReady } from "../python.js";

/** @import {Board} from "../board.js" */
/** @import {Step} from "../puzzle.js" */
/** @import {Game} from "./game.js" */
/**
 * @typedef {object} Hint
 * @property {"mistake" | "step" | "solved" | "stuck"} kind
 * @property {[number, number, string][]} cells
 * @property {[number, number, string][]} [conflict] Marks that no solution has together.
 * @property {boolean} complete False if there was no time to check the marks.
 * @property {string} text
 * @property {string[]} stages
 * @property {Step} [step]
 */
/** @typedef {{label: string, act: () => void}} Stage The button's label, and what it then does. */

export class Hints {
  /** @type {Stage[]} */
  #ahead = [];
  /** @type {AbortController | null} */
  #asking = null;

  /**
   * @param {Board} board
   * @param {Game} game
   * @param {() => void} changed
   */
  constructor(board, game, changed) {
    this.board = board;
    this.game = game;
    this.changed = changed;
  }

  /** Forgets the hint, which was about other marks. */
  clear() {
    this.#asking?.abort();
    this.#asking = null;
    this.#offer([]);
    byId("advice").replaceChildren();
    this.board.tagLines("hinted", []);
    this.board.outline([]);
  }

  async press() {
    if (this.#asking) return;
    if (!this.#ahead.length) await this.#ask();
    const [stage, ...rest] = this.#ahead;
    this.#offer(rest);
    stage?.act();
  }

  async #ask() {
    this.clear();
    const { signal } = (this.#asking = new AbortController());
    const { puzzle, marks } = this.game;
    const advice = byId("advice");
    say(isReady() ? "Checking your marks…" : "Loading the solver…");
    try {
      const fields = { puzzle, marks: gridOf(marks, puzzle.columns.length) };
      this.#ahead = this.#stagesOf(await call("hint", fields, { signal }));
      advice.replaceChildren();
    } catch (error) {
      if (signal.aborted) return;
      advice.replaceChildren(make("p", {}, messageOf(error)));
    }
    this.#asking = null;
  }

  /** @param {Stage[]} stages */
  #offer(stages) {
    this.#ahead = stages;
    byId("hint").textContent = stages[0]?.label ?? "Hint";
  }

  /** @type {(hint: Hint) => Stage[]} */
  #stagesOf({ kind, cells, conflict, complete, text, stages, step }) {
    const { board, game } = this;
    const places = placesOf(game.puzzle, conflict ?? cells);
    const point = (/** @type {"step" | "wrong"} */ tone, /** @type {string} */ words) => {
      say(words);
      board.outline(places, tone);
      if (places.length) board.reveal(places[0]);
    };
    const mark = (/** @type {Map<number, string>} */ changes) => {
      game.set(changes);
      this.changed();
    };
    if (kind === "mistake" && cells.length) {
      return [
        { label: "Hint", act: () => point("wrong", text) },
        { label: "Rub out", act: () => mark(new Map(places.map((place) => [place, UNKNOWN]))) },
      ];
    }
    if (!step) return [{ label: "Hint", act: () => point(conflict ? "wrong" : "step", text) }];
    const showLine = () => {
      say(complete ? `No mistakes so far. ${stages[0]}` : stages[0]);
      board.tagLines("hinted", [step]);
    };
    return [
      { label: "Hint", act: showLine },
      { label: "Why?", act: () => say(stages[1], " ", ruleLink(step.technique)) },
      { label: "Which cells?", act: () => point("step", stages[2]) },
      { label: "Mark them", act: () => mark(marksOfStep(game.puzzle, step)) },
    ];
  }
}

/** @param {(Node | string)[]} words */
function say(...words) {
  byId("advice").append(make("p", {}, ...words));
}
