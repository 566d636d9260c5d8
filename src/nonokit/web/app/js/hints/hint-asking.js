// Gets a hint from Python or, until that has loaded, from the core.

import { rowAndColumnOf } from "../../engine/geometry.js";
import { messageOf, plural } from "../dom.js";
import { moveFor } from "../engine.js";
import { isSandboxed } from "../framing.js";
import { differing, gridOf, placesOf, sizeOf } from "../puzzle.js";
import { call, isReady } from "../python.js";

/** @import {Move} from "../../engine/nonokit.mjs" */
/** @import {Mark, Puzzle, Step} from "../puzzle.js" */
/** @import {Scene} from "../replay/player.js" */
/**
 * @typedef {object} Hint
 * @property {"mistake" | "step" | "solved" | "stuck"} kind
 * @property {Mark[]} cells
 * @property {Mark[]} [conflict] Marks that no solution has together.
 * @property {Mark[]} [understood] The obvious crosses.
 * @property {boolean} complete False if there was no time to check the marks.
 * @property {string} text
 * @property {Step & {facts?: {walls: number[]}}} [step] Only a step on one line has facts.
 * @property {Step[]} [reasons] The steps that lead up to it.
 * @property {Scene[]} scenes For a step: where to look, the reasons, and the conclusion.
 * @property {Record<string, string>} colors
 * @property {() => Promise<Hint>} [worded] Loads the same hint with its reasons.
 */
/** @typedef {Pick<import("../play/game.js").Game, "marks" | "shownMarks">} Position */
/**
 * @typedef {{skipObvious: boolean, signal: AbortSignal, loading: () => void}} Options
 *   `loading` is called if nothing can be said until Python has loaded.
 */

const NO_REASONS = isSandboxed
  ? "The reasons can be loaded only on the full site"
  : "The reasons could not be loaded";

/**
 * A failure is given as a hint that says what went wrong.
 * @type {(puzzle: Puzzle, position: Position, options: Options) => Promise<Hint>}
 */
export async function askForHint(puzzle, { marks, shownMarks }, options) {
  // The automatic crosses are among the obvious ones. Left out, they also do not make a player who
  // only paints seem to be one who crosses.
  if (options.skipObvious || !differing(marks, shownMarks).length) {
    return hintFor(puzzle, marks, options);
  }
  const hint = await hintFor(puzzle, shownMarks, options);
  // An automatic cross is wrong only if a painted cell is, and the player can take back only that.
  return hint.kind === "mistake" ? hintFor(puzzle, marks, options) : hint;
}

/** @type {(puzzle: Puzzle, marks: string[], options: Options) => Promise<Hint>} */
async function hintFor(puzzle, marks, { skipObvious, signal, loading }) {
  const grid = gridOf(marks, puzzle.columns.length);
  const question = { puzzle, marks: grid, skip_obvious: skipObvious };
  async function fromPython() {
    if (isSandboxed) throw new Error(NO_REASONS);
    return call("hint", question, { signal });
  }
  try {
    if (isReady()) return await fromPython();
    // The core says where to look. Python will ask it the same question.
    const move = await moveFor(puzzle, grid, skipObvious, signal);
    signal.throwIfAborted();
    if (!move.complete || !move.cells.length) {
      loading();
      return await fromPython();
    }
    const hint = wordless(puzzle, move);
    // Should Python never come, the cells can still be shown.
    return move.axis ? { ...hint, worded: () => fromPython().catch(() => hint) } : hint;
  } catch (error) {
    const text = messageOf(error);
    return { kind: "stuck", cells: [], complete: false, text, scenes: [], colors: {} };
  }
}

/**
 * Says that the marks in some cells have a fault, such as being "wrong".
 * @type {(puzzle: Puzzle, places: number[], fault: string) => string}
 */
export function faultText(puzzle, places, fault) {
  if (places.length > 1) return `The ${plural(places.length, "outlined mark")} are ${fault}.`;
  const [row, column] = rowAndColumnOf(sizeOf(puzzle), places[0]);
  return `The mark at row ${row + 1}, column ${column + 1} is ${fault}.`;
}

/** @type {(puzzle: Puzzle, move: Move) => Hint} A step or a mistake, with no reasons. */
function wordless(puzzle, { kind, cells, axis, line = 0 }) {
  const hint = { kind, cells, complete: true, colors: {} };
  if (!axis) {
    return { ...hint, text: faultText(puzzle, placesOf(puzzle, cells), "wrong"), scenes: [] };
  }
  const lines = [{ axis, line }];
  const text = `${NO_REASONS}, but the outlined cells can be marked.`;
  const scenes = [
    { text: `Look at ${axis} ${line + 1}.`, lines },
    { text, lines, cells },
  ];
  return { ...hint, text, scenes };
}
