// The two boxes of clues, with their totals and their faults.

import { button, byId, capitalised, make, plural } from "../dom.js";
import { clueText, colorsOf, sizeText, sumOf } from "../puzzle.js";
import { readBox, withDoubts } from "./clues.js";

/** @import {Line, Puzzle} from "../puzzle.js" */
/** @import {Typed} from "./clues.js" */

const AXES = /** @type {const} */ (["row", "column"]);
const MOST_FAULTS = 3;

export class Editor {
  boxes = { row: byId("rows", HTMLTextAreaElement), column: byId("columns", HTMLTextAreaElement) };
  /** @type {Puzzle | null} Null while the boxes do not hold one. */
  puzzle = null;
  /** @type {Puzzle} What was last opened, for all that the boxes do not show, such as colours. */
  #opened = { rows: [], columns: [] };

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const axis of AXES) {
      const box = this.boxes[axis];
      box.addEventListener("input", () => this.update());
      box.onscroll = () => byId(`${axis}s-backdrop`).scrollTo(0, box.scrollTop);
    }
  }

  /** @param {Puzzle} puzzle */
  load(puzzle) {
    this.#opened = puzzle;
    this.boxes.row.value = puzzle.rows.map(clueText).join("\n");
    this.boxes.column.value = puzzle.columns.map(clueText).join("\n");
    this.update();
  }

  /** Loads in a new entry of the browser's history, so that Back brings the last puzzle back. */
  replace(/** @type {Puzzle} */ puzzle) {
    if (location.hash) history.pushState(null, "", location.pathname);
    this.load(puzzle);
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
    const texts = AXES.map((axis) => this.boxes[axis].value);
    if (!texts.join("").trim()) this.#opened = { rows: [], columns: [] };
    const [across, down] = texts.map((text) => readBox(text, colorsOf(this.#opened)));
    const typed = { row: withDoubts(across, down.length), column: withDoubts(down, across.length) };
    const [rows, columns] = [across, down].map((lines) => lines.map((line) => line.clue));
    const puzzle = { ...this.#opened, rows, columns };
    // Given cells belong to a grid of their own size.
    if (sizeText(puzzle) !== sizeText(this.#opened)) delete puzzle.givens;
    const sound = [across, down].every((lines) => lines.length && !lines.some((l) => l.fault));
    this.puzzle = sound ? puzzle : null;
    this.#showLines(typed);
    showTotals(puzzle);
    this.#showDetails(puzzle);
    this.changed();
  }

  /** @param {Record<"row" | "column", Typed[]>} typed */
  #showLines(typed) {
    const notes = AXES.flatMap((axis) => {
      const box = this.boxes[axis];
      const backdrop = byId(`${axis}s-backdrop`);
      const stripe = (/** @type {Typed} */ { fault, doubt }) =>
        make("div", { className: fault ? "bad" : doubt ? "doubtful" : "" });
      backdrop.replaceChildren(...typed[axis].map(stripe));
      backdrop.scrollTo(0, box.scrollTop);
      box.ariaInvalid = String(typed[axis].some((line) => line.fault));
      return typed[axis].flatMap(({ fault, doubt }, line) => {
        const text = `${capitalised(axis)} ${line + 1} ${fault ?? doubt}.`;
        return (fault ?? doubt) ? make("li", { className: fault ? "" : "doubtful" }, text) : [];
      });
    }).sort((a, b) => a.className.localeCompare(b.className));
    const rest = notes.splice(MOST_FAULTS).length;
    if (rest)
      notes.push(make("li", { className: "doubtful" }, `And ${plural(rest, "more line")}.`));
    byId("faults").replaceChildren(...notes);
  }

  /** @param {Puzzle} puzzle */
  #showDetails({ title, palette, givens }) {
    const colors = palette && `colours ${Object.keys(palette).join(" ")}`;
    const parts = [title, colors, givens && "some cells given"].filter(Boolean);
    const forget = () => {
      this.#opened = { rows: [], columns: [] };
      this.update();
    };
    byId("details").hidden = !parts.length;
    byId("details").replaceChildren(
      make("span", {}, parts.join(" · ")),
      button("Forget", forget, "quiet"),
    );
  }
}

/** @param {Puzzle} puzzle */
function showTotals(puzzle) {
  const { rows, columns } = puzzle;
  const [across, down] = [rows, columns].map(sumOf);
  const comparable = rows.length && columns.length && ![...rows, ...columns].includes(null);
  const className = !comparable ? "" : across === down ? "equal" : "unequal";
  byId("totals").replaceChildren(
    make("b", {}, sizeText(puzzle)),
    make("span", { className }, `Rows total ${across}, columns total ${down}`),
  );
}
