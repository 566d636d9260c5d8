// Runs jobs on this thread. Each gets a moment in turn, so a hard puzzle holds up neither an easy
// one nor a cancellation.

import { host, startedCore } from "./core.js";
import { moveFor } from "./moves.js";
import { Solver } from "./solver.js";
import { gradeOf, knownSoFar, verdictOf } from "./verdicts.js";

/** @import {Encoded} from "./encoding.js" */
/** @import {Sliced} from "./solver.js" */
/**
 * @typedef {object} Task
 * @property {keyof typeof QUESTIONS} name
 * @property {Encoded} puzzle
 * @property {any} [details] The question's own, and the solver's settings.
 */
/** @typedef {{done: boolean, value: any}} Report Until it is done, the value is what is known. */

const QUESTIONS = {
  solution: (/** @type {Solver} */ solver) => solver.nextSolution(),
  verdict: verdictOf,
  grade: gradeOf,
  move: moveFor,
};
const TURN_MS = 10;

export class Runner {
  /** @type {Map<number, {solver: Solver, slices: Sliced<any>}>} */
  #jobs = new Map();
  #core;

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    return new Runner(await startedCore(module));
  }

  /** @param {any} core */
  constructor(core) {
    this.#core = core;
  }

  /** @type {(task: Task, most: number) => Report | null} The answer, if so many slices give it. */
  attempt(task, most) {
    const { solver, slices } = this.#begin(task);
    try {
      for (let slice = 0; slice < most; slice++) {
        const { done, value } = slices.next();
        if (done) return { done, value };
      }
      return null;
    } finally {
      solver.close();
    }
  }

  /** @type {(id: number, task: Task | null, ms: number) => Promise<Report | null>} */
  async advance(id, task, ms) {
    if (task) this.#jobs.set(id, this.#begin(task));
    const end = performance.now() + ms;
    try {
      for (let job; (job = this.#jobs.get(id)); await breathe()) {
        const turnEnd = performance.now() + TURN_MS;
        do {
          const { done, value } = job.slices.next();
          if (!done) continue;
          this.cancel(id);
          return { done, value };
        } while (performance.now() < turnEnd);
        if (performance.now() >= end) return { done: false, value: knownSoFar(job.solver) };
      }
      return null;
    } catch (error) {
      this.cancel(id);
      throw error;
    }
  }

  /** @param {number} id */
  cancel(id) {
    this.#jobs.get(id)?.solver.close();
    this.#jobs.delete(id);
  }

  /** @param {Task} task */
  #begin({ name, puzzle, details = {} }) {
    const solver = new Solver(this.#core, puzzle, details);
    return { solver, slices: QUESTIONS[name](solver, details) };
  }
}

/** Lets other events through. A timer would wait 4 ms, and in a hidden tab a second. */
export function breathe() {
  return new Promise((resume) => {
    if (host.setImmediate) return void host.setImmediate(resume);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}
