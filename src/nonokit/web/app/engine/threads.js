// Where a job runs: on a worker or, if none can be started, in slices on the caller's thread.

import { compiledCore, host, inNode, nodeModule } from "./core.js";
import { NonogramSolverError } from "./errors.js";
import { Runner, breathe } from "./runner.js";

/** @import {Report, Task} from "./runner.js" */
/** @typedef {Pick<Runner, "advance" | "cancel">} Place */

const WORKER = "nonokit-worker";

/** @type {Promise<Place> | undefined} */
let startingPlace;
/** @type {Promise<Runner> | undefined} */
let ownRunner;
let lastJob = 0;

/** The runner on this thread. After a failure, the next call tries again. */
export const runnerHere = () =>
  (ownRunner ??= compiledCore()
    .then(Runner.of)
    .catch((error) => {
      ownRunner = undefined;
      throw error;
    }));

/**
 * @param {Task} task
 * @param {AbortSignal} [signal] Ends the job, and frees its memory.
 * @returns {(ms?: number) => Promise<Report>} Works on, for about so long or to the end.
 */
export function startJob(task, signal) {
  const id = ++lastJob;
  /** @type {Place | undefined} */
  let place;
  /** @type {(reason: unknown) => void} */
  let abandon = () => {};
  const abort = () => {
    place?.cancel(id);
    abandon(signal?.reason);
  };
  const forget = () => signal?.removeEventListener("abort", abort);
  signal?.addEventListener("abort", abort);

  async function advance(/** @type {number} */ ms) {
    const begun = Boolean(place);
    place ??= await (startingPlace ??= startPlace());
    signal?.throwIfAborted();
    const report = await place.advance(id, begun ? null : task, ms);
    if (report?.done) forget();
    return /** @type {Report} */ (report);
  }
  return (ms = Infinity) =>
    new Promise((resolve, reject) => {
      abandon = reject;
      signal?.throwIfAborted();
      advance(ms).then(resolve, reject);
    }).catch((error) => {
      forget();
      throw error;
    });
}

/** @returns {Promise<Place>} */
async function startPlace() {
  try {
    const module = await compiledCore();
    // A page's policy, another origin or a bundler that copies no files can all prevent a worker.
    return await startWorker(module).catch(placeHere);
  } catch (error) {
    startingPlace = undefined;
    throw error;
  }
}

/** @returns {Promise<Place>} */
async function placeHere() {
  const runner = await runnerHere();
  return {
    // A caller's loop over easy puzzles would otherwise never let the page draw.
    advance: (...job) => runner.advance(...job).finally(breathe),
    cancel: (id) => runner.cancel(id),
  };
}

/** @type {(module: WebAssembly.Module) => Promise<Place>} */
async function startWorker(module) {
  // Bundlers copy a file that is named like this, so the worker never runs the caller's own code.
  const url = new URL("./nonokit.mjs", import.meta.url);
  const { Worker } = inNode ? await nodeModule("worker_threads") : host;
  const options = inNode ? { workerData: WORKER, execArgv: [] } : { type: "module", name: WORKER };
  const worker = new Worker(url, options);
  /** @type {Map<number, (answer: {report?: Report, error?: string}) => void>} */
  const waiting = new Map();
  /** @type {string | undefined} */
  let failure;
  /** @type {(message: {id: number, [field: string]: unknown}) => Promise<Report | null>} */
  const ask = (message) =>
    new Promise((resolve, reject) => {
      if (failure) throw new NonogramSolverError(failure);
      waiting.set(message.id, ({ report = null, error }) => {
        waiting.delete(message.id);
        // An idle worker must not keep Node from exiting.
        if (!waiting.size) worker.unref?.();
        if (error) reject(new NonogramSolverError(error));
        else resolve(report);
      });
      worker.ref?.();
      worker.postMessage(message);
    });
  const hear = (/** @type {{id: number, report?: Report}} */ answer) =>
    waiting.get(answer.id)?.(answer);
  const fail = (/** @type {{message?: string}} */ cause) => {
    failure = `The solver failed: ${cause.message ?? "its worker could not be loaded"}`;
    if (!waiting.has(0)) startingPlace = undefined;
    worker.terminate();
    for (const settle of waiting.values()) settle({ error: failure });
  };
  if (inNode) worker.on("message", hear).on("error", fail);
  else {
    worker.onmessage = (/** @type {MessageEvent} */ event) => hear(event.data);
    worker.onerror = (/** @type {ErrorEvent} */ event) => {
      event.preventDefault();
      fail(event);
    };
  }
  await ask({ id: 0, module });
  return {
    advance: (id, task, ms) => ask({ id, task, ms }),
    cancel: (id) => worker.postMessage({ id, cancel: true }),
  };
}

/** If this thread is the worker, it answers the one that started it. */
export async function serveIfWorker() {
  const node = inNode ? await nodeModule("worker_threads") : null;
  if ((node ? node.workerData : host.WorkerGlobalScope && host.name) !== WORKER) return;
  const port = node?.parentPort ?? host;
  /** @type {Runner} */
  let runner;
  port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
    const { id, module, task, ms, cancel } = data;
    if (cancel) return runner.cancel(id);
    try {
      if (module) runner = await Runner.of(module);
      port.postMessage({ id, report: await runner.advance(id, task, ms) });
    } catch (error) {
      if (error instanceof NonogramSolverError) port.postMessage({ id, error: error.message });
      // After a trap the core cannot be trusted. Only an uncaught error gets the worker replaced.
      else
        setTimeout(() => {
          throw error;
        });
    }
  };
}
