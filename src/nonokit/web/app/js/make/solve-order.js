// The view that shades each cell by when line logic solves it.

import { LEVELS } from "../../engine/constants.js";
import { byId, plural } from "../dom.js";
import { isPaint, marksOf } from "../puzzle.js";

/** @import {Fairness} from "../../engine/fairness.js" */
/** @import {Drawing} from "./drawing.js" */
/** @import {DrawingBoard} from "./drawing-board.js" */

/** This must match make.css. It also goes from light to dark, for eyes that confuse hues. */
const RAMP = [[245, 190, 20], [45, 170, 110], [35, 105, 190], [95, 30, 140]]; // prettier-ignore
const UNSOLVED = [150, 150, 150];
/** The last cells of any puzzle leave few lines to choose from, which is no stall. */
const ENDGAME = 0.9;

/** @param {number} share */
function hueAt(share) {
  const at = Math.min(share, 0.999) * (RAMP.length - 1);
  const from = RAMP[Math.floor(at)];
  const to = RAMP[Math.floor(at) + 1];
  return from.map((part, i) => part + (to[i] - part) * (at % 1));
}

export class SolveOrder {
  #slider = byId("round", HTMLInputElement);
  /** @type {Drawing | undefined} */
  #drawing;

  /** @param {DrawingBoard} drawingBoard */
  constructor(drawingBoard) {
    this.drawingBoard = drawingBoard;
  }

  /**
   * Shades the drawing or, without `fairness`, takes the shading away.
   * @type {(drawing: Drawing, fairness?: Fairness) => void}
   */
  show(drawing, fairness) {
    const slider = this.#slider;
    if (!fairness && !byId("order").hidden) this.drawingBoard.outline([]);
    byId("order").hidden = !fairness;
    if (!fairness) return this.drawingBoard.mark("order", []);
    const { rounds, times } = fairness;
    slider.max = String(rounds.length);
    if (drawing !== this.#drawing) slider.value = slider.max;
    this.#drawing = drawing;
    const marks = marksOf(drawing.grid);
    const known = [drawing.given.length];
    for (const { cells } of rounds) known.push(cells + known[known.length - 1]);

    const shade = () => {
      const last = slider.valueAsNumber;
      const hues = rounds.map((_, i) => hueAt(i / Math.max(1, rounds.length - 1)));
      const [strong, pale] = [0, 0.72].map((white) =>
        [UNSOLVED, ...hues].map((hue) => hue.map((part) => part + (255 - part) * white)),
      );
      this.drawingBoard.mark(
        "order",
        [...marks.keys()],
        (place) => (isPaint(marks[place]) ? strong : pale)[times[place] > last ? 0 : times[place]],
      );
      byId("round-text").textContent = textOf(fairness, last, known[last] / marks.length);
    };
    slider.oninput = () => {
      const round = slider.valueAsNumber;
      shade();
      this.drawingBoard.outline(
        [...times.keys()].filter((place) => round && times[place] === round),
      );
    };
    byId("tightest").onclick = () => {
      slider.valueAsNumber = stallOf(fairness, known);
      slider.dispatchEvent(new Event("input"));
    };
    shade();
  }
}

/**
 * Finds the round in which line logic stops or, if it never does, the one whose moves are the
 * hardest and the fewest.
 * @type {(fairness: Fairness, known: number[]) => number}
 */
function stallOf({ rounds, times }, known) {
  if (known[rounds.length] < times.length) return rounds.length;
  const isLate = (/** @type {number} */ i) => Number(known[i] >= ENDGAME * times.length);
  const [tightest = -1] = [...rounds.keys()].sort(
    (a, b) =>
      rounds[b].level - rounds[a].level ||
      isLate(a) - isLate(b) ||
      rounds[a].lines - rounds[b].lines,
  );
  return tightest + 1;
}

/** @type {(fairness: Fairness, last: number, share: number) => string} */
function textOf({ rounds }, last, share) {
  const moves = (/** @type {number} */ i) =>
    plural(rounds[i].lines, `${LEVELS[rounds[i].level]} move`);
  const stall = last === rounds.length && share < 1 ? " Then no line has a move." : "";
  if (!rounds.length) return share < 1 ? "No line has a first move." : "Every cell is given.";
  if (!last) return `A player starts with ${moves(0)}.`;
  const solved = `${Math.floor(100 * share)}% is then solved`;
  return `Round ${last} of ${rounds.length} has ${moves(last - 1)}, and ${solved}.${stall}`;
}
