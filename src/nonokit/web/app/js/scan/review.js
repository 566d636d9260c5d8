// One puzzle as the visitor checks it: the overlay, the cards, and the verdict as it stands.

import { ARROWS, byId } from "../dom.js";
import { verdictWithin } from "../engine.js";
import { sizeText } from "../puzzle.js";
import { cellCard, doubtCard, edgeEditor, lineCard, marksCards, paletteEditor } from "./cards.js";
import { drawn } from "./controls.js";
import { distance, toScreen, transformed } from "./drawing.js";
import { cellsOf, drawReview } from "./overlay.js";
import { updateChildren } from "./updating.js";

/** @import {Edit, Picture, Review} from "./fields.js" */

const PATIENCE_MS = 2000;

/** @type {(kind: string, headline: string, ...reason: (Node | string)[]) => void} */
export function say(kind, headline, ...reason) {
  Object.assign(byId("scan-verdict"), { hidden: false, className: `verdict ${kind}` });
  byId("scan-headline").textContent = headline;
  byId("scan-reason").replaceChildren(...reason);
}

export class ReviewPanel {
  /** @type {{id: string, text: string, fault: string} | undefined} A typed clue that was refused. */
  mistyped;
  /** The ID of the line or the cell that was last tapped. */
  #chosen = "";
  /** @type {Map<string, number>} What is picked on each card, such as a block to paint. */
  #picks = new Map();
  #solving = new AbortController();

  /**
   * @param {SVGSVGElement} svg
   * @param {Picture} picture
   * @param {Review} review
   * @param {(edit: Edit) => void} edit Its outcome comes back through `show`.
   */
  constructor(svg, picture, review, edit) {
    this.svg = svg;
    this.picture = picture;
    this.review = review;
    this.edit = edit;
    svg.tabIndex = 0;
    svg.onclick = (event) => this.#tapped(event);
    svg.onkeydown = (event) => this.#pressed(event);
  }

  /** @type {(review: Review, news: string) => void} */
  show(review, news) {
    if (review !== this.review) this.mistyped = undefined;
    this.review = review;
    this.draw();
    this.#tellVerdict(news);
  }

  hide() {
    this.hush();
    this.svg.onclick = this.svg.onkeydown = null;
    this.svg.removeAttribute("tabindex");
    byId("scan-doubts").replaceChildren();
  }

  /** Keeps a verdict that is still to come from replacing another message. */
  hush() {
    this.#solving.abort();
  }

  showMistyped() {
    const input = byId("scan-doubts").querySelector("[aria-invalid=true]");
    if (input instanceof HTMLElement) input.focus();
  }

  picked(/** @type {string} */ key) {
    return this.#picks.get(key) ?? 0;
  }

  /** @type {(key: string, place: number) => void} */
  pick(key, place) {
    this.#picks.set(key, place);
    this.draw();
  }

  draw() {
    const { review } = this;
    drawReview(this.svg, this.picture, review, this.#chosen);
    const cards = [...review.cards.map((doubt) => doubtCard(this, doubt)), ...marksCards(this)];
    // Anything can be corrected, and not only what is in doubt.
    if (!cards.some((card) => card.dataset.key === this.#chosen)) {
      const isChosen = (/** @type {{id: unknown}} */ { id }) => `${id}` === this.#chosen;
      const line = review.lines.find(isChosen);
      const cell = cellsOf(review).find(isChosen);
      if (line) cards.unshift(lineCard(this, line));
      if (cell) cards.unshift(cellCard(this, cell));
    }
    updateChildren(byId("scan-doubts"), cards);
    updateChildren(byId("scan-palette"), paletteEditor(this));
    updateChildren(byId("scan-edges"), edgeEditor(this));
    byId("scan-play").textContent = review.puzzle.saved ? "Play on from here" : "Play";
  }

  #choose(/** @type {unknown} */ id) {
    // A refused clue goes with its card, which the next one replaces.
    if (this.mistyped?.id === this.#chosen) this.mistyped = undefined;
    this.#chosen = `${id}`;
    this.draw();
    this.#chosenCard()?.scrollIntoView({ block: "nearest" });
  }

  #chosenCard() {
    return byId("scan-doubts").querySelector(`[data-key="${this.#chosen}"]`);
  }

  #tapped(/** @type {MouseEvent} */ { target, clientX, clientY }) {
    if (!(target instanceof SVGElement)) return;
    if (target.dataset.id) this.#choose(target.dataset.id);
    if (!target.classList.contains("cells")) return;
    const point = transformed([clientX, clientY], toScreen(this.svg).inverse());
    const nearest = cellsOf(this.review).reduce((best, cell) =>
      distance(cell.middle, point) < distance(best.middle, point) ? cell : best,
    );
    this.#choose(nearest.id);
  }

  /** The arrows go through the cells and the clues beside them, and Enter goes to the card. */
  #pressed(/** @type {KeyboardEvent} */ event) {
    if (event.key === "Enter") {
      event.preventDefault();
      const control = this.#chosenCard()?.querySelector("button, input");
      if (control instanceof HTMLElement) control.focus();
    }
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const { lines, cells } = this.review;
    const table = [
      [undefined, ...lines.slice(cells.length)],
      ...cells.map((row, number) => [lines[number], ...row]),
    ].map((row) => row.map((one) => one && `${one.id}`));
    const row = table.findIndex((ids) => ids.includes(this.#chosen));
    const [across, down] = ARROWS[event.key];
    const next =
      row < 0 ? table[1][1] : table[row + down]?.[table[row].indexOf(this.#chosen) + across];
    if (!next) return;
    this.#choose(next);
    this.svg.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async #tellVerdict(/** @type {string} */ news) {
    const { puzzle, headline, isOpen, imbalance } = this.review;
    const size = `${news} A ${sizeText(puzzle)} puzzle`.trim();
    say(isOpen ? "doubtful" : "", headline, `${size}.`);
    this.hush();
    this.#solving = new AbortController();
    const { signal } = this.#solving;
    const report = await verdictWithin(PATIENCE_MS, puzzle, signal).catch(() => null);
    if (signal.aborted || !report?.done) return;
    const { verdict } = report.value;
    if (verdict === "none") {
      const words = drawn(this.review, [
        `${size} that cannot be solved as it stands. `,
        ...imbalance,
      ]);
      say("bad", isOpen ? headline : "No solution", ...words);
    } else {
      const solutions = verdict === "unique" ? "one solution" : "several solutions";
      say(isOpen ? "doubtful" : "good", headline, `${size} with ${solutions}.`);
    }
  }
}
