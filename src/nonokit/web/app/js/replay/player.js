// Plays a step or a hint a stage at a time: its words, and what they speak of on the board.

import { button, make } from "../dom.js";
import { UNKNOWN, cellsOf, placesOf } from "../puzzle.js";

/** @import {Board, Sketch} from "../board/board.js" */
/** @import {Line, Mark} from "../puzzle.js" */
/**
 * @typedef {object} Scene
 * @property {string} text
 * @property {Line[]} [lines] The lines to look at.
 * @property {Mark[]} [supposed]
 * @property {Mark[]} [follows] What would follow from the supposed marks.
 * @property {Line} [broken]
 * @property {Mark[]} [cells] What is concluded, and holds from here on.
 * @property {Scene[]} [cases] Further scenes, which the text only lists.
 */

export class Player {
  /**
   * This maps each colour's name to its value.
   * @type {Record<string, string>}
   */
  colors = {};

  /**
   * @param {Board} board
   * @param {HTMLElement} words Holds the text. A `.sheet` round it may cover the board.
   * @param {string} tag The class for the lines to look at.
   */
  constructor(board, words, tag) {
    this.board = board;
    this.words = words;
    this.tag = tag;
  }

  /**
   * Shows the last of these scenes, under the words of those before it.
   * @param {Scene[]} scenes
   * @param {string[]} known For each cell, what it may be before the first scene.
   * @param {HTMLElement[]} foot What goes under the words.
   */
  show(scenes, known, ...foot) {
    const now = [...known];
    for (const { cells = [] } of scenes) {
      placesOf(this.board.puzzle, cells).forEach((place, i) => (now[place] = cells[i][2]));
    }
    const scene = scenes[scenes.length - 1];
    const said = scenes.map(({ text }) => make("p", {}, ...this.withSwatches(text)));
    const current = said[said.length - 1];
    said.slice(0, -1).forEach((past) => past.classList.add("past"));
    this.words.replaceChildren(...said, ...this.#choices(scene.cases ?? [], now), ...foot);
    this.words.scrollTop = current.offsetTop - said[0].offsetTop;
    this.#draw(scene, now);
  }

  /** Takes the scene off the board. */
  wipe() {
    this.#draw({ text: "" }, []);
  }

  /** Gives a text with a patch of colour before each colour's name. */
  withSwatches(/** @type {string} */ text) {
    const names = Object.keys(this.colors).sort((a, b) => b.length - a.length);
    if (!names.length) return [text];
    return text.split(new RegExp(`\\b(${names.join("|")})\\b`, "i")).map((part, i) => {
      if (i % 2 === 0) return part;
      const named = make("span", { className: "named" }, part);
      named.style.setProperty("--paint", this.colors[part.toLowerCase()]);
      return named;
    });
  }

  /** @type {(cases: Scene[], known: string[]) => HTMLElement[]} */
  #choices(cases, known) {
    const told = make("p");
    const buttons = cases.map((scene, i) =>
      button(String(i + 1), () => {
        buttons.forEach((other, j) => (other.ariaPressed = String(i === j)));
        told.replaceChildren(...this.withSwatches(scene.text));
        this.words.scrollTop = row.offsetTop;
        this.#draw(scene, known);
      }),
    );
    buttons.forEach((each, i) => (each.ariaPressed = String(i === 0)));
    const row = make("div", { className: "cases" }, "See each:", ...buttons);
    return cases.length ? [row, told] : [];
  }

  /** @type {(scene: Scene, known: string[]) => void} */
  #draw({ lines = [], supposed = [], follows = [], broken, cells = [] }, known) {
    const { board } = this;
    const { puzzle } = board;
    const along = [...lines, ...(broken ? [broken] : [])].flatMap((at) => cellsOf(puzzle, at));
    /** @type {Sketch} */
    const sketch = new Map();
    // The colours that cells may still take would only be noise away from the lines in question.
    const near = new Set(along);
    known.forEach((value, place) => {
      const wanted = [...value].length === 1 || near.has(place);
      if (wanted && value !== board.marks[place]) sketch.set(place, ["known", value]);
    });
    for (const [kind, marks] of Object.entries({ follows, supposed })) {
      placesOf(puzzle, marks).forEach((place, i) => sketch.set(place, [kind, marks[i][2]]));
    }
    board.sketch(sketch);
    board.tagLines(this.tag, lines);
    board.tagLines("wrong", broken ? [broken] : []);
    board.outline(placesOf(puzzle, cells));
    const sheet = this.words.closest(".sheet");
    const open = along.filter((place) => board.marks[place] === UNKNOWN);
    // A long line may not fit on the screen, so the cells that matter most are scrolled to last.
    for (const places of [along, open, placesOf(puzzle, [...supposed, ...follows, ...cells])]) {
      if (places.length) board.view.bringIntoView(places, sheet);
    }
  }
}
