// The live solver: a puzzle loaded into the core. No other JavaScript calls the C interface.
// Whatever can take long is a generator, which yields after each slice of work.

import { UNDECIDED, changedClues, planesOf } from "./encoding.js";
import { NonogramSolverError } from "./errors.js";

/** @import {Encoded} from "./encoding.js" */
/**
 * @template T
 * @typedef {Generator<void, T, void>} Sliced
 */

// The constants of core/nonokit.h.
const [PAUSED, STALLED, FOUND, EXHAUSTED, SWEEP_LIMIT, OUT_OF_MEMORY] = [0, 1, 2, 3, 4, 5];
const [MAX_SWEEPS, MEGABYTES] = [1, 2];
const [SPENT, FAILED_LINE] = [0, 1];
const [SOLUTION, CERTAIN, DEDUCED] = [0, 1, 2];
const [EASIEST, BY_ROUNDS, TALLIES] = [6, 7, 5];
export const LEVELS = ["easy", "medium", "hard", "expert", "lookahead", "search"];
export const [EXPERT, LOOKAHEAD, SEARCH] = [3, 4, 5];
/** In the core's units, each very roughly a microsecond. */
const SLICE = 4000;

/** @typedef {{steps: number, blocks: number, open: number, idle: number}} Tally As nk_tally's. */

export class OutOfWork extends Error {}

export class Solver {
  /** Whether line logic has stalled, so that the search has begun. */
  stalled = false;
  /** @type {Uint8Array[]} Since the assumptions last changed. */
  found = [];
  /** Searching throws OutOfWork once this is spent. */
  workLeft = Infinity;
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
    if (megabytes) core.nk_set(this.#handle, MEGABYTES, megabytes);
    if (maxSweeps !== undefined) core.nk_set(this.#handle, MAX_SWEEPS, maxSweeps);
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
    [this.puzzle, this.workLeft] = [puzzle, Infinity];
    this.assume(null);
    return true;
  }

  /** Confines the cells to these, in place of any earlier assumption, and starts again. */
  assume(/** @type {Uint8Array | null} */ cells) {
    this.#call("nk_assume", this.#handle, cells ? this.#planes(cells) : 0);
    [this.stalled, this.found] = [false, []];
  }

  /** From a puzzle with no givens, one with these. Its search is only as large as the rest. */
  given(/** @type {Uint8Array} */ cells) {
    const numbers = Int32Array.from([
      ...this.puzzle.numbers.subarray(0, -1),
      1,
      ...this.#planes(cells),
    ]);
    return new Solver(this.#core, { ...this.puzzle, numbers }, {});
  }

  /** Straight after a solution: finds only those that differ from one of these cells. */
  differFrom(/** @type {Uint8Array} */ cells) {
    this.#call("nk_differ", this.#handle, this.#planes(cells));
  }

  /** @returns {Sliced<Uint8Array | null>} One that was not found before, if there is one. */
  *nextSolution() {
    // Line logic alone leaves no room for another.
    if (this.found.length && !this.stalled) return null;
    for (;;) {
      if (this.workLeft <= 0) throw new OutOfWork();
      const status = yield* this.#news(this.#core.nk_run(this.#handle, SLICE));
      if (status === STALLED) this.stalled = true;
      if (status === EXHAUSTED) return null;
      if (status !== FOUND) continue;
      const solution = this.#checked(this.#cells(SOLUTION));
      this.found.push(solution);
      return solution;
    }
  }

  /** What holds in every solution, as far as is known. */
  certain() {
    return this.#cells(CERTAIN);
  }

  /** @returns {number | null} The line that line logic could not fit: rows, then columns. */
  failedLine() {
    const line = this.#core.nk_get(this.#handle, FAILED_LINE);
    return line < 0 ? null : line;
  }

  /**
   * Applies a level's rules to what is deduced so far, until they have nothing to add.
   * @param {number} level
   * @returns {Sliced<boolean>} False if a clue cannot be met.
   */
  *deduce(level) {
    for (;;) {
      const status = yield* this.#news(this.#core.nk_deduce(this.#handle, level, SLICE));
      if (status !== PAUSED) return status !== EXHAUSTED;
    }
  }

  deduced() {
    return this.#cells(DEDUCED);
  }

  /** The cells that deducing has left open, in parts that have no bearing on each other. */
  parts() {
    const firsts = new Int32Array(this.puzzle.width * this.puzzle.height);
    this.#call("nk_parts", this.#handle, firsts);
    /** @type {Map<number, number[]>} */
    const parts = new Map();
    firsts.forEach((first, at) =>
      first === at ? parts.set(at, [at]) : parts.get(first)?.push(at),
    );
    return [...parts.values()].sort((one, other) => one.length - other.length);
  }

  /** @returns {Sliced<Tally[]>} What each level does, and last the lines that are left over. */
  *tallies() {
    this.#core.nk_begin_deducing(this.#handle, 0);
    yield* this.deduce(EASIEST);
    return this.#tallies();
  }

  /** @type {(note: (tallies: Tally[]) => void) => Sliced<Tally[]>} The same, a round at a time. */
  *talliesByRounds(note) {
    this.#core.nk_begin_deducing(this.#handle, 0);
    // A round looks at each line only a few times, so it needs no slicing.
    while ((yield* this.#news(this.#core.nk_deduce(this.#handle, BY_ROUNDS, 2 ** 30))) === PAUSED)
      note(this.#tallies());
    return this.#tallies();
  }

  /**
   * What a level's rules would do to one line: how many options its cells would lose, or -1 if
   * its clue cannot be met, and for each cell the colour that they would newly decide.
   * @param {number} level
   * @param {number} line
   * @returns {Sliced<{lost: number, decided: Uint8Array}>}
   */
  *offer(level, line) {
    const { width, height } = this.puzzle;
    const decided = new Uint8Array(line < height ? width : height);
    const lost = this.#call("nk_offer", this.#handle, level, line, decided);
    yield* this.#spend();
    return { lost, decided };
  }

  /** @type {(level: number, line: number) => Sliced<void>} */
  *take(level, line) {
    this.#core.nk_take(this.#handle, level, line);
    yield* this.#spend();
  }

  /** @type {(status: number) => Sliced<number>} */
  *#news(status) {
    if (status === OUT_OF_MEMORY) throw new NonogramSolverError("The solver ran out of memory");
    if (status > OUT_OF_MEMORY) throw new NonogramSolverError("The solver refused the puzzle");
    if (status === SWEEP_LIMIT) {
      const message = `Line logic needs more than maxIterations (${this.maxSweeps}) sweeps`;
      throw new NonogramSolverError(message);
    }
    yield* this.#spend();
    return status;
  }

  /** @returns {Sliced<void>} */
  *#spend() {
    const spent = this.#core.nk_get(this.#handle, SPENT);
    this.workLeft -= spent;
    if ((this.#sinceYield += spent) < SLICE) return;
    this.#sinceYield = 0;
    yield;
  }

  #tallies() {
    const sums = new Int32Array(4 * TALLIES);
    this.#call("nk_tally", this.#handle, sums);
    return Array.from({ length: TALLIES }, (_, level) => {
      const [steps, blocks, open, idle] = sums.subarray(4 * level);
      return { steps, blocks, open, idle };
    });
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
    throw new NonogramSolverError("The answer does not fit the clues, which is a bug in nonokit");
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
