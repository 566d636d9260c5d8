// The two boxes of clues, with their totals and their faults.

import { hasCaps, withCapsTransposed } from "../../engine/caps.js";
import { byId, capitalised, make, plural } from "../dom.js";
import {
  CREDITS,
  FILLED,
  clueText,
  colorOf,
  colorsOf,
  isGridOf,
  marksOf,
  meetsClues,
  transposed,
  variantOf,
} from "../puzzle.js";
import { settled, tracked } from "./alignment.js";
import {
  amongTriangles,
  hasTriangles,
  newColorsIn,
  readBox,
  typedColor,
  withDoubts,
  withoutStrays,
} from "./clue-parser.js";
import {
  AXES,
  cellsIn,
  inherited,
  misfitIn,
  showDetails,
  showLeftOff,
  showTotals,
} from "./details.js";

/** @import {Axis, Clue, Line, Puzzle} from "../puzzle.js" */
/** @import {Origins} from "./alignment.js" */
/** @import {Typed} from "./clue-parser.js" */
/** @import {Credits} from "./details.js" */
/**
 * @typedef {object} Contents
 * @property {string} rows The text of one box, and `columns` is the text of the other.
 * @property {string} columns
 * @property {Puzzle} opened The puzzle that was last opened. It supplies what the boxes lack.
 * @property {Credits} credits The credits that the visitor typed.
 * @property {Record<Axis, Origins>} [origins] Which opened line each typed line stands for.
 * @property {boolean} [keepsCells] Whether its given cells and marks stay under other clues.
 */

export const NOTHING = { rows: [], columns: [] };
const NO_ORIGINS = { row: [], column: [] };
const MOST_FAULTS = 3;

/** @type {(clues: Clue[]) => string} */
const textOf = (clues) => clues.map(clueText).join("\n");

/** @type {(opened: Puzzle, credits?: Credits) => Contents} */
export function contentsOf(opened, credits = {}) {
  const { rows, columns } = opened;
  const origins = { row: [...rows.keys()], column: [...columns.keys()] };
  return { rows: textOf(rows), columns: textOf(columns), opened, credits, origins };
}

export class ClueBoxes {
  boxes = { row: byId("rows", HTMLTextAreaElement), column: byId("columns", HTMLTextAreaElement) };
  /**
   * This is null while the boxes do not hold a whole puzzle.
   * @type {Puzzle | null}
   */
  puzzle = null;
  /** @type {Puzzle} */
  #opened = NOTHING;
  /** @type {Credits} */
  #credits = {};
  /** @type {Record<Axis, Origins>} */
  #origins = NO_ORIGINS;
  /** These add the origins that only the lines' texts tell. */
  #inferred = this.#origins;
  #keepsCells = false;

  /**
   * @param {object} page
   * @param {() => void} page.changed The puzzle has changed, for any reason.
   * @param {() => void} page.typed The visitor has changed something.
   * @param {() => void} page.credited Only the credits have changed.
   * @param {(change: () => void, mending: boolean) => void} page.replace
   *   Makes a change that Undo takes back.
   */
  constructor(page) {
    this.page = page;
    for (const axis of AXES) {
      const box = this.boxes[axis];
      let before = { text: "", start: 0 };
      box.addEventListener("beforeinput", () => {
        before = { text: box.value, start: box.selectionStart };
      });
      box.addEventListener("input", () => {
        const after = { text: box.value, caret: box.selectionEnd };
        const old = this.#opened[`${axis}s`].map(clueText);
        const known = settled(this.#origins[axis], this.#inferred[axis], old, before);
        this.#origins = { ...this.#origins, [axis]: tracked(known, before, after) };
        // An extension may change a box with no `beforeinput`, and then no line is known.
        before = { text: "", start: 0 };
        this.update();
        page.typed();
      });
      box.onscroll = () => byId(`${axis}s-backdrop`).scrollTo(0, box.scrollTop);
    }
    for (const name of CREDITS) {
      const field = byId(`credit-${name}`, HTMLInputElement);
      // The visitor may have typed before this script ran.
      if (field.value) this.#credits[name] = field.value;
      field.oninput = () => this.#credit({ [name]: field.value });
    }
  }

  /** @returns {Contents} */
  get contents() {
    const [rows, columns] = AXES.map((axis) => this.boxes[axis].value);
    const [opened, credits] = [this.#opened, this.#credits];
    return { rows, columns, opened, credits, origins: this.#origins, keepsCells: this.#keepsCells };
  }

  set contents({ rows, columns, opened, credits, origins, keepsCells }) {
    this.boxes.row.value = rows;
    this.boxes.column.value = columns;
    this.#opened = opened;
    this.#credits = credits;
    this.#origins = { ...NO_ORIGINS, ...origins };
    this.#keepsCells = Boolean(keepsCells);
    this.update();
  }

  /** Gives the picture that came with the opened puzzle, for as long as it is a solution. */
  get goal() {
    const { puzzle } = this;
    const { goal } = this.#opened;
    if (!puzzle || !goal || !isGridOf(puzzle, goal)) return undefined;
    const cells = goal.map((row) => [...row]);
    const givens = cellsIn(puzzle, "givens");
    const meetsGivens = givens.every(([r, c, signs]) => signs.includes(cells[r][c]));
    return meetsGivens && meetsClues(puzzle, marksOf(goal)) ? goal : undefined;
  }

  /** Takes other clues for the same puzzle, which keeps its credits. */
  mend(/** @type {Puzzle} */ puzzle) {
    const theirs = Object.fromEntries(CREDITS.map((name) => [name, this.puzzle?.[name]]));
    this.contents = contentsOf({ ...puzzle, ...theirs, goal: this.#opened.goal }, this.#credits);
  }

  /** Takes another reading of what is typed. */
  reread(/** @type {Puzzle} */ { rows, columns, palette }) {
    const opened = { ...this.#opened };
    if (palette) opened.palette = { ...opened.palette, ...palette };
    const texts = { rows: textOf(rows), columns: textOf(columns) };
    this.contents = { ...this.contents, ...texts, opened, origins: NO_ORIGINS };
  }

  /** Makes the rows the columns, and the columns the rows. */
  swap() {
    const { contents } = this;
    const capsAreColors = colorsOf(contents.opened).some(hasCaps);
    const turned = capsAreColors ? String : withCapsTransposed;
    this.contents = {
      ...contents,
      rows: turned(contents.columns),
      columns: turned(contents.rows),
      opened: transposed(contents.opened),
      origins: { row: this.#origins.column, column: this.#origins.row },
    };
    this.page.typed();
  }

  /** Makes a change to the contents that Undo takes back. */
  #change(/** @type {Partial<Contents>} */ changes) {
    this.page.replace(() => (this.contents = { ...this.contents, ...changes }), true);
  }

  /** Puts the opened lines that took given cells or marks with them back among the typed ones. */
  #putBack(/** @type {Line[]} */ missed) {
    const origins = structuredClone(this.#inferred);
    const linesOf = (/** @type {Axis} */ axis) =>
      this.boxes[axis].value.split("\n").slice(0, origins[axis].length);
    const lines = { row: linesOf("row"), column: linesOf("column") };
    for (const { axis, line } of missed) {
      const place = origins[axis].findLastIndex((origin) => origin !== null && origin < line) + 1;
      origins[axis].splice(place, 0, line);
      lines[axis].splice(place, 0, clueText(this.#opened[`${axis}s`][line]));
    }
    this.#change({ rows: lines.row.join("\n"), columns: lines.column.join("\n"), origins });
  }

  /** @param {Credits} credits */
  #credit(credits) {
    this.#credits = { ...this.#credits, ...credits };
    this.#read();
    this.page.credited();
  }

  /** Gives the boxes' texts for the Python package to read, or null if nobody typed in them. */
  get typed() {
    const [rows, columns] = AXES.map((axis) => this.boxes[axis].value);
    const isLoaded = rows === textOf(this.#opened.rows) && columns === textOf(this.#opened.columns);
    if (isLoaded || !rows.trim() || !columns.trim()) return null;
    return { rows, columns, palette: this.#opened.palette };
  }

  /** Whether every line of a text is a clue. */
  holdsClues(/** @type {string} */ text) {
    const colors = colorsOf(this.#opened);
    return AXES.some((axis) => readBox(text.trim(), colors, axis).every((line) => !line.fault));
  }

  /** Marks the line that the solver found at fault, until the next edit. */
  blame(/** @type {Line} */ { axis, line }) {
    byId(`${axis}s-backdrop`).children[line]?.classList.add("bad");
  }

  update() {
    this.#showLines(this.#read());
    this.page.changed();
  }

  /** Works the puzzle out from the boxes, and returns their lines. */
  #read() {
    const known = colorsOf(this.#opened);
    const asTyped = AXES.map((axis) => readBox(this.boxes[axis].value, known, axis));
    const boxes = asTyped.some(hasTriangles) ? asTyped.map(amongTriangles) : asTyped;
    // A new letter is a colour only if both boxes use it. Otherwise it is likely to be a typo.
    const [inRows, inColumns] = boxes.map((lines) => newColorsIn(lines, known));
    const colors = inRows.filter((color) => inColumns.includes(color));
    const strays = [...inRows, ...inColumns].filter((color) => !colors.includes(color));
    const isWhole = boxes.every((lines) => lines.length);
    const [across, down] = boxes.map((lines) => withoutStrays(lines, isWhole ? strays : []));
    const typed = {
      row: withDoubts(across, down.length, "row"),
      column: withDoubts(down, across.length, "column"),
    };
    const [rows, columns] = [across, down].map((lines) => lines.map((line) => line.clue));
    const opened = this.#opened;
    const inheritance = inherited(opened, { rows, columns }, this.#origins, this.#keepsCells);
    this.#inferred = inheritance.origins ?? NO_ORIGINS;
    const puzzle = withColors({ ...inheritance.details, ...this.#credits, rows, columns }, colors);
    const sound = [across, down].every((lines) => lines.length && !lines.some((l) => l.fault));
    const misfit = sound ? misfitIn(puzzle) : "";
    Object.assign(byId("misfit"), { textContent: misfit, hidden: !misfit });
    this.puzzle = sound && !misfit ? puzzle : null;
    showTotals(puzzle);
    const unmarked = { ...opened, givens: undefined, saved: undefined, narrowed: undefined };
    showDetails(puzzle, () => this.#change({ opened: unmarked }));
    showLeftOff(opened, inheritance, this.#credits, {
      keepCredits: (credits) => this.#credit(credits),
      keepCells: () => this.#change({ keepsCells: true }),
      putBack: () => this.#putBack(inheritance.missed),
    });
    return typed;
  }

  /** @param {Record<"row" | "column", Typed[]>} typed */
  #showLines(typed) {
    const notes = AXES.flatMap((axis) => {
      const box = this.boxes[axis];
      const backdrop = byId(`${axis}s-backdrop`);
      const stripe = (/** @type {Typed} */ line) => make("div", { className: classOf(line) });
      backdrop.replaceChildren(...typed[axis].map(stripe));
      backdrop.scrollTo(0, box.scrollTop);
      box.ariaInvalid = String(typed[axis].some((line) => line.fault));
      return typed[axis].flatMap(({ fault, doubt }, line) => {
        const text = `${capitalised(axis)} ${line + 1} ${fault ?? doubt}.`;
        return (fault ?? doubt) ? make("li", { className: fault ? "" : "doubtful" }, text) : [];
      });
    }).sort((a, b) => a.className.localeCompare(b.className));
    const rest = notes.splice(MOST_FAULTS).length;
    if (rest) {
      notes.push(make("li", { className: "doubtful" }, `And ${plural(rest, "more line")}.`));
    }
    byId("faults").replaceChildren(...notes);
  }
}

/** @param {Typed} line */
function classOf({ fault, doubt }) {
  if (fault) return "bad";
  return doubt ? "doubtful" : "";
}

/**
 * Adds the colours of newly typed letters to the palette.
 * @type {(puzzle: Puzzle, letters: string[]) => Puzzle}
 */
function withColors(puzzle, letters) {
  if (!letters.length && !puzzle.palette) return puzzle;
  if (variantOf(puzzle) === "triangles") return { ...puzzle, palette: undefined };
  const blocks = [...puzzle.rows, ...puzzle.columns].flatMap((clue) => clue ?? []);
  const signs = [...blocks.map(colorOf), ...(puzzle.givens ?? []), ...(puzzle.saved ?? [])];
  const needsBlack = !puzzle.palette?.[FILLED] && signs.join("").includes(FILLED);
  const black = needsBlack ? { [FILLED]: "#000000" } : undefined;
  const typed = Object.fromEntries(letters.map((letter) => [letter, typedColor(letter)]));
  return { ...puzzle, palette: { ...black, ...puzzle.palette, ...typed } };
}
