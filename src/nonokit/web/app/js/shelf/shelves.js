// The library's tiles under their headings, a page at a time, and the filters that choose them.

import { LEVELS } from "../../engine/constants.js";
import { button, byId, make, plural, ruleLink } from "../dom.js";
import { minutesNote } from "../minutes.js";
import { hasOwnPuzzles } from "../site.js";
import { gradeName, isBeyondLines } from "./grades.js";
import { passingFilters, solvedPlaces } from "./order.js";
import { solvedIdentities } from "./stored-games.js";
import { pictureTiles } from "./tiles.js";
import { VARIANT_SHELVES } from "./variant-shelves.js";

/** @import {Kind, Library} from "../library.js" */

const CHALLENGES = "Challenges";

/** @type {(kind: Kind) => string} */
function headingOf({ side, grade, variant }) {
  if (variant) return VARIANT_SHELVES[variant].heading;
  return isBeyondLines(grade) ? CHALLENGES : `Up to ${side}×${side}`;
}

/** It lasts as long as the page, so the player comes back from a game to the same tiles. */
export class Shelves {
  /** This is called when the player asks for other tiles. */
  onChoice = async () => {};
  #library;
  #page = 0;
  #drawing = new AbortController();

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    const [size, grade, page] = ["size", "grade", "page"].map((id) => byId(id, HTMLSelectElement));
    const sides = [...new Set(library.kinds.map(({ side }) => side))].sort((a, b) => a - b);
    size.append(...sides.map((side) => new Option(`${side}×${side}`, String(side))));
    const grades = LEVELS.filter((name) => library.kinds.some((kind) => kind.grade === name));
    grade.append(...grades.map((name) => new Option(gradeName(name), name)));
    size.onchange = grade.onchange = () => this.#turnTo(0);
    page.onchange = () => this.#turnTo(page.selectedIndex);
    byId("previous-page").onclick = () => this.#leafBy(-1);
    byId("next-page").onclick = () => this.#leafBy(1);
    const shortcuts = Object.entries(VARIANT_SHELVES)
      .filter(([variant]) => library.kinds.some((kind) => kind.variant === variant))
      .map(([variant, { heading }]) => button(heading, () => this.#goToShelf(variant)));
    byId("shortcuts").append(...shortcuts);
    byId("shortcuts").hidden = !shortcuts.length;
  }

  get #chosen() {
    return passingFilters([...this.#library.kinds.keys()], this.#library);
  }

  /** Makes the page with this place the one to draw, if the filters let it through. */
  openAt(/** @type {number} */ place) {
    const index = this.#chosen.indexOf(place);
    if (index >= 0) this.#page = Math.floor(index / this.#library.pageSize);
  }

  /** Makes the page with a variant's shelf the one to draw. Filters that would hide it are reset. */
  openAtShelf(/** @type {string} */ variant) {
    const { kinds } = this.#library;
    const isOnShelf = (/** @type {number} */ place) => kinds[place].variant === variant;
    if (![...kinds.keys()].some(isOnShelf)) return;
    if (!this.#chosen.some(isOnShelf)) {
      for (const id of ["size", "grade"]) byId(id, HTMLSelectElement).value = "";
    }
    this.openAt(this.#chosen.filter(isOnShelf)[0]);
  }

  /** @param {string} variant */
  async #goToShelf(variant) {
    this.openAtShelf(variant);
    await this.onChoice();
    const link = [...byId("tiles").querySelectorAll("a")].find((a) => a.hash === `#${variant}`);
    link?.focus({ preventScroll: true });
    link?.scrollIntoView();
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    return this.onChoice();
  }

  /** @param {number} step */
  async #leafBy(step) {
    byId("page").focus({ preventScroll: true });
    byId("filters").scrollIntoView();
    await this.#turnTo(this.#page + step);
  }

  /** Each tile is added as soon as its picture has arrived. A later call takes over from this. */
  async draw() {
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    const { pageSize } = this.#library;
    const chosen = this.#chosen;
    this.#showPages(Math.ceil(chosen.length / pageSize));
    const places = chosen.slice(this.#page * pageSize, (this.#page + 1) * pageSize);
    byId("tiles").ariaBusy = "true";
    await Promise.all([this.#showTiles(places, signal), this.#showTally(chosen, signal)]);
  }

  /** Fetches the first tiles of every filter and of the next page, before they are asked for. */
  async loadAhead() {
    const library = this.#library;
    const { kinds, pageSize } = library;
    const firsts = [...kinds.keys()].filter((place) => kinds[place] !== kinds[place - 1]);
    const following = this.#chosen[(this.#page + 1) * pageSize] ?? [];
    for (const place of [firsts, following].flat()) await library.loadPicture(place);
  }

  /** @param {number} count */
  #showPages(count) {
    const page = byId("page", HTMLSelectElement);
    if (page.length !== count) {
      page.replaceChildren(...Array.from({ length: count }, (_, i) => new Option(String(i + 1))));
    }
    page.selectedIndex = this.#page;
    byId("page-choice").hidden = byId("pager").hidden = count < 2;
    byId("previous-page", HTMLButtonElement).disabled = this.#page === 0;
    byId("next-page", HTMLButtonElement).disabled = this.#page >= count - 1;
    byId("page-number").textContent = `${this.#page + 1} of ${count}`;
  }

  /** @type {(places: number[], signal: AbortSignal) => Promise<void>} */
  async #showTiles(places, signal) {
    const library = this.#library;
    const tiles = byId("tiles");
    const pictures = places.map((place) => library.loadPicture(place));
    // The loop reports the first failure, and the others are then of no interest.
    Promise.allSettled(pictures);
    await pictures[0];
    if (signal.aborted) return;
    tiles.replaceChildren();
    tiles.ariaBusy = null;
    const tileOf = pictureTiles(library);
    const shelves = Map.groupBy(places.keys(), (i) => headingOf(library.kinds[places[i]]));
    for (const indexes of shelves.values()) {
      const list = make("ul", { className: "tiles" });
      for (const i of indexes) {
        const picture = await pictures[i];
        if (signal.aborted) return;
        if (!list.isConnected) tiles.append(...headOf(library.kinds[places[i]]), list);
        list.append(tileOf(picture));
      }
    }
    const timed = places.map((place) => library.kinds[place]).filter(({ variant }) => !variant);
    const note = timed.length ? minutesNote(timed.map(({ grade }) => grade)) : "";
    tiles.append(make("small", {}, places.length ? note : "No puzzle has this size and grade."));
  }

  /** @type {(chosen: number[], signal: AbortSignal) => Promise<void>} */
  async #showTally(chosen, signal) {
    if (solvedIdentities().length) await this.#library.loadPlaces();
    if (signal.aborted) return;
    const solved = solvedPlaces(this.#library);
    const count = chosen.filter((place) => solved.has(place)).length.toLocaleString("en");
    byId("tally").textContent = `${count} of ${plural(chosen.length, "puzzle")} solved`;
  }
}

/** Gives a shelf's heading, and what is said under it. */
function headOf(/** @type {Kind} */ kind) {
  const { variant } = kind;
  const heading = headingOf(kind);
  if (!variant) return [make("h2", {}, heading), remarkOn(heading)];
  const lesson = make("a", { href: `learn.html#${variant}` }, "Learn how");
  return [
    make("h2", {}, make("a", { href: `#${variant}` }, heading)),
    make("p", { className: "lead" }, `${VARIANT_SHELVES[variant].rule} `, lesson),
  ];
}

/** @param {string} heading */
function remarkOn(heading) {
  if (heading !== CHALLENGES) return "";
  // Only nonokit's own challenges are known to need no more than edge logic.
  const enough = hasOwnPuzzles ? [] : [" ", ruleLink("edge logic"), " is."];
  return make("p", { className: "lead" }, "One line at a time is not enough for these.", ...enough);
}
