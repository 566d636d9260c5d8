// What the pages ask of the core, which needs no Python and so answers at once.

import { cellsIn, encoded } from "../engine/encoding.js";
import { runnerHere, startJob } from "../engine/threads.js";

/** @import {Move} from "../engine/nonokit.mjs" */
/** @import {Report, Task} from "../engine/runner.js" */
/** @import {Puzzle} from "./puzzle.js" */

// A browser is stingier with memory than a machine is, above all on a phone.
const MEGABYTES = 512;
// Most puzzles take less than a worker does to start, so they get about a frame on this thread.
const SLICES_HERE = 4;

/**
 * @param {Task["name"]} name
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 * @param {object} [details]
 * @returns {(ms?: number) => Promise<Report>} Works on, for about so long or to the end.
 */
export function ask(name, puzzle, signal, details) {
  const task = { name, puzzle: encoded(puzzle), details: { ...details, megabytes: MEGABYTES } };
  /** @type {ReturnType<typeof startJob> | undefined} */
  let job;
  return async (ms) => {
    const runner = await runnerHere();
    signal.throwIfAborted();
    const atOnce = job ? null : runner.attempt(task, SLICES_HERE);
    return atOnce ?? (job ??= startJob(task, signal))(ms);
  };
}

/** @type {(puzzle: Puzzle, grid: string[], painting: boolean, signal: AbortSignal) => Promise<Move>} */
export async function moveFor(puzzle, grid, painting, signal) {
  const marks = cellsIn(grid, "marks", encoded(puzzle));
  return (await ask("move", puzzle, signal, { marks, painting })()).value;
}
