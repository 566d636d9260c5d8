// One solve on the page: the search in slices, and then the grade, the typos and the steps.

import { byId, messageOf, toast } from "../dom.js";
import { call, isReady } from "../python.js";
import { announce, drawResult, hideAnswer, showFixes } from "./answer.js";
import { showGrade, showSoFar, showVerdict } from "./answer.js";
import { replay } from "./replay.js";

/** @import {Board} from "../board.js" */
/** @import {Line, Puzzle} from "../puzzle.js" */
/** @import {Result} from "./answer.js" */

const FIRST_PAUSE_MS = 3000;

export class Solving {
  /** @type {Result | null} */
  result = null;
  #begun = false;
  #stopper = new AbortController();

  /**
   * @param {Board} board
   * @param {{blame: (line: Line) => void, apply: (puzzle: Puzzle) => void}} page
   */
  constructor(board, page) {
    this.board = board;
    this.page = page;
  }

  /** Works until the answer is known, Stop is pressed, or the search has had its time. */
  async run(patience = FIRST_PAUSE_MS) {
    this.#stopper = new AbortController();
    const { signal } = this.#stopper;
    hideAnswer();
    byId("stop").onclick = () => {
      this.abandon();
      if (!this.result?.done) this.#pause("Stopped");
    };
    try {
      const result = await this.#search(patience);
      if (result.done) await this.#elaborate(result);
      else this.#pause("This one needs a longer search");
    } catch (error) {
      if (signal.aborted) return;
      if (this.result?.done) toast(messageOf(error));
      else announce("bad", "The solver could not finish", messageOf(error));
    }
    byId("working").hidden = true;
  }

  abandon() {
    this.#stopper.abort();
    byId("working").hidden = true;
  }

  /** @param {string} headline */
  #pause(headline) {
    showSoFar(this.board, this.result, headline, () => this.run(Infinity));
  }

  /** @type {(doing: string, name: string, fields?: object) => Promise<any>} */
  #ask(doing, name, fields = {}) {
    byId("doing").textContent = doing;
    byId("working").hidden = false;
    return call(name, fields, { signal: this.#stopper.signal });
  }

  /** @type {(patience: number) => Promise<Result>} */
  async #search(patience) {
    if (!this.#begun) {
      const doing = isReady() ? "Solving…" : "Loading the solver…";
      await this.#ask(doing, "begin", { puzzle: this.board.puzzle });
      this.#begun = true;
    }
    const started = performance.now();
    for (let spent = 0; ;) {
      const doing = spent < 1000 ? "Solving…" : `Searching, ${Math.floor(spent / 1000)} s…`;
      /** @type {Result} */
      const result = (this.result = await this.#ask(doing, "work"));
      spent = performance.now() - started;
      if (result.done || spent >= patience) return result;
      drawResult(this.board, result);
    }
  }

  /** @param {Result} result */
  async #elaborate(result) {
    const { board, page } = this;
    const { puzzle } = board;
    showVerdict(board, result);
    if (result.fault) page.blame(result.fault);
    if (result.verdict === "none") {
      showFixes(await this.#ask("Looking for typos…", "diagnose", { puzzle }), page.apply);
    } else if (result.verdict === "unique") {
      showGrade(await this.#ask("Grading…", "grade"));
    }
    const explanation = await this.#ask("Working out the steps…", "explain", { puzzle });
    if (explanation.steps.length) replay(board, explanation, () => drawResult(board, result));
  }
}
