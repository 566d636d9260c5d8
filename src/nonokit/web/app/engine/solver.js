// The live solver: a puzzle loaded into the core. No other JavaScript calls the C interface.
// Whatever can take long is a generator, which yields after each slice of work.

import { FIGURE, GRID, SETTING, STATUS } from "./constants.js";
import { UNDECIDED, changedClues, planesOf } from "./encoding.js";
import { NonogramSolverError } from "./errors.js";

/** @import {Encoded} from "./encoding.js" */
/**
 * @template T
 * @typedef {Generator<void, T, void>} Sliced
 */

/** In the core's units, each very roughly a microsecond. */
const SLICE = 4000;
const MISFIT = "The answer does not fit the clues, which is a bug in nonokit";

export class Solver {
  /** Whether line logic has stalled, so that the search has begun. */
  stalled = false;
  /** @type {Uint8Array[]} Since the assumptions last changed. */
  found = [];
  #sinceYield = 0;
  #core;
  #handle;

  /**
   * @param {any} core
   * @param {Encoded} puzzle
   * @param {{megabytes?: number, maxSweeps?: number}} settings
   */
  constructor(core, puzzle, { megabytes, maxSweeps }) {
    this.puzzle = puzzle;
    this.maxSweeps = maxSweeps;
    this.#core = core;
    this.#handle = this.#call("nk_new", puzzle.numbers, puzzle.numbers.length);
    if (megabytes) core.nk_set(this.#handle, SETTING.megabytes, megabytes);
    if (maxSweeps !== undefined) core.nk_set(this.#handle, SETTING.maxSweeps, maxSweeps);
  }

  close() {
    this.#core.nk_free(this.#handle);
    this.#handle = 0;
  }

  /** Becomes another puzzle by editing its clues, if nothing else differs, and says whether. */
  become(/** @type {Encoded} */ puzzle) {
    const changes = changedClues(this.puzzle, puzzle);
    if (!changes) return false;
    this.#call("nk_change_clues", this.#handle, changes, changes.length);
    this.puzzle = puzzle;
    this.assume(null);
    return true;
  }

  /** Confines the cells to these, in place of any earlier assumption, and starts again. */
  assume(/** @type {Uint8Array | null} */ cells) {
    this.#call("nk_assume", this.#handle, cells ? this.#planes(cells) : 0);
    [this.stalled, this.found] = [false, []];
  }

  /** @returns {Sliced<Uint8Array | null>} One that was not found before, if there is one. */
  *nextSolution() {
    // Line logic alone leaves no room for another.
    if (this.found.length && !this.stalled) return null;
    for (;;) {
      const status = yield* this.#news(this.#core.nk_run(this.#handle, SLICE));
      if (status === STATUS.stalled) this.stalled = true;
      if (status === STATUS.exhausted) return null;
      if (status !== STATUS.found) continue;
      const solution = this.#checked(this.#cells(GRID.solution));
      this.found.push(solution);
      return solution;
    }
  }

  /** What holds in every solution, as far as is known. */
  certain() {
    return this.#cells(GRID.certain);
  }

  /** @returns {number | null} The line that line logic could not fit: rows, then columns. */
  failedLine() {
    const line = this.#core.nk_get(this.#handle, FIGURE.failedLine);
    return line < 0 ? null : line;
  }

  /**
   * Starts on one of the core's questions, about the puzzle with the cells that are assumed.
   * @param {number} question
   * @param {Uint8Array} [solution] One that is already known.
   */
  ask(question, solution) {
    if (solution) this.#call("nk_ask", this.#handle, question, this.#planes(solution), 1);
    else this.#core.nk_ask(this.#handle, question, 0, 0);
  }

  /**
   * Works on a question until there is news, or until so much work is done.
   * @type {(question: number, work?: number) => Sliced<number>}
   */
  *workOn(question, work = Infinity) {
    let status = STATUS.paused;
    for (let left = work; status === STATUS.paused && left > 0; left -= SLICE)
      status = yield* this.#news(this.#core.nk_work_on(this.#handle, question, SLICE));
    return status;
  }

  /** @type {(question: number, list: number) => Int32Array} As far as it is known. */
  answer(question, list) {
    const numbers = new Int32Array(this.#core.nk_answer(this.#handle, question, list, 0, 0));
    this.#call("nk_answer", this.#handle, question, list, numbers, numbers.length);
    return numbers;
  }

  /** @type {(status: number) => Sliced<number>} */
  *#news(status) {
    if (status === STATUS.outOfMemory)
      throw new NonogramSolverError("The solver ran out of memory");
    if (status === STATUS.badPuzzle) throw new NonogramSolverError("The solver refused the puzzle");
    if (status === STATUS.badSolution) throw new NonogramSolverError(MISFIT);
    if (status === STATUS.sweepLimit) {
      const message = `Line logic needs more than maxIterations (${this.maxSweeps}) sweeps`;
      throw new NonogramSolverError(message);
    }
    this.#sinceYield += this.#core.nk_get(this.#handle, FIGURE.spent);
    if (this.#sinceYield >= SLICE) {
      this.#sinceYield = 0;
      yield;
    }
    return status;
  }

  /** @param {Uint8Array} cells */
  #planes(cells) {
    return planesOf(this.puzzle, (at, color) => cells[at] === UNDECIDED || cells[at] === color);
  }

  /** @param {number} grid */
  #cells(grid) {
    const cells = new Uint8Array(this.puzzle.width * this.puzzle.height);
    this.#call("nk_cells", this.#handle, grid, cells);
    return cells;
  }

  /** Checks a solution, by code that the search does not share. */
  #checked(/** @type {Uint8Array} */ cells) {
    const { width, height, symbols, lengths, letters } = this.puzzle;
    const codes = symbols.map((symbol) => symbol.codePointAt(0) ?? 0);
    const text = new Int32Array(cells).map((n) => codes[n]);
    if (this.#call("nk_meets_clues", text, width, height, lengths, letters, lengths.length))
      return cells;
    throw new NonogramSolverError(MISFIT);
  }

  /**
   * Arrays are copied in, and back out afterwards.
   * @type {(name: string, ...values: (number | Int32Array | Uint8Array)[]) => number}
   */
  #call(name, ...values) {
    const core = this.#core;
    /** @type {[number, Uint8Array][]} */
    const copies = [];
    // A view dies when the memory grows, so each copy takes a new one.
    const memory = () => new Uint8Array(core.memory.buffer);
    const numbers = values.map((value) => {
      if (typeof value === "number") return value;
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      const address = core.nk_allocate(bytes.length) >>> 0;
      if (!address) throw new NonogramSolverError("The solver ran out of memory");
      memory().set(bytes, address);
      copies.push([address, bytes]);
      return address;
    });
    const answer = core[name](...numbers);
    for (const [address, bytes] of copies) {
      bytes.set(memory().subarray(address, address + bytes.length));
      core.nk_release(address);
    }
    return answer;
  }
}
