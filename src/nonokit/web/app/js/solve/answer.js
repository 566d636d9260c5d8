// Shows what the solver found: the verdict in words, and the grid.

import { button, byId, capitalised, make, plural } from "../dom.js";
import { minutesNote, minutesText } from "../minutes.js";
import { UNKNOWN, marksOf, placesOf, startingMarks } from "../puzzle.js";

/** @import {Board} from "../board/board.js" */
/** @import {Line} from "../puzzle.js" */
/** @import {Difficulty, Verdict} from "../../engine/verdicts.js" */
/**
 * @typedef {Verdict & {shown: number, suspects?: Line[]}} Result `shown` picks the solution that
 *   is drawn, and `suspects` are the lines of the likeliest typo.
 */
/** @typedef {[row: number, column: number]} Cell */
/** @typedef {{certain: string[], solutions: string[][]}} SoFar */

export function hideAnswer() {
  for (const id of ["verdict", "blots", "typos", "replay", "working", "halted"])
    byId(id).hidden = true;
}

/** @type {(tone: string, headline: string, reason: string, ...choices: HTMLElement[]) => void} */
export function announce(tone, headline, reason, ...choices) {
  Object.assign(byId("verdict"), { hidden: false, className: `verdict ${tone}` });
  byId("headline").textContent = headline;
  byId("reason").textContent = reason;
  byId("choices").replaceChildren(...choices);
}

/** @type {(board: Board, result: Result) => void} */
export function drawResult(board, { solutions, shown, differing, suspects }) {
  const grid = solutions[shown];
  board.show(grid ? marksOf(grid) : startingMarks(board.puzzle));
  board.tagLines("current", []);
  board.tagLines("wrong", suspects ?? []);
  board.outline(placesOf(board.puzzle, differing), "doubt");
}

/**
 * Makes an ambiguous puzzle's own picture the first of the two solutions.
 * @type {(result: Result, goal: string[]) => Result}
 */
export function withGoalFirst(result, goal) {
  const other = result.solutions.find((grid) => grid.join() !== goal.join());
  if (!other) return result;
  const differing = goal.flatMap((row, r) => {
    const others = [...other[r]];
    return [...row].flatMap((sign, c) => (sign === others[c] ? [] : [[r, c]]));
  });
  return { ...result, solutions: [goal, other], differing: /** @type {Cell[]} */ (differing) };
}

/** Words the banner of an impossible puzzle, from whatever has been found so far. */
export function showCause(/** @type {(string | undefined)[]} */ ...sentences) {
  byId("reason").textContent = sentences.filter(Boolean).join(" ");
}

/** Adds a sentence to the banner. */
export function addToReason(/** @type {string} */ sentence) {
  showCause(byId("reason").textContent, sentence);
}

/** @type {(board: Board, result: Result, showOther: () => void) => void} */
export function showVerdict(board, result, showOther) {
  drawResult(board, result);
  if (result.verdict === "none") {
    announce("bad", "Impossible: no grid fits these clues", "");
  } else if (result.verdict === "multiple") {
    const other = button("Show the other", showOther);
    const cells = plural(result.differing.length, "cell");
    const reason = `Two grids fit every clue. They differ in ${cells}, which the answer outlines.`;
    announce("doubtful", "Ambiguous: more than one solution", reason, other);
  } else if (result.lineSolvable) {
    announce("good", "One solution, with no guessing", "It can be solved one line at a time.");
  } else {
    const reason = "At some point no single line decides a cell, so you must think ahead.";
    announce("good", "One solution, but beyond line logic", reason);
  }
}

/** @param {Difficulty} difficulty */
export function showDifficulty({ grade, minutes }) {
  const gradeLink = { href: "techniques.html#grades", target: "_blank", className: "badge grade" };
  const timeLink = {
    href: "techniques.html#times",
    target: "_blank",
    className: "badge estimate",
    title: minutesNote([grade]),
  };
  byId("choices").replaceChildren(
    make("a", gradeLink, `Grade: ${capitalised(grade)}`),
    minutes === null ? "" : make("a", timeLink, `Time: ${minutesText(minutes, grade)}`),
  );
}

/** @type {(board: Board, result: SoFar | null, headline: string, goOn?: () => void) => void} */
export function showSoFar(board, result, headline, goOn) {
  const marks = result ? marksOf(result.certain) : startingMarks(board.puzzle);
  const known = marks.filter((mark) => mark !== UNKNOWN).length.toLocaleString("en");
  const sentences = [`${known} of ${plural(marks.length, "cell")} are certain so far.`];
  const choices = goOn ? [button("Go on", goOn, "primary")] : [];
  if (result?.solutions.length) {
    sentences.push("One solution is found, but there may be another.");
    choices.push(button("Show that solution", () => board.show(marksOf(result.solutions[0]))));
  }
  board.show(marks);
  announce("pending", headline, sentences.join(" "), ...choices);
}
