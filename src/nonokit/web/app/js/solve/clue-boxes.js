// The two boxes of clues, with their totals and their faults.

import { byId, capitalised, make, plural } from "../dom.js";
import {
  CREDITS,
  FILLED,
  clueText,
  colorOf,
  colorsOf,
  sizeText,
  sumOf,
  transposed,
} from "../puzzle.js";
import { newColorsIn, readBox, typedColor, withDoubts, withoutStrays } from "./clue-parser.js";
import { creditsOf, inherited, showDetails } from "./details.js";

/** @import {Clue, Line, Puzzle} from "../puzzle.js" */
/** @import {Typed} from "./clue-parser.js" */
/** @import {Credits} from "./details.js" */
/**
 * @typedef {object} Contents
 * @property {string} rows The text of one box, and `columns` is the text of the other.
 * @property {string} columns
 * @property {Puzzle} opened The puzzle that was last opened. It supplies what the boxes lack.
 * @property {Credits} credits The credits that the visitor typed.
 */

const AXES = /** @type {const} */ (["row", "column"]);
const MOST_FAULTS = 3;

/** @type {(clues: Clue[]) => string} */
const textOf = (clues) => clues.map(clueText).join("\n");

export class ClueBoxes {
  boxes = { row: byId("rows", HTMLTextAreaElement), column: byId("columns", HTMLTextAreaElement) };
  /**
   * This is null while the boxes do not hold a whole puzzle.
   * @type {Puzzle | null}
   */
  puzzle = null;
  /** @type {Puzzle} */
  #opened = { rows: [], columns: [] };
  /** @type {Credits} */
  #credits = {};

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
      box.addEventListener("input", () => {
        this.update();
        page.typed();
      });
      box.onscroll = () => byId(`${axis}s-backdrop`).scrollTo(0, box.scrollTop);
    }
    for (const name of CREDITS) {
      const field = byId(`credit-${name}`, HTMLInputElement);
      field.oninput = () => this.#credit({ [name]: field.value });
    }
  }

  /** @returns {Contents} */
  get contents() {
    const [rows, columns] = AXES.map((axis) => this.boxes[axis].value);
    return { rows, columns, opened: this.#opened, credits: this.#credits };
  }

  set contents({ rows, columns, opened, credits }) {
    this.boxes.row.value = rows;
    this.boxes.column.value = columns;
    this.#opened = opened;
    this.#credits = credits;
    this.update();
  }

  /** @type {(opened: Puzzle, credits?: Credits) => void} */
  load(opened, credits = {}) {
    this.contents = { rows: textOf(opened.rows), columns: textOf(opened.columns), opened, credits };
  }

  /** Takes other clues for the same puzzle, which keeps its credits. */
  mend(/** @type {Puzzle} */ puzzle) {
    const theirs = Object.fromEntries(CREDITS.map((name) => [name, this.puzzle?.[name]]));
    this.load({ ...puzzle, ...theirs }, this.#credits);
  }

  /** Takes another reading of what is typed. */
  reread(/** @type {Puzzle} */ puzzle) {
    this.load({ ...inherited(this.#opened, puzzle), ...puzzle }, this.#credits);
  }

  /** Makes the rows the columns, and the columns the rows. */
  swap() {
    const { rows, columns, opened, credits } = this.contents;
    this.contents = { rows: columns, columns: rows, opened: transposed(opened), credits };
    this.page.typed();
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
    return readBox(text.trim(), colorsOf(this.#opened)).every((line) => !line.fault);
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
    const texts = AXES.map((axis) => this.boxes[axis].value);
    const known = colorsOf(this.#opened);
    const boxes = texts.map((text) => readBox(text, known));
    // A new letter is a colour only if both boxes use it. Otherwise it is likely to be a typo.
    const [inRows, inColumns] = boxes.map((lines) => newColorsIn(lines, known));
    const colors = inRows.filter((color) => inColumns.includes(color));
    const strays = [...inRows, ...inColumns].filter((color) => !colors.includes(color));
    const isWhole = boxes.every((lines) => lines.length);
    const [across, down] = boxes.map((lines) => withoutStrays(lines, isWhole ? strays : []));
    const typed = { row: withDoubts(across, down.length), column: withDoubts(down, across.length) };
    const [rows, columns] = [across, down].map((lines) => lines.map((line) => line.clue));
    const opened = this.#opened;
    const details = { ...inherited(opened, { rows, columns }), ...this.#credits };
    const puzzle = withColors({ ...details, rows, columns }, colors);
    const sound = [across, down].every((lines) => lines.length && !lines.some((l) => l.fault));
    this.puzzle = sound ? puzzle : null;
    showTotals(puzzle);
    const dropped = Object.entries(creditsOf(opened)).filter(([name]) => !(name in details));
    const leftOff = Object.fromEntries(dropped);
    const unmarked = { ...opened, givens: undefined, saved: undefined, narrowed: undefined };
    const forget = () => (this.contents = { ...this.contents, opened: unmarked });
    showDetails(puzzle, leftOff, {
      forget: () => this.page.replace(forget, true),
      keep: () => this.#credit(leftOff),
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
  const blocks = [...puzzle.rows, ...puzzle.columns].flatMap((clue) => clue ?? []);
  const needsBlack = !puzzle.palette?.[FILLED] && blocks.some((block) => colorOf(block) === FILLED);
  const black = needsBlack ? { [FILLED]: "#000000" } : undefined;
  const typed = Object.fromEntries(letters.map((letter) => [letter, typedColor(letter)]));
  return { ...puzzle, palette: { ...black, ...puzzle.palette, ...typed } };
}

/** @param {Puzzle} puzzle */
function showTotals(puzzle) {
  const { rows, columns } = puzzle;
  const [across, down] = [rows, columns].map(sumOf);
  const comparable = rows.length && columns.length && ![...rows, ...columns].includes(null);
  let className = "";
  if (comparable) className = across === down ? "equal" : "unequal";
  byId("totals").replaceChildren(
    make("b", {}, sizeText(puzzle)),
    make("span", { className }, `Rows total ${across}, columns ${down}`),
  );
}
