// nonokit's solver for Node and browsers. It needs only nonokit.wasm beside it.
// The file is also its own worker: the second half runs off the main thread.

/** @typedef {{id: number, numbers?: Int32Array, sweeps?: number}} Job Without numbers, it cancels. */
/** @typedef {{id: number, status: number, cells?: Uint8Array}} Answer */
/** @typedef {{post: (job: Job) => void, keepAlive: (keep: boolean) => void}} Thread */

const WORKER = "nonokit-worker";
const MAX_SIDE = 1000;
const MAX_NUMBER = 1_000_000;
// The constants of core/nonokit.h.
const [STALLED, FOUND, EXHAUSTED, SWEEP_LIMIT, OUT_OF_MEMORY] = [1, 2, 3, 4, 5];
const [MAX_SWEEPS, SOLUTION, END] = [1, 0, 0];

/** @type {any} */
const host = globalThis;
const inNode = Boolean(host.process?.versions?.node) && !host.Worker;
// A computed name keeps bundlers from looking for Node's modules.
const nodeModule = (/** @type {string} */ name) => import(`node:${name}`);

export class NonogramSolverError extends Error {
  name = "NonogramSolverError";
}

/** @type {typeof import("./nonokit.mjs").solveNonogram} */
export async function solveNonogram(hints, options) {
  const { maxIterations, signal } = options ?? {};
  const rows = checked(hints?.rowsHints, "rowsHints");
  const columns = checked(hints?.columnsHints, "columnsHints");
  const limit = maxIterations ?? Infinity;
  if (!(limit === Infinity || (Number.isInteger(limit) && limit >= 0))) {
    throw new NonogramSolverError("maxIterations must be a whole number, 0 or more");
  }
  const clues = [...rows, ...columns].flatMap((clue) => [...clue, END]);
  const width = columns.length;
  const numbers = Int32Array.from([width, rows.length, 1, ...clues, 0]);
  const { status, cells } = await ask(numbers, limit < 2 ** 31 ? limit : -1, signal);
  if (cells)
    return rows.map((_, r) => Array.from(cells.slice(r * width, (r + 1) * width), Boolean));
  const causes = {
    [EXHAUSTED]: "The puzzle has no solution",
    [SWEEP_LIMIT]: `Line logic needs more than maxIterations (${limit}) sweeps`,
    [OUT_OF_MEMORY]: "The solver ran out of memory",
  };
  throw new NonogramSolverError(Reflect.get(causes, status) ?? "The solver refused the puzzle");
}

/**
 * @param {unknown} hints
 * @param {string} name
 * @returns {number[][]}
 */
function checked(hints, name) {
  if (!Array.isArray(hints) || hints.length === 0 || hints.length > MAX_SIDE) {
    throw new NonogramSolverError(`${name} must be an array of 1 to ${MAX_SIDE} hints`);
  }
  const isBlock = (/** @type {any} */ n) => Number.isInteger(n) && n > 0 && n <= MAX_NUMBER;
  return Array.from(hints, (hint, i) => {
    if (Array.isArray(hint) && hint.length === 1 && hint[0] === 0) return [];
    if (Array.isArray(hint) && Array.from(hint).every(isBlock)) return hint;
    throw new NonogramSolverError(
      `${name}[${i}] must be an array of whole numbers from 1 to ${MAX_NUMBER}, or [] or [0]`,
    );
  });
}

/** @type {Promise<Thread> | undefined} */
let thread;
/** @type {Map<number, (outcome: Answer | Error) => void>} */
const waiting = new Map();
let lastId = 0;

/**
 * @param {Int32Array} numbers
 * @param {number} sweeps
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function ask(numbers, sweeps, signal) {
  const { post, keepAlive } = await (thread ??= startThread());
  signal?.throwIfAborted();
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const forget = () => {
      waiting.delete(id);
      signal?.removeEventListener("abort", abort);
      keepAlive(waiting.size > 0);
    };
    const abort = () => {
      post({ id });
      forget();
      reject(signal?.reason);
    };
    waiting.set(id, (outcome) => {
      forget();
      if (outcome instanceof Error) reject(outcome);
      else resolve(outcome);
    });
    signal?.addEventListener("abort", abort);
    keepAlive(true);
    post({ id, numbers, sweeps });
  });
}

/** @returns {Promise<Thread>} */
async function startThread() {
  const { Worker } = inNode ? await nodeModule("worker_threads") : host;
  const options = inNode ? { workerData: WORKER, execArgv: [] } : { type: "module", name: WORKER };
  const worker = new Worker(new URL(import.meta.url), options);
  const hear = (/** @type {Answer} */ answer) => waiting.get(answer.id)?.(answer);
  const fail = (/** @type {{message?: string}} */ cause) => {
    thread = undefined;
    worker.terminate();
    const error = new NonogramSolverError(`The solver failed: ${cause.message ?? "no worker"}`);
    for (const settle of waiting.values()) settle(error);
  };
  if (inNode) {
    worker.on("message", hear).on("error", fail).unref();
  } else {
    worker.onmessage = (/** @type {MessageEvent} */ event) => hear(event.data);
    worker.onerror = fail;
  }
  return {
    post: (job) => worker.postMessage(job),
    // An idle worker must not keep Node from exiting.
    keepAlive: (keep) => (keep ? worker.ref?.() : worker.unref?.()),
  };
}

// The worker.

/** @returns {Promise<any>} The functions of core/nonokit.h. */
async function loadCore() {
  const url = new URL("nonokit.wasm", import.meta.url);
  const bytes = inNode
    ? await (await nodeModule("fs/promises")).readFile(url)
    : await (await fetch(url)).arrayBuffer();
  // The C library imports a few file functions, which the core never calls.
  const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) };
  const { exports } = (await host.WebAssembly.instantiate(bytes, imports)).instance;
  exports._initialize();
  return exports;
}

/** Each job gets a slice in turn, so a hard puzzle holds up neither an easy one nor an abort. */
function work(/** @type {any} */ port) {
  const loading = loadCore();
  const cancelled = new Set();
  const running = new Set();
  const breathe = () => new Promise((resume) => (host.setImmediate ?? setTimeout)(resume));

  const solve = async (/** @type {Required<Job>} */ { id, numbers, sweeps }) => {
    running.add(id);
    const core = await loading;
    const size = numbers[0] * numbers[1];
    const buffer = core.nk_allocate(Math.max(numbers.byteLength, size)) >>> 0;
    new Int32Array(core.memory.buffer).set(numbers, buffer / 4);
    const solver = core.nk_new(buffer, numbers.length);
    core.nk_set(solver, MAX_SWEEPS, sweeps);
    let status;
    while ((status = core.nk_run(solver, 30_000)) <= STALLED && !cancelled.has(id)) await breathe();
    let cells;
    if (status === FOUND) {
      core.nk_cells(solver, SOLUTION, buffer);
      cells = new Uint8Array(core.memory.buffer, buffer, size).slice();
    }
    core.nk_free(solver);
    core.nk_release(buffer);
    running.delete(id);
    cancelled.delete(id);
    port.postMessage({ id, status, cells });
  };

  // Only an uncaught error, not a rejected promise, reaches the main thread in a browser.
  const raise = (/** @type {unknown} */ error) =>
    setTimeout(() => {
      throw error;
    });
  port.onmessage = (/** @type {MessageEvent} */ { data }) => {
    if (data.numbers) solve(data).catch(raise);
    else if (running.has(data.id)) cancelled.add(data.id);
  };
}

if (inNode) {
  nodeModule("worker_threads").then(({ workerData, parentPort }) => {
    if (workerData === WORKER) work(parentPort);
  });
} else if (host.WorkerGlobalScope && host.name === WORKER) {
  work(host);
}
