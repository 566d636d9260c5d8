// What the pages ask of the core, which needs no Python and so answers at once.

import { takeCoreFrom } from "../engine/core.js";
import { UNDECIDED, cellsIn, encoded } from "../engine/encoding.js";
import { checkLines } from "../engine/line-check.js";
import { runnerHere, startJob } from "../engine/threads.js";
import { byId } from "./dom.js";

/** @import {LineCheck} from "../engine/line-check.js" */
/** @import {Move} from "../engine/nonokit.mjs" */
/** @import {Report, Task} from "../engine/runner.js" */
/** @import {Difficulty} from "../engine/verdicts.js" */
/** @import {Puzzle} from "./puzzle.js" */

// A browser is stingier with memory than a machine is, above all on a phone.
const MEGABYTES = 512;
// Most puzzles take less than a worker does to start, so they get about a frame on this thread.
const SLICES_HERE = 4;

// Printing can hold up the page for longer, but not for a long search.
const SLICES_TO_PRINT = 200;

// A page links to a gzipped core, which has two fifths of the size, as not every host compresses.
takeCoreFrom(async () => {
  const response = await fetch(byId("core", HTMLLinkElement).href);
  if (!response.ok) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
});

/** @typedef {(ms?: number) => Promise<Report>} Job Works on, for about so long or to the end. */

/** @type {(name: "verdict" | "grade", puzzle: Puzzle, signal: AbortSignal) => Job} */
export const ask = (name, puzzle, signal) => jobFor({ name, puzzle: encoded(puzzle) }, signal);

/** @type {(ms: number, puzzle: Puzzle, signal: AbortSignal) => Promise<Report>} It then gives up. */
export function verdictWithin(ms, puzzle, signal) {
  const done = new AbortController();
  const job = ask("verdict", puzzle, AbortSignal.any([signal, done.signal]));
  return job(ms).finally(() => done.abort());
}

/**
 * Once the core has loaded, gives a function that grades a puzzle at once. That gives null unless it
 * soon finds the puzzle to have one solution.
 * @returns {Promise<(puzzle: Puzzle) => Difficulty | null>}
 */
export async function quickGrader() {
  const runner = await runnerHere();
  return (given) => {
    const task = { puzzle: encoded(given), details: { megabytes: MEGABYTES } };
    const answer = (/** @type {Task["name"]} */ name) =>
      runner.attempt({ ...task, name }, SLICES_TO_PRINT)?.value ?? null;
    return answer("verdict")?.verdict === "unique" ? answer("grade") : null;
  };
}

/** @type {(puzzle: Puzzle, goal: string[], signal: AbortSignal) => Job} */
export function askFairness({ givens, ...clues }, goal, signal) {
  const puzzle = encoded(clues);
  const picture = cellsIn(goal, "goal", puzzle);
  const given = givens ? cellsIn(givens, "givens", puzzle) : null;
  return jobFor({ name: "fairness", puzzle, details: { picture, given }, live: true }, signal);
}

/** @type {(question: Task, signal: AbortSignal) => Job} */
function jobFor(question, signal) {
  const task = { ...question, details: { ...question.details, megabytes: MEGABYTES } };
  /** @type {Job | undefined} */
  let job;
  return async (ms) => {
    const runner = await runnerHere();
    signal.throwIfAborted();
    const atOnce = job ? null : runner.attempt(task, SLICES_HERE);
    return atOnce ?? (job ??= startJob(task, signal))(ms);
  };
}

/** @type {(puzzle: Puzzle, grid: string[], skipObvious: boolean, signal: AbortSignal) => Promise<Move>} */
export async function moveFor(given, grid, skipObvious, signal) {
  const puzzle = encoded(given);
  const details = { marks: cellsIn(grid, "marks", puzzle), skipObvious };
  return (await jobFor({ name: "move", puzzle, details }, signal)()).value;
}

/**
 * Once the core has loaded, gives a function that checks every line at once, until the signal ends.
 * @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<(marks: string[]) => LineCheck[]>}
 */
export async function lineChecker(given, signal) {
  const puzzle = encoded(given);
  const runner = await runnerHere();
  signal.throwIfAborted();
  const solver = runner.solverFor(puzzle);
  signal.addEventListener("abort", () => solver.close());
  const colors = new Map(puzzle.symbols.map((symbol, color) => [symbol, color]));
  return (marks) => {
    // A game that is being left may still redraw itself.
    if (signal.aborted) return [];
    return checkLines(solver, new Uint8Array(marks.map((mark) => colors.get(mark) ?? UNDECIDED)));
  };
}
