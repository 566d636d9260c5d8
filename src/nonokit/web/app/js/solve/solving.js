// One solve on the page. The core gives the verdict and the grade at once, and Python follows with
// the typos and the steps.

import { phraseOf } from "../../engine/variants.js";
import { button, byId, make, messageOf, ruleLink } from "../dom.js";
import { ask } from "../engine.js";
import { marksOf, variantOf } from "../puzzle.js";
import { call } from "../python.js";
import { replay } from "../replay/steps.js";
import {
  addToReason,
  announce,
  drawResult,
  hideAnswer,
  showCause,
  showDifficulty,
  showSoFar,
  showVerdict,
  withGoalFirst,
} from "./answer.js";
import { showBlots } from "./blots.js";
import { likeliest, showTypos } from "./typos.js";

/** @import {Report} from "../../engine/runner.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Line, Puzzle} from "../puzzle.js" */
/** @import {Result, SoFar} from "./answer.js" */
/** @import {Mending} from "./typos.js" */
/** @typedef {"grade" | "cause" | "typos" | "steps"} Extra */

const REPORT_MS = 150;
const FIRST_PAUSE_MS = 3000;
const NOT_THE_TYPO = "The mistake may be in another line than the one where the steps end.";
/**
 * These are found after each verdict, in this order.
 * @type {Record<Result["verdict"], Extra[]>}
 */
const EXTRAS = {
  unique: ["grade", "steps"],
  multiple: ["steps", "typos"],
  none: ["cause", "typos", "steps"],
};

export class Solving {
  /** @type {Result | null} */
  #result = null;
  /** @type {SoFar | null} */
  #soFar = null;
  /** @type {Extra[]} */
  #toCome = [];
  /**
   * If Stop interrupts the wait for a report, the report is kept for when the search goes on.
   * @type {Promise<Report> | null}
   */
  #report = null;
  /** This is what is certain about why no grid fits. */
  #cause = { text: "", blamesGivens: false };
  /**
   * Once there is a replay, the board is the replay's, and this takes it to its end.
   * @type {(() => void) | null}
   */
  #endReplay = null;
  #life = new AbortController();
  #stopper = new AbortController();
  #search;

  /**
   * @param {Board} board
   * @param {string[] | undefined} goal The solution to show first, if there are several.
   * @param {{blame: (line: Line) => void, apply: (puzzle: Puzzle) => void,
   *   zoomIn: () => void, solutionChanged: () => void}} page
   */
  constructor(board, goal, page) {
    this.board = board;
    this.goal = goal;
    this.page = page;
    this.#search = ask("verdict", board.puzzle, this.#life.signal);
  }

  /** Gives the solution that the page shows, which matters when a puzzle has two. */
  get solution() {
    return this.#result ? this.#result.solutions[this.#result.shown] : this.#soFar?.solutions[0];
  }

  /** Works until all is known, Stop is pressed, or the search has had its time. */
  async run(patience = FIRST_PAUSE_MS) {
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    if (!this.#result) hideAnswer();
    byId("halted").hidden = true;
    byId("stop").onclick = () => {
      this.#stop();
      if (this.#result) this.#halt(`Stopped before finding the ${this.#toCome[0]}.`, "Go on");
      else this.#pause("Stopped");
    };
    try {
      if (!this.#result) await this.#findVerdict(patience, signal);
      if (!this.#result) this.#pause("This one needs a longer search");
      while (this.#result && this.#toCome.length) {
        await this.#find(this.#toCome[0], this.#result, signal);
        this.#toCome.shift();
      }
    } catch (error) {
      if (signal.aborted) return;
      const failure = `Could not find the ${this.#toCome[0]}. ${messageOf(error)}`;
      if (this.#result) this.#halt(failure, "Try again");
      else announce("bad", "The solver could not finish", messageOf(error));
    }
    byId("working").hidden = true;
  }

  abandon() {
    this.#stop();
    this.#life.abort();
  }

  #stop() {
    this.#stopper.abort();
    byId("working").hidden = true;
  }

  /** @param {string} headline */
  #pause(headline) {
    showSoFar(this.board, this.#soFar, headline, () => this.run(Infinity));
  }

  /** @type {(message: string, label: string) => void} */
  #halt(message, label) {
    const again = button(label, () => this.run());
    byId("halted").replaceChildren(make("span", {}, message), again);
    byId("halted").hidden = false;
  }

  /** @param {string} doing */
  #say(doing) {
    byId("doing").textContent = doing;
    byId("working").hidden = false;
  }

  /** @type {(patience: number, signal: AbortSignal) => Promise<void>} */
  async #findVerdict(patience, signal) {
    const started = performance.now();
    for (let spent = 0; spent < patience; spent = performance.now() - started) {
      this.#say(this.#soFar ? `Searching, ${Math.round(spent / 1000)} s…` : "Solving…");
      this.#report ??= this.#search(REPORT_MS);
      const { done, value } = await this.#report;
      signal.throwIfAborted();
      this.#report = null;
      if (done) return this.#showVerdict({ ...value, shown: 0 });
      this.#soFar = value;
      this.board.show(marksOf(value.certain));
      this.page.solutionChanged();
    }
  }

  /** @param {Result} found */
  #showVerdict(found) {
    const result = this.goal ? withGoalFirst(found, this.goal) : found;
    this.#result = result;
    this.#toCome = [...EXTRAS[result.verdict]];
    showVerdict(this.board, result, () => this.#showOther(result));
    if (result.verdict === "unique") showBlots(this.board.puzzle, result.solutions[0]);
    this.page.solutionChanged();
  }

  /** @param {Result} result */
  #showOther(result) {
    result.shown = 1 - result.shown;
    if (this.#endReplay) this.#endReplay();
    else drawResult(this.board, result);
    this.page.solutionChanged();
  }

  /** @type {(extra: Extra, result: Result, signal: AbortSignal) => Promise<void>} */
  async #find(extra, result, signal) {
    const { puzzle } = this.board;
    const variant = variantOf(puzzle);
    this.#say(`Finding the ${extra}…`);
    if (extra === "grade") showDifficulty((await ask("grade", puzzle, signal)()).value);
    else if (extra === "cause") {
      this.#cause = await call("cause", { puzzle }, { signal });
      showCause(this.#cause.text);
    } else if (extra === "typos" && variant) {
      addToReason(`Typo finding does not apply to ${phraseOf(variant)}.`);
    } else if (extra === "typos") {
      this.#showTypos(await call("diagnose", { puzzle }, { signal }), result);
    } else this.#showSteps(await call("explain", { puzzle }, { signal }), result);
  }

  /** @type {(mendings: Mending[], result: Result) => void} */
  #showTypos(mendings, result) {
    // Clues that have one solution without the given cells show no sign of a typo.
    const isMistyped = result.verdict === "none" && !this.#cause.blamesGivens;
    showTypos(mendings, isMistyped, this.page.apply);
    if (!isMistyped) return;
    showCause(likeliest(mendings), this.#cause.text);
    result.suspects = mendings[0]?.lines;
    for (const line of result.suspects ?? []) this.page.blame(line);
    drawResult(this.board, result);
  }

  /** @type {(explanation: any, result: Result) => void} */
  #showSteps(explanation, result) {
    // Explaining has a time limit and the search had none, so it may not have reached the verdict.
    if (explanation.verdict !== result.verdict) explanation.text = "The steps go only this far.";
    else if (result.verdict === "none") explanation.text += ` ${NOT_THE_TYPO}`;
    if (!explanation.steps.length) return;
    const showAnswer = () => drawResult(this.board, result);
    const { puzzle } = this.board;
    const { signal } = this.#life;
    const figuresOf = (/** @type {number} */ step) =>
      call("figures", { puzzle, step, text: explanation.steps[step].text }, { signal });
    const host = { name: ruleLink, figuresOf, showAnswer, stepping: this.page.zoomIn };
    const go = replay(this.board, explanation, host);
    this.#endReplay = () => go(Infinity);
    this.#endReplay();
  }
}
