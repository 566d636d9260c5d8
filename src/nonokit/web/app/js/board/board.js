// A grid with its clues, as a table. It shows what it is told to, and takes no input.

import { linesThrough, rowAndColumnOf } from "../../engine/geometry.js";
import { capitalised, make } from "../dom.js";
import { isPale } from "../thumbnail.js";
import {
  BLANK,
  UNKNOWN,
  cellsOf,
  colorsOf,
  isHalfCell,
  isPaint,
  leastRoom,
  linesOf,
  startingMarks,
  variantOf,
} from "../puzzle.js";
import { drawnClue, fitted, halfCell, spokenBlock, spokenClue } from "./clue-view.js";
import { HALF_NAMES, colorNames } from "./color-names.js";
import { Viewport } from "./viewport.js";

/** @import {Axis, Block, Clue, Line, Puzzle} from "../puzzle.js" */

/** @typedef {Map<number, [string, string]>} Sketch Maps a cell to a CSS class and its marks. */

export class Board {
  /** @type {string[]} */
  marks = [];
  /** @type {number | null} The cell that the player last pointed at, touched or moved to. */
  cursor = null;
  /** Is called when the marks have been shown, or the cursor has moved. */
  onChange = () => {};
  /** @type {HTMLElement[]} */
  #sketched = [];
  /** @type {Map<string, HTMLElement[]>} */
  #tagged = new Map();
  /** @type {Map<HTMLElement, string[]>} */
  #remarks = new Map();
  /** @type {Record<string, string> | null} */
  #colorNames;
  #hasTriangles;

  /**
   * @param {HTMLElement} frame Scrolls when the board is larger than it.
   * @param {Puzzle} puzzle
   * @param {{playing?: boolean, editing?: boolean}} [options]
   */
  constructor(frame, puzzle, { editing = false, playing = editing } = {}) {
    // With only one colour, a hint calls a cell filled, and so does the board.
    this.#colorNames = colorsOf(puzzle).length > 1 ? colorNames(puzzle.palette) : null;
    this.#hasTriangles = variantOf(puzzle) === "triangles";
    this.frame = frame;
    /** While editing, the cells are transparent and the editor draws behind them. */
    this.editing = editing;
    this.puzzle = puzzle;
    this.width = puzzle.columns.length;
    this.heads = {
      row: puzzle.rows.map((clue, line) => this.#head({ axis: "row", line }, clue)),
      column: puzzle.columns.map((clue, line) => this.#head({ axis: "column", line }, clue)),
    };
    this.cells = startingMarks(puzzle).map((mark) =>
      make("td", { className: mark === UNKNOWN ? "cell" : "cell given" }),
    );
    this.numbers = { row: puzzle.rows.map(numberOf), column: puzzle.columns.map(numberOf) };
    this.corner = make("td", { className: "corner" });
    /** This holds the columns' numbers and minimums. */
    this.foot = make("tfoot");
    this.table = this.#table();
    this.show(startingMarks(puzzle));
    if (playing) this.table.role = "grid";
    this.table.classList.toggle("editing", editing);
    this.table.classList.toggle("pale", Object.values(puzzle.palette ?? {}).some(isPale));
    frame.replaceChildren(this.table);
    this.view = new Viewport(this);
    this.view.fit();
    frame.scrollTo(0, 0);
  }

  /** @param {string[]} marks */
  show(marks) {
    marks.forEach((mark, place) => {
      if (mark === this.marks[place]) return;
      const cell = this.cells[place];
      const color = this.puzzle.palette?.[mark];
      const state = stateOf(mark);
      const [r, c] = rowAndColumnOf(this, place);
      Object.assign(cell.dataset, { state, mark });
      const isHalf = isHalfCell(mark, this.puzzle.palette);
      if (isHalf) cell.dataset.half = mark;
      else delete cell.dataset.half;
      const name = isHalf ? HALF_NAMES[mark] : (this.#colorNames?.[mark] ?? state);
      cell.ariaLabel = `Row ${r + 1}, column ${c + 1}: ${name}`;
      if (color) cell.style.setProperty("--paint", color);
    });
    this.marks = [...marks];
    // Crosses only clutter a grid that has nothing left to decide.
    this.table.classList.toggle("complete", !marks.includes(UNKNOWN));
    this.onChange();
  }

  /** Puts the cursor on a cell, and lights the lines through it. */
  pointAt(/** @type {number} */ place) {
    this.cursor = place;
    this.tagLines("current", linesThrough(this, place));
    this.onChange();
  }

  /** Shows other clues. Only an editor's board has room for them, and it has no minimums. */
  showClues(/** @type {Pick<Puzzle, "rows" | "columns">} */ { rows, columns }) {
    const before = linesOf(this.puzzle);
    this.puzzle = { ...this.puzzle, rows, columns };
    const hadTriangles = this.#hasTriangles;
    this.#hasTriangles = variantOf(this.puzzle) === "triangles";
    const keepsLook = this.#hasTriangles === hadTriangles;
    linesOf(this.puzzle).forEach((at, i) => {
      if (keepsLook && String(at.clue) === String(before[i].clue)) return;
      const old = this.heads[at.axis][at.line];
      const fresh = this.#head(at, at.clue);
      old.ariaLabel = fresh.ariaLabel;
      old.children[0].replaceChildren(...fresh.children[0].children);
    });
  }

  /** Gives a class to these lines, clues included, and takes it from all others. */
  tagLines(/** @type {string} */ name, /** @type {Line[]} */ lines) {
    const elements = lines.flatMap((at) => [
      this.heads[at.axis][at.line],
      this.numbers[at.axis][at.line],
      ...(this.editing ? [] : cellsOf(this.puzzle, at)).map((place) => this.cells[place]),
    ]);
    this.#tag(name, elements);
    // A class such as `hinted-row` says that some row has the tag, without a search of the cells.
    for (const axis of ["row", "column"]) {
      const isTagged = lines.some((at) => at.axis === axis);
      this.table.classList.toggle(`${name}-${axis}`, isTagged);
    }
  }

  /** Gives a class to these cells, and takes it from all others. */
  tagCells(/** @type {string} */ name, /** @type {number[]} */ places) {
    this.#tag(
      name,
      places.map((place) => this.cells[place]),
    );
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
    this.tagCells("outlined", places);
  }

  /** Draws an argument's tentative marks over the grid, in place of the last ones. */
  sketch(/** @type {Sketch} */ sketch) {
    for (const old of this.#sketched) old.remove();
    this.#sketched = [...sketch].map(([place, [kind, value]]) => {
      const options = [...value].map((mark) => {
        const option = isHalfCell(mark, this.puzzle.palette) ? halfCell(mark) : make("i");
        option.className = mark === BLANK ? "cross" : "paint";
        const color = this.puzzle.palette?.[mark];
        if (color) option.style.setProperty("--paint", color);
        return option;
      });
      const className = `sketch ${kind} ${options.length > 1 ? "options" : "single"}`;
      return this.cells[place].appendChild(make("div", { className }, ...options));
    });
  }

  /** Shows that these lines are finished: their clues are dimmed, and a screen reader is told. */
  dim(/** @type {Line[]} */ lines) {
    const before = new Set(this.#tagged.get("finished"));
    this.#tag(
      "finished",
      lines.map((at) => this.heads[at.axis][at.line]),
    );
    for (const at of linesOf(this.puzzle)) {
      if (before.has(this.heads[at.axis][at.line]) !== this.#isFinished(at)) this.#label(at);
    }
  }

  /** Gives a screen reader more to say after a line's clue, in place of the last remarks. */
  remarkOn(/** @type {Line} */ at, /** @type {string[]} */ remarks) {
    this.#remarks.set(this.heads[at.axis][at.line], remarks);
    this.#label(at);
  }

  /** @type {(block: Block, axis: Axis) => string} As a screen reader says it. */
  nameOf(block, axis) {
    return spokenBlock(block, axis, this.#colorNames);
  }

  /** @param {Line} at */
  #isFinished(at) {
    return this.heads[at.axis][at.line].classList.contains("finished");
  }

  /** @param {Line} at */
  #label(at) {
    const head = this.heads[at.axis][at.line];
    const clue = (at.axis === "row" ? this.puzzle.rows : this.puzzle.columns)[at.line];
    const state = this.#isFinished(at) ? ["finished"] : [];
    const remarks = this.#remarks.get(head) ?? [];
    head.ariaLabel = [this.#spoken(at, clue), ...state, ...remarks].join(", ");
  }

  /** @type {(name: string, elements: HTMLElement[]) => void} */
  #tag(name, elements) {
    const wanted = new Set(elements);
    for (const old of this.#tagged.get(name) ?? []) old.classList.toggle(name, wanted.has(old));
    for (const element of elements) element.classList.toggle(name, true);
    this.#tagged.set(name, elements);
  }

  /** @type {(at: Line, clue: Clue) => HTMLElement} */
  #head(at, clue) {
    const look = { palette: this.puzzle.palette, triangles: this.#hasTriangles };
    const shown = drawnClue(clue, at.axis, look);
    const scope = at.axis === "row" ? "row" : "col";
    return make("th", { scope, ariaLabel: this.#spoken(at, clue) }, make("div", {}, ...shown));
  }

  /**
   * Gives a line's clue as a screen reader says it.
   * @type {(at: Line, clue: Clue) => string}
   */
  #spoken({ axis, line }, clue) {
    return `${capitalised(axis)} ${line + 1}: ${spokenClue(clue, axis, this.#colorNames)}`;
  }

  #table() {
    const { puzzle, width } = this;
    const minimums = linesOf(puzzle).map(({ axis, clue }) => {
      const room = leastRoom(clue, axis);
      const slack = (axis === "row" ? width : puzzle.rows.length) - room;
      // Under a column there is room for a plus sign or for a second digit, but not for both.
      const sign = slack < 0 || (axis === "column" && slack > 9) ? "" : "+";
      const parts = [make("b", {}, String(room)), make("i", {}, sign + slack)].map(fitted);
      const ariaLabel = clue ? `Needs ${room} cells, with ${slack} to spare` : null;
      return make("td", { className: "minimum", ariaLabel }, ...(clue ? parts : []));
    });
    const rows = this.heads.row.map((head, r) => {
      const cells = this.cells.slice(r * width, (r + 1) * width);
      return make("tr", {}, head, ...cells, this.numbers.row[r], minimums[r]);
    });
    const cap = (colSpan = 1) => make("td", { className: "cap", colSpan });
    this.foot.append(
      make("tr", {}, cap(), ...this.numbers.column, cap(2)),
      make("tr", { className: "minimums" }, cap(), ...minimums.slice(rows.length), cap(2)),
    );
    return make(
      "table",
      { className: "board", ariaLabel: "Puzzle" },
      make("thead", {}, make("tr", {}, this.corner, ...this.heads.column, cap(2))),
      make("tbody", {}, ...rows),
      this.foot,
    );
  }
}

/** @param {string} mark */
function stateOf(mark) {
  if (isPaint(mark)) return "filled";
  return mark === BLANK ? "crossed" : "empty";
}

/** @type {(clue: Clue, index: number) => HTMLElement} */
const numberOf = (_, index) =>
  fitted(make("td", { className: "number", ariaHidden: "true" }, String(index + 1)));
