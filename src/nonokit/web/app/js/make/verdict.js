// The verdict on whatever the board shows, and the cells that logic cannot decide.

import { OPEN, VARIES } from "../../engine/fairness.js";
import { LEVELS, LOOKAHEAD } from "../../engine/constants.js";
import { button, byId, make, messageOf, plural } from "../dom.js";
import { askFairness } from "../engine.js";
import { minutesNote, minutesText } from "../minutes.js";
import { indistinctPairs, likenessOf } from "./colors.js";
import { isBlank, puzzleOf } from "./drawing.js";
import { SolveOrder } from "./solve-order.js";

/** @import {Fairness} from "../../engine/fairness.js" */
/** @import {Pair} from "./colors.js" */
/** @import {Drawing} from "./drawing.js" */
/** @import {DrawingBoard} from "./drawing-board.js" */
/** @typedef {Record<typeof KINDS[number], number[]>} Undecided */

const KINDS = /** @type {const} */ (["ambiguous", "deeper", "unsettled"]);
const FIRST_MS = 8;
const STALE_MS = 100;
const REPORT_MS = 250;
/** A phone's battery should not go on a picture that the next stroke will change. */
const PATIENCE_MS = 15_000;

export class LiveVerdict {
  /**
   * This is what is known so far about the drawing that is shown.
   * @type {Fairness | undefined}
   */
  fairness;
  /** @type {Drawing | undefined} */
  drawing;
  /**
   * These are its colours that a player cannot tell apart, once that is known.
   * @type {Pair[] | undefined}
   */
  alike;
  /** This says why the colours could not be compared. */
  #colorFault = "";
  #fixColors = button("Fix…", () => byId("colors").click());
  #aim = 0;
  #isPreview = false;
  /** @type {"working" | "paused" | "done"} */
  #state = "done";
  #asking = new AbortController();

  /**
   * @param {DrawingBoard} drawingBoard
   * @param {() => void} changed
   */
  constructor(drawingBoard, changed) {
    this.drawingBoard = drawingBoard;
    this.changed = changed;
    this.order = new SolveOrder(drawingBoard);
    drawingBoard.about = (place) => this.#about(place);
    Object.assign(this.#fixColors, {
      id: "fix-colors",
      ariaLabel: "Fix the colours",
      hidden: true,
    });
    byId("fairness").append(this.#fixColors);
    byId("views").onchange = () => this.#show();
    const tracing = byId("tracing", HTMLInputElement);
    tracing.oninput = () => drawingBoard.fadeUnderlay(tracing.value);
    drawingBoard.fadeUnderlay(tracing.value);
  }

  /** @type {(drawing: Drawing, aim: string, isPreview: boolean) => void} */
  watch(drawing, aim, isPreview) {
    const old = this.drawing;
    this.drawing = drawing;
    this.#aim = LEVELS.indexOf(aim);
    this.#isPreview = isPreview;
    byId("tracing-choice").hidden = !drawing.underlay;
    if (drawing.grid !== old?.grid || drawing.palette !== old.palette) this.#compareColors(drawing);
    const keepsClues = drawing.grid === old?.grid && drawing.blots === old.blots;
    if (keepsClues && drawing.given === old.given) return this.#show();
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.fairness = undefined;
    this.#state = isBlank(drawing) ? "done" : "working";
    if (this.#state === "done") return this.#show();
    // The last answer stays for the moment that the next one takes, so that nothing flickers.
    byId("fairness").ariaBusy = "true";
    setTimeout(() => {
      if (!signal.aborted && !this.fairness) this.#show(true);
    }, STALE_MS);
    const job = askFairness(puzzleOf(drawing), drawing.grid, signal);
    const follow = async () => {
      this.#state = "working";
      const end = performance.now() + PATIENCE_MS;
      for (let ms = FIRST_MS; this.#state === "working"; ms = REPORT_MS) {
        const { done, value } = await job(ms);
        signal.throwIfAborted();
        if (done) this.#state = "done";
        else this.#state = performance.now() > end ? "paused" : "working";
        // There is nothing to show until line logic has ended.
        if (!value.depths) continue;
        this.fairness = value;
        this.#show();
      }
    };
    const fail = (/** @type {unknown} */ error) => {
      if (signal.aborted) return;
      this.#asking.abort();
      this.#state = "done";
      this.#show();
      this.#say("", "No verdict", messageOf(error));
    };
    const run = () => follow().catch(fail);
    byId("further").onclick = run;
    run();
  }

  /** @param {Drawing} drawing */
  async #compareColors(drawing) {
    this.alike = undefined;
    this.#colorFault = "";
    let fault = "";
    const alike = await indistinctPairs(drawing).catch((error) => {
      fault = messageOf(error);
      return undefined;
    });
    if (drawing.grid !== this.drawing?.grid || drawing.palette !== this.drawing.palette) return;
    this.alike = alike;
    this.#colorFault = fault;
    this.#show();
  }

  /** Says whether the drawing is known to be ambiguous, or harder than the grade aimed at. */
  get hasUnfairClues() {
    const isBeyond = (/** @type {number} */ depth) =>
      depth > this.#aim && (this.#aim < LOOKAHEAD || depth === VARIES || this.#state === "done");
    return Boolean(this.fairness?.depths.some(isBeyond));
  }

  get hasFairClues() {
    return Boolean(this.fairness?.grade) && !this.hasUnfairClues;
  }

  get isFair() {
    return this.hasFairClues && this.alike?.length === 0;
  }

  /** @type {(place: number) => keyof Undecided | undefined} */
  #kindOf(place) {
    const depth = this.fairness?.depths[place] ?? 0;
    if (depth <= this.#aim) return undefined;
    if (depth === VARIES) return "ambiguous";
    return depth === OPEN ? "unsettled" : "deeper";
  }

  /** @param {number} place */
  #about(place) {
    const kind = this.#kindOf(place);
    const time = this.fairness?.times[place];
    return kind ?? (time ? `solved in round ${time}` : "");
  }

  #show(isOverdue = false) {
    const { drawingBoard, fairness, drawing } = this;
    if (!drawing || (!fairness && this.#state !== "done" && !isOverdue)) return;
    const view = /** @type {HTMLInputElement} */ (byId("views").querySelector(":checked")).value;
    /** @type {Undecided} */
    const cells = { ambiguous: [], deeper: [], unsettled: [] };
    for (const place of fairness?.depths.keys() ?? []) {
      const kind = this.#kindOf(place);
      if (kind) cells[kind].push(place);
    }
    for (const kind of KINDS) drawingBoard.mark(kind, view === "picture" ? [] : cells[kind]);
    byId("key").hidden = view !== "undecided";
    byId("further").hidden = this.#state !== "paused";
    this.order.show(drawing, view === "order" ? fairness : undefined);
    drawingBoard.describe();
    this.#fixColors.hidden = !fairness || !this.alike?.length;
    if (fairness) this.#judge(drawing, fairness, cells);
    else if (isOverdue) this.#say("", "Checking…");
    else this.#say("", "Draw a picture", "Its verdict and grade appear here after every stroke.");
    this.changed();
  }

  /** @type {(drawing: Drawing, fairness: Fairness, cells: Undecided) => void} */
  #judge(drawing, { verdict, grade, minutes }, cells) {
    const counts = KINDS.filter((kind) => cells[kind].length).map((kind) => {
      const sign = make("i", { className: `sign ${kind}` });
      const words = kind === "deeper" ? `beyond ${LEVELS[this.#aim]}` : kind;
      return make("span", {}, sign, `${plural(cells[kind].length, "cell")} ${words}`);
    });
    const facts = [];
    if (grade && minutes) {
      const words = `Grade ${grade} · ${minutesText(minutes, grade)}`;
      facts.push(make("span", { className: "difficulty", title: minutesNote([grade]) }, words));
    } else if (grade) facts.push(make("span", { className: "difficulty" }, `Grade ${grade}`));
    const [pair, ...others] = this.alike ?? [];
    const more = others.length
      ? [make("span", {}, `and ${plural(others.length, "more pair")}`)]
      : [];
    if (this.isFair) this.#say("fair", "Fair: one solution", ...facts);
    else if (pair) {
      const headline = verdict === "multiple" ? "Several solutions" : "Colours too alike";
      // The card has room for one more line.
      const rest = [...counts, ...more].slice(0, 1);
      this.#say("ambiguous", headline, likenessOf(drawing, pair), ...rest);
    } else if (verdict === "multiple") this.#say("ambiguous", "Several solutions", ...counts);
    else if (this.#colorFault && this.hasFairClues) {
      this.#say("", "One solution; colours not checked", this.#colorFault);
    } else if (this.hasFairClues) this.#say("", "One solution; checking colours…", ...facts);
    else if (verdict && this.hasUnfairClues) {
      this.#say("deep", "One solution, but too hard", ...facts, ...counts);
    } else {
      const searching = this.#state === "working" ? "; searching…" : "";
      this.#say("", (verdict ? "One solution" : "Line logic stalls") + searching, ...counts);
    }
  }

  /** @type {(tone: string, headline: string, ...parts: (Node | string)[]) => void} */
  #say(tone, headline, ...parts) {
    const card = byId("fairness");
    card.dataset.tone = tone;
    card.ariaBusy = String(this.#state === "working" || !(this.alike || this.#colorFault));
    byId("headline").textContent = `${this.#isPreview ? "Preview · " : ""}${headline}`;
    byId("reason").replaceChildren(...parts);
  }
}
