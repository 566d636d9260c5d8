// The Hint button. Each press gives away a little more.

import { button, byId, make, messageOf, plural, ruleLink } from "../dom.js";
import { moveFor } from "../engine.js";
import { gridOf, placesOf, UNKNOWN } from "../puzzle.js";
import { call, isReady } from "../python.js";
import { Player } from "../replay/player.js";

/** @import {Move} from "../../engine/nonokit.mjs" */
/** @import {Board} from "../board/board.js" */
/** @import {Mark, Step} from "../puzzle.js" */
/** @import {Scene} from "../replay/player.js" */
/** @import {Game} from "./game.js" */
/**
 * @typedef {object} Hint
 * @property {"mistake" | "step" | "solved" | "stuck"} kind
 * @property {Mark[]} cells
 * @property {Mark[]} [conflict] Marks that no solution has together.
 * @property {Mark[]} [understood] The obvious crosses.
 * @property {boolean} complete False if there was no time to check the marks.
 * @property {string} text
 * @property {Step} [step]
 * @property {Scene[]} scenes For a step: where to look, the reasons, and the conclusion.
 * @property {Record<string, string>} colors
 */
/** @typedef {{label: string, act: () => void}} Stage The button's label, and what it then does. */

const LOADING = "The reasons are still loading…";

export class Hints {
  /** @type {Stage[]} */
  #stages = [];
  #next = 0;
  /** @type {AbortController | null} */
  #asking = null;
  /** @type {Promise<Stage[]> | null} The same hint with its reasons, while they load. */
  #worded = null;
  #waiting = false;

  /**
   * @param {Board} board
   * @param {Game} game
   * @param {() => void} changed
   */
  constructor(board, game, changed) {
    this.board = board;
    this.game = game;
    this.changed = changed;
    this.player = new Player(board, byId("advice"), "hinted");
  }

  /** Forgets the hint, which was about other marks. */
  clear() {
    this.#asking?.abort();
    [this.#asking, this.#worded, this.#waiting] = [null, null, false];
    this.#stages = [];
    this.#goTo(0);
    byId("advice").replaceChildren();
    this.player.wipe();
  }

  async press() {
    if (this.#waiting) return;
    const coming = this.#next < this.#stages.length ? this.#takeWorded() : this.#ask();
    const asking = this.#asking;
    this.#waiting = true;
    const stages = await coming.catch((error) => [
      { label: "Hint", act: () => this.#say(messageOf(error)) },
    ]);
    if (asking !== this.#asking) return;
    [this.#stages, this.#waiting] = [stages, false];
    this.#goTo(this.#next);
  }

  #ask() {
    this.clear();
    const { signal } = (this.#asking = new AbortController());
    this.#say("Checking your marks…");
    // Beside the board, the words may lie below a short screen.
    byId("advice").scrollIntoView({ block: "nearest" });
    return isReady() ? this.#fromPython(signal) : this.#fromCore(signal);
  }

  async #takeWorded() {
    const worded = this.#worded;
    this.#worded = null;
    if (worded) byId("advice").append(make("p", { className: "past" }, LOADING));
    return worded ?? this.#stages;
  }

  get #question() {
    const { puzzle, marks } = this.game;
    const skipping = byId("obvious", HTMLInputElement).checked;
    return { puzzle, marks: gridOf(marks, puzzle.columns.length), skip_obvious: skipping };
  }

  /** @type {(signal: AbortSignal) => Promise<Stage[]>} */
  async #fromPython(signal) {
    return this.#stagesOf(await call("hint", this.#question, { signal }));
  }

  /**
   * Until Python loads, the core says where to look. Python will ask it the same question.
   * @type {(signal: AbortSignal) => Promise<Stage[]>}
   */
  async #fromCore(signal) {
    const { puzzle, marks, skip_obvious } = this.#question;
    const move = await moveFor(puzzle, marks, skip_obvious, signal);
    if (!move.complete || !move.cells.length) {
      this.#say(LOADING);
      return this.#fromPython(signal);
    }
    const stages = this.#stagesOf(wordless(move));
    if (!move.axis) return stages;
    // Should Python never come, the cells can still be shown.
    this.#worded = this.#fromPython(signal).catch(() => stages);
    stages[1].label = "Why?";
    return stages;
  }

  /** @param {number} index */
  #goTo(index) {
    const stage = this.#stages[index];
    this.#next = stage ? index + 1 : 0;
    byId("hint").textContent = this.#stages[this.#next]?.label ?? "Hint";
    stage?.act();
  }

  /** @param {string} text */
  #say(text) {
    this.player.show([{ text }], []);
  }

  /** @type {(hint: Hint) => Stage[]} */
  #stagesOf(hint) {
    const { board, game } = this;
    const { kind, cells, conflict, scenes } = hint;
    const places = placesOf(game.puzzle, conflict ?? cells);
    /** @type {(label: string, markAt: (i: number) => string) => Stage} */
    const marking = (label, markAt) => ({
      label,
      act: () => {
        game.set(new Map(places.map((place, i) => [place, markAt(i)])));
        this.changed();
      },
    });
    this.player.colors = hint.colors;
    if (scenes.length) {
      if (hint.complete) scenes[0].text = `No mistakes so far. ${scenes[0].text}`;
      const stages = scenes.map((_, i) => ({
        label: i === scenes.length - 1 ? "Which cells?" : (["Hint", "Why?"][i] ?? "Go on"),
        act: () => this.#play(hint, i),
      }));
      return [...stages, marking("Mark them", (i) => cells[i][2])];
    }
    const point = () => {
      this.#say(hint.text);
      board.outline(places, "wrong");
      if (places.length) board.view.bringIntoView(places, null);
    };
    const rubbing = kind === "mistake" && cells.length ? [marking("Rub out", () => UNKNOWN)] : [];
    return [{ label: "Hint", act: point }, ...rubbing];
  }

  /** @type {(hint: Hint, index: number) => void} */
  #play({ scenes, step, understood = [] }, index) {
    const known = [...this.game.marks];
    placesOf(this.game.puzzle, understood).forEach((place, i) => (known[place] = understood[i][2]));
    const back = button("‹ Back", () => this.#goTo(index - 1), "quiet");
    const about = make("div", { className: "about" }, back, step ? ruleLink(step.technique) : "");
    this.player.show(scenes.slice(0, index + 1), known, ...(index ? [about] : []));
  }
}

/** @type {(move: Move) => Hint} A step or a mistake, with no reasons. */
function wordless({ kind, cells, axis, line = 0 }) {
  const hint = { kind, cells, complete: true, colors: {} };
  if (!axis) {
    const [[row, column], ...others] = cells;
    const text = others.length
      ? `The ${plural(cells.length, "outlined mark")} are wrong.`
      : `The mark at row ${row + 1}, column ${column + 1} is wrong.`;
    return { ...hint, text, scenes: [] };
  }
  const lines = [{ axis, line }];
  const text = "The reasons could not be loaded, but the outlined cells can be marked.";
  const scenes = [
    { text: `Look at ${axis} ${line + 1}.`, lines },
    { text, lines, cells },
  ];
  return { ...hint, text, scenes };
}
