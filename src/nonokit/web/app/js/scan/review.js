// One scan as the visitor checks it: the overlay, the doubts' cards, and the verdict as it stands.

import { byId, capitalised, plural } from "../dom.js";
import { ask } from "../engine.js";
import { clueText, sizeText, sumOf } from "../puzzle.js";
import { cardFor } from "./cards.js";
import { clueAt, drawScan, isLine } from "./overlay.js";

/** @import {Line} from "../puzzle.js" */
/** @import {Doubt, Strip, Picture, Scan} from "./overlay.js" */

const PATIENCE_MS = 2000;

/** @type {(kind: string, headline: string, reason: string) => void} */
export function say(kind, headline, reason) {
  Object.assign(byId("scan-verdict"), { hidden: false, className: `verdict ${kind}` });
  byId("scan-headline").textContent = headline;
  byId("scan-reason").textContent = reason;
}

export class Review {
  /** @type {Map<Strip, HTMLElement>} */
  #cards = new Map();
  /** @type {Set<Strip>} */
  #checked = new Set();
  #solving = new AbortController();

  /**
   * @param {Element} svg
   * @param {Picture} picture
   * @param {Scan} scan Its puzzle takes the visitor's corrections.
   */
  constructor(svg, picture, scan) {
    this.svg = svg;
    this.picture = picture;
    this.scan = scan;
    for (const doubt of [...scan.doubts, ...scan.corrections]) {
      const strip = scan.lines.find(isLine(doubt));
      if (strip && !this.#cards.has(strip)) this.#addCard(strip, doubt);
    }
  }

  show() {
    byId("scan-doubts").replaceChildren(...this.#cards.values());
    byId("scan-play").textContent = this.scan.puzzle.saved ? "Play on from here" : "Play";
    this.#refresh();
  }

  hide() {
    this.#solving.abort();
  }

  /** @type {(strip: Strip, doubt: Doubt) => HTMLElement} */
  #addCard(strip, doubt) {
    const card = cardFor(this.picture, this.scan, strip, doubt, (clue) => {
      this.scan.puzzle[`${strip.axis}s`][strip.line] = clue;
      this.#checked.add(strip);
      this.#refresh();
    });
    card.classList.toggle("checked", !this.scan.doubts.some(isLine(strip)));
    this.#cards.set(strip, card);
    return card;
  }

  /** Any clue can be corrected, and not only those in doubt. */
  #goTo(/** @type {Strip} */ strip) {
    const clue = clueAt(this.scan.puzzle, strip);
    const text = capitalised(`${strip.axis} ${strip.line + 1} was read as ${clueText(clue)}.`);
    const card =
      this.#cards.get(strip) ?? this.#addCard(strip, { ...strip, clue, readings: [], text });
    if (!card.isConnected) byId("scan-doubts").prepend(card);
    card.scrollIntoView({ block: "nearest" });
    card.querySelector("button")?.focus({ preventScroll: true });
  }

  async #refresh() {
    const { doubts, corrections, puzzle } = this.scan;
    const open = doubts.filter((doubt) => ![...this.#checked].some(isLine(doubt)));
    const stateOf = (/** @type {Line} */ line) => {
      if (open.some(isLine(line))) return "doubted";
      return corrections.some(isLine(line)) ? "corrected" : "";
    };
    drawScan(this.svg, this.picture, this.scan, stateOf, (strip) => this.#goTo(strip));
    const size = `A ${sizeText(puzzle)} puzzle`;
    let headline = "Sure of every clue";
    if (open.length) headline = `Check ${plural(open.length, "clue")}`;
    else if (doubts.length || this.#checked.size) headline = "Checked";
    say(open.length ? "doubtful" : "", headline, `${size}.`);
    this.#solving.abort();
    this.#solving = new AbortController();
    const { signal } = this.#solving;
    const report = await ask("verdict", puzzle, signal)(PATIENCE_MS).catch(() => null);
    if (signal.aborted || !report?.done) return;
    const { verdict } = report.value;
    const advice = open.length ? "Tap the right reading of each." : "Tap any clue to change it.";
    if (verdict !== "none") {
      const solutions = verdict === "unique" ? "one solution" : "several solutions";
      return say(
        open.length ? "doubtful" : "good",
        headline,
        `${size} with ${solutions}. ${advice}`,
      );
    }
    const [rows, columns] = [puzzle.rows, puzzle.columns].map(sumOf);
    const sums =
      rows === columns ? "" : ` The rows add up to ${rows}, and the columns to ${columns}.`;
    say(
      "bad",
      open.length ? headline : "No solution",
      `${size} that cannot be solved as it stands.${sums} ${advice}`,
    );
  }
}
