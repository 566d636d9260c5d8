// Plays a step or a hint a stage at a time: its words, and what they speak of on the board.

import { rowAndColumnOf } from "../../engine/geometry.js";
import { make } from "../dom.js";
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
 * @property {string} [figure] The reason, which Python has drawn as SVG.
 * @property {[row: number, column: number][]} [focus] The cells that the drawn reason is about.
 */

export class Player {
  /**
   * This maps each colour's name to its value.
   * @type {Record<string, string>}
   */
  colors = {};
  /**
   * These are the cells that the words speak of, starting with those that matter most.
   * @type {number[]}
   */
  subject = [];
  /**
   * These are the cells of the lines to look at.
   * @type {number[]}
   */
  #along = [];
  /**
   * These are the words that show, with a paragraph for each scene.
   * @type {{text: string, paragraph: HTMLElement}[]}
   */
  #said = [];
  /** @type {Scene | undefined} */
  #drawn;
  /**
   * This says what each cell may be once the scenes have been told.
   * @type {string[]}
   */
  #known = [];
  #svg = "";

  /**
   * @param {Board} board
   * @param {HTMLElement} words Holds the text. A `.sheet` round it may cover the board.
   * @param {string} tag The class for the lines to look at.
   * @param {HTMLElement} [figure] Holds the drawn reason.
   */
  constructor(board, words, tag, figure) {
    this.board = board;
    this.words = words;
    this.tag = tag;
    this.figure = figure;
  }

  /**
   * Tells some scenes, and brings what the last one speaks of into view.
   * @param {Scene[]} scenes
   * @param {string[]} known For each cell, what it may be before the first scene.
   * @param {HTMLElement[]} foot What goes under the words.
   */
  show(scenes, known, ...foot) {
    this.#takeBackFrom(scenes.length - 1);
    this.tell(scenes, known);
    this.words.append(...foot);
    this.bringIntoView();
  }

  /**
   * Shows the last of these scenes, under the words of those before it. The board does not move.
   * Words that already show are left alone, so a screen reader announces only the new ones.
   * @type {(scenes: Scene[], known: string[]) => void}
   */
  tell(scenes, known) {
    this.#known = [...known];
    for (const { cells = [] } of scenes) {
      placesOf(this.board.puzzle, cells).forEach((place, i) => (this.#known[place] = cells[i][2]));
    }
    const firstNew = scenes.findIndex(({ text }, i) => text !== this.#said[i]?.text);
    if (this.#drawn && firstNew < 0 && scenes.length === this.#said.length) {
      return this.#draw(this.#drawn);
    }
    // After going back, the last scene is told afresh.
    this.#takeBackFrom(firstNew < 0 ? scenes.length - 1 : firstNew);
    for (const { text } of scenes.slice(this.#said.length)) {
      const paragraph = this.words.appendChild(make("p", {}, ...this.withSwatches(text)));
      this.#said.push({ text, paragraph });
    }
    const scene = scenes[scenes.length - 1];
    const paragraphs = this.#said.map(({ paragraph }) => paragraph);
    const current = paragraphs[paragraphs.length - 1];
    for (const paragraph of paragraphs) paragraph.classList.toggle("past", paragraph !== current);
    this.#draw(scene);
    this.words.scrollTop = current.offsetTop - paragraphs[0].offsetTop;
  }

  /**
   * Scrolls to what the scene speaks of, with as much of its lines as fits.
   * @param {number[]} [first] Cells that matter more still.
   */
  bringIntoView(first = []) {
    const { board } = this;
    const subject = [...first, ...this.subject];
    const open = this.#along.filter((place) => board.marks[place] === UNKNOWN);
    const anchor = subject[0] ?? open[0] ?? this.#along[0];
    if (anchor === undefined) return;
    const [row, column] = rowAndColumnOf(board, anchor);
    const distanceTo = (/** @type {number} */ place) => {
      const [r, c] = rowAndColumnOf(board, place);
      return Math.hypot(r - row, c - column);
    };
    const around = this.#along.toSorted((a, b) => distanceTo(a) - distanceTo(b));
    board.view.bringIntoView([...subject, ...around], this.words.closest(".sheet"));
  }

  /** Takes the scene off the board. */
  wipe() {
    this.#known = [];
    this.#draw({ text: "" });
    this.#drawn = undefined;
  }

  /** Takes the words away too. */
  clear() {
    this.wipe();
    this.#takeBackFrom(0);
  }

  /** Shows a drawn reason in place of the last one. */
  showFigure(svg = "") {
    if (svg === this.#svg) return;
    this.#svg = svg;
    if (!svg) return this.figure?.replaceChildren();
    // The markup is Python's own, in which a user's text is escaped.
    const fresh = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const old = this.figure?.firstElementChild;
    const isAlike = (/** @type {string} */ name) =>
      old?.getAttribute(name) === fresh.getAttribute(name);
    // A figure that only gains its conclusion is redrawn in place, so as not to be announced again.
    if (["aria-label", "viewBox"].every(isAlike)) old?.replaceChildren(...fresh.childNodes);
    else this.figure?.replaceChildren(fresh);
  }

  /** Keeps the words of the scenes before this one, and removes all else. */
  #takeBackFrom(/** @type {number} */ scene) {
    this.#said = this.#said.slice(0, scene).filter(({ paragraph }) => paragraph.isConnected);
    /** @type {Set<Node>} */
    const kept = new Set(this.#said.map(({ paragraph }) => paragraph));
    for (const node of [...this.words.childNodes]) if (!kept.has(node)) node.remove();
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

  /** @param {Scene} scene */
  #draw(scene) {
    const { lines = [], supposed = [], follows = [], broken, cells = [], focus = [] } = scene;
    const { board } = this;
    const { puzzle } = board;
    const inBroken = broken ? cellsOf(puzzle, broken) : [];
    const along = [...inBroken, ...lines.flatMap((at) => cellsOf(puzzle, at))];
    /** @type {Sketch} */
    const sketch = new Map();
    // The colours that cells may still take would only be noise away from the lines in question.
    const near = new Set(along);
    this.#known.forEach((value, place) => {
      const wanted = [...value].length === 1 || near.has(place);
      const isNews = value !== UNKNOWN && board.marks[place] === UNKNOWN;
      if (wanted && isNews) sketch.set(place, ["known", value]);
    });
    for (const [kind, marks] of Object.entries({ follows, supposed })) {
      placesOf(puzzle, marks).forEach((place, i) => sketch.set(place, [kind, marks[i][2]]));
    }
    board.sketch(sketch);
    board.tagLines(this.tag, lines);
    board.tagLines("wrong", broken ? [broken] : []);
    board.outline(placesOf(puzzle, cells));
    this.showFigure(scene.figure);

    // An argument keeps its earlier marks, but its words speak of those in the lines at hand.
    const marked = new Set(placesOf(puzzle, [...cells, ...focus, ...supposed, ...follows]));
    const atHand = [...marked].filter((place) => near.has(place));
    const breaking = inBroken.filter((place) => marked.has(place));
    this.subject = [...new Set([...breaking, ...atHand, ...marked])];
    this.#along = along;
    this.#drawn = scene;
  }
}
