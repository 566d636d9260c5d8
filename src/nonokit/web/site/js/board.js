// A grid with its clues, as a table. It shows what it is told to, and takes no input.

import { capitalised, make } from "./dom.js";
import { tint } from "./picture.js";
import {
  BLANK,
  UNKNOWN,
  cellsOf,
  clueText,
  colorOf,
  isPaint,
  leastRoom,
  lengthOf,
  linesOf,
  startingMarks,
} from "./puzzle.js";

/** @import {Clue, Line, Puzzle} from "./puzzle.js" */

const [SMALLEST, LARGEST] = [14, 46]; // a cell's side, in pixels

export class Board {
  /** @type {string[]} */
  #shown = [];
  /** @type {Map<string, HTMLElement[]>} */
  #tagged = new Map();
  #zoom = 1;
  #whole = false;
  /** Whether the board, with its clues, is too large for its frame. */
  crowded = false;

  /**
   * @param {HTMLElement} frame Scrolls when the board is larger than it.
   * @param {Puzzle} puzzle
   */
  constructor(frame, puzzle) {
    this.frame = frame;
    this.puzzle = puzzle;
    this.width = puzzle.columns.length;
    this.heads = {
      row: puzzle.rows.map((clue, line) => this.#head({ axis: "row", line }, clue)),
      column: puzzle.columns.map((clue, line) => this.#head({ axis: "column", line }, clue)),
    };
    this.cells = startingMarks(puzzle).map((mark) =>
      make("td", { className: mark === UNKNOWN ? "cell" : "cell given" }),
    );
    this.corner = make("td", { className: "corner" });
    this.table = this.#table();
    this.show(startingMarks(puzzle));
    frame.replaceChildren(this.table);
    this.fit();
    frame.scrollTo(0, 0);
  }

  /** @param {string[]} marks */
  show(marks) {
    marks.forEach((mark, place) => {
      if (mark === this.#shown[place]) return;
      const cell = this.cells[place];
      const color = this.puzzle.palette?.[mark];
      const state = isPaint(mark) ? "filled" : mark === BLANK ? "crossed" : "empty";
      const [r, c] = [Math.floor(place / this.width), place % this.width];
      cell.dataset.state = state;
      cell.ariaLabel = `Row ${r + 1}, column ${c + 1}: ${color ? `colour ${mark}` : state}`;
      if (color) cell.style.setProperty("--paint", color);
    });
    this.#shown = [...marks];
    // Crosses only clutter a grid that has nothing left to decide.
    this.table.classList.toggle("complete", !marks.includes(UNKNOWN));
  }

  /** Gives a class to these lines, clues included, and takes it from all others. */
  tagLines(/** @type {string} */ name, /** @type {Line[]} */ lines) {
    const elements = lines.flatMap((at) => [
      this.heads[at.axis][at.line],
      ...cellsOf(this.puzzle, at).map((place) => this.cells[place]),
    ]);
    this.#tag(name, elements);
  }

  /** Draws an outline round each patch of these cells, in place of the last one. */
  outline(/** @type {number[]} */ places, /** @type {"step" | "doubt" | "wrong"} */ tone = "step") {
    const inside = new Set(places);
    const { width } = this;
    for (const place of places) {
      const joined = {
        top: inside.has(place - width),
        bottom: inside.has(place + width),
        left: place % width > 0 && inside.has(place - 1),
        right: place % width < width - 1 && inside.has(place + 1),
      };
      const edges = Object.entries(joined).flatMap(([side, join]) => (join ? [] : side));
      this.cells[place].dataset.edges = edges.join(" ");
    }
    this.table.dataset.tone = tone;
    this.#tag(
      "outlined",
      places.map((place) => this.cells[place]),
    );
  }

  /** Dims the clues of these lines. */
  dim(/** @type {Line[]} */ lines) {
    this.#tag(
      "finished",
      lines.map((at) => this.heads[at.axis][at.line]),
    );
  }

  /** Scrolls the frame, and not the page, until a cell is in view. */
  reveal(/** @type {number} */ place) {
    const cell = this.cells[place].getBoundingClientRect();
    const frame = this.frame.getBoundingClientRect();
    const clues = this.corner.getBoundingClientRect();
    /** @type {(from: number, to: number, least: number, most: number) => number} */
    const shift = (from, to, least, most) => Math.min(0, from - least) + Math.max(0, to - most);
    this.frame.scrollBy(
      shift(cell.left, cell.right + cell.width, Math.max(frame.left, clues.right), frame.right),
      shift(cell.top, cell.bottom + cell.height, Math.max(frame.top, clues.bottom), frame.bottom),
    );
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom = Math.min(3.5, Math.max(0.5, this.#zoom * factor));
    this.fit();
  }

  /** Lets a crowded board drop its clues and shrink, so that the whole picture shows. */
  showWhole(/** @type {boolean} */ whole) {
    this.#whole = whole;
    this.fit();
  }

  /** Picks the largest cells that let the whole board show, down to those that can hold a clue. */
  fit() {
    const { rows, columns } = this.puzzle;
    const most = (/** @type {number[]} */ sizes) => Math.max(1, ...sizes);
    const extra = this.table.classList.contains("with-minimum") ? 2.4 : 0;
    // These follow board.css, in cells. An estimate spares a large board many layouts.
    const [perNumber, perDigit] = this.puzzle.palette ? [0.88, 0] : [0.24, 0.36];
    const clueWidth = (/** @type {Clue} */ clue) =>
      (clue ?? []).reduce((/** @type {number} */ sum, block) => {
        return sum + perNumber + perDigit * String(lengthOf(block)).length;
      }, 0.4);
    const across = most(rows.map(clueWidth));
    const down = most(columns.map((clue) => clue?.length ?? 1)) * 0.8 + 0.3;
    const room = this.frame.clientWidth - 4;
    const height = parseFloat(getComputedStyle(this.frame).maxHeight) - 4 || Infinity;
    const fitting = Math.min(
      room / (columns.length + across + extra),
      height / (rows.length + down + extra * 0.7),
    );
    const hundreds = columns.some((clue) => clue?.some((block) => lengthOf(block) >= 100));
    const least = hundreds ? 20 : SMALLEST;
    const side = Math.max(
      least,
      Math.floor(Math.max(least, Math.min(LARGEST, fitting)) * this.#zoom),
    );
    this.crowded = fitting < least - 1;
    const whole = this.#whole && this.crowded;
    const tiny = Math.max(2, Math.floor(Math.min(room / columns.length, height / rows.length)));
    this.table.classList.toggle("whole", whole);
    this.table.style.setProperty("--cell", `${whole ? tiny : side}px`);
    // Clues stay in view while the cells scroll, unless they would leave the cells no room.
    this.table.classList.toggle("pin-rows", across * side < room * 0.5);
    this.table.classList.toggle("pin-columns", down * side < height * 0.5);
  }

  /** @type {(name: string, elements: HTMLElement[]) => void} */
  #tag(name, elements) {
    const wanted = new Set(elements);
    for (const old of this.#tagged.get(name) ?? []) old.classList.toggle(name, wanted.has(old));
    for (const element of elements) element.classList.toggle(name, true);
    this.#tagged.set(name, elements);
  }

  /** @type {(at: Line, clue: Clue) => HTMLElement} */
  #head({ axis, line }, clue) {
    const numbers = (clue ?? []).map((block) => {
      const number = make("span", {}, String(lengthOf(block)));
      const color = this.puzzle.palette?.[colorOf(block)];
      if (color) tint(number, color);
      return number;
    });
    const shown = numbers.length ? numbers : [make("span", {}, clueText(clue))];
    const ariaLabel = `${capitalised(axis)} ${line + 1}: ${clueText(clue)}`;
    const scope = axis === "row" ? "row" : "col";
    return make("th", { scope, ariaLabel }, make("div", {}, ...shown));
  }

  #table() {
    const { puzzle, width } = this;
    const minimums = linesOf(puzzle).map(({ axis, clue }) => {
      const room = leastRoom(clue);
      const slack = (axis === "row" ? width : puzzle.rows.length) - room;
      const parts = [make("b", {}, String(room)), make("i", {}, `${slack < 0 ? "" : "+"}${slack}`)];
      const ariaLabel = clue ? `Needs ${room} cells, with ${slack} to spare` : null;
      return make("td", { className: "minimum", ariaLabel }, ...(clue ? parts : []));
    });
    const rows = this.heads.row.map((head, r) =>
      make("tr", {}, head, ...this.cells.slice(r * width, (r + 1) * width), minimums[r]),
    );
    return make(
      "table",
      { className: puzzle.palette ? "board colored" : "board", ariaLabel: "Puzzle" },
      make("thead", {}, make("tr", {}, this.corner, ...this.heads.column)),
      make("tbody", {}, ...rows),
      make("tfoot", {}, make("tr", {}, make("td"), ...minimums.slice(rows.length))),
    );
  }
}
