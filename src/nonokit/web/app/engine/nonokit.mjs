// The module's public functions. The file is also the worker on which they run.

import { cellsIn, encoded } from "./encoding.js";
import { NonogramSolverError } from "./errors.js";
import { serveIfWorker, startJob } from "./threads.js";
import { phraseOf } from "./variants.js";
import { UNGRADED } from "./verdicts.js";

/** @import {Task} from "./runner.js" */

export { generate } from "../js/module/generate.js";
export { hint } from "../js/module/hint.js";
export { NonogramSolverError };

/** @type {(task: Task, signal?: AbortSignal) => Promise<any>} */
const answerTo = async (task, signal) => (await startJob(task, signal)()).value;

/** @type {typeof import("./nonokit.mjs").solveNonogram} */
export async function solveNonogram(hints, options) {
  const { maxIterations, signal } = options ?? {};
  const { rowsHints, columnsHints } = hints ?? {};
  for (const [name, clues] of Object.entries({ rowsHints, columnsHints })) {
    const withheld = Array.isArray(clues) ? clues.indexOf(null) : -1;
    if (withheld >= 0) throw new NonogramSolverError(`${name}[${withheld}] must be an array`);
  }
  const puzzle = encoded({ rowsHints, columnsHints }, "Hints");
  if (puzzle.symbols.length > 2) {
    const cause = `does not apply to ${phraseOf("triangles")}, so use analyse`;
    throw new NonogramSolverError(`solveNonogram ${cause}`);
  }
  const limit = maxIterations ?? Infinity;
  if (!(limit === Infinity || (Number.isInteger(limit) && limit >= 0))) {
    throw new NonogramSolverError("maxIterations must be a whole number, 0 or more");
  }
  const details = limit < 2 ** 31 ? { maxSweeps: limit } : {};
  /** @type {Uint8Array | null} */
  const cells = await answerTo({ name: "solution", puzzle, details }, signal);
  if (!cells) throw new NonogramSolverError("The puzzle has no solution");
  const { width } = puzzle;
  return rowsHints.map((_, r) => Array.from(cells.subarray(r * width, (r + 1) * width), Boolean));
}

/** @type {typeof import("./nonokit.mjs").analyse} */
export async function analyse(given, options) {
  const [puzzle, signal] = [encoded(given), options?.signal];
  const found = await answerTo({ name: "verdict", puzzle }, signal);
  const { verdict, lineSolvable, solutions, differing } = found;
  const difficulty =
    verdict === "unique" ? await answerTo({ name: "grade", puzzle }, signal) : UNGRADED;
  return { verdict, lineSolvable, solutions, differing, ...difficulty };
}

/** @type {typeof import("./nonokit.mjs").nextMove} */
export async function nextMove(given, marks, options) {
  const puzzle = encoded(given);
  const grid = marks ?? given.saved ?? Array(puzzle.height).fill("?".repeat(puzzle.width));
  const details = { marks: cellsIn(grid, marks ? "marks" : "saved", puzzle) };
  return answerTo({ name: "move", puzzle, details }, options?.signal);
}

serveIfWorker();
