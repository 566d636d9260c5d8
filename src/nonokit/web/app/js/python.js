// The page's side of the worker that runs nonokit. Calls go one at a time, and can be abandoned.

import { isFramed, whenDownloadIsWanted } from "./framing.js";

/**
 * @typedef {object} Call
 * @property {{name: string, fields: object, data?: Uint8Array}} request
 * @property {(value: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {AbortSignal} [signal]
 */

// Python cannot be interrupted from outside. An abandoned call gets this long to end by itself,
// which is cheaper than starting Python again.
const GRACE_MS = 700;

/** @type {Call[]} */
const queue = [];
/** @type {Worker | undefined} */
let worker;
/** @type {Worker | undefined} */
let snapshotWorker;
/** @type {Call | undefined} */
let running;
let ready = false;
/** @type {PromiseWithResolvers<void> | undefined} */
let starting;

export const isReady = () => ready;

/** Whether a call would have to wait its turn. */
export const isBusy = () => !ready || Boolean(running);

/** Resolves once Python has started or failed to, or at once if it was never asked for. */
export const doneStarting = async () => starting?.promise;

/** Starts loading Python ahead of need, except in a frame, where the need may never come. */
export function warmUp() {
  if (!isFramed) start();
}

/** Starts loading Python, if that has not begun. */
function start() {
  if (worker) return;
  starting = Promise.withResolvers();
  // Python words its advice for the page that asks, which it knows by the worker's name.
  const name = document.body.dataset.page;
  worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module", name });
  snapshotWorker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.onerror = snapshotWorker.onerror = () => fail("its files could not be loaded");
  snapshotWorker.onmessage = ({ data }) => {
    if (data.broken) fail(data.broken);
    else worker?.postMessage(data, [data.snapshot]);
  };
  worker.onmessage = ({ data }) => {
    if (data.broken) return fail(data.broken);
    ready = true;
    starting?.resolve();
    if (data.error) running?.reject(new Error(data.error));
    else running?.resolve(data.value);
    running = undefined;
    sendNext();
  };
}

/**
 * Calls a method of bridge.py. Aborting the signal rejects at once.
 * @param {string} name
 * @param {object} fields
 * @param {{signal?: AbortSignal, data?: Uint8Array}} [options]
 * @returns {Promise<any>}
 */
export function call(name, fields, { signal, data } = {}) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const entry = { request: { name, fields, data }, resolve, reject, signal };
  const abandon = () => {
    reject(signal?.reason);
    setTimeout(() => running === entry && restart(), GRACE_MS);
  };
  if (signal?.aborted) abandon();
  signal?.addEventListener("abort", abandon);
  queue.push(entry);
  whenDownloadIsWanted(start);
  sendNext();
  return promise.finally(() => signal?.removeEventListener("abort", abandon));
}

function sendNext() {
  while (ready && !running && queue.length) {
    const next = queue.shift();
    if (next?.signal?.aborted) continue;
    running = next;
    worker?.postMessage(next?.request);
  }
}

function discard() {
  snapshotWorker?.terminate();
  worker?.terminate();
  worker = undefined;
  running = undefined;
  ready = false;
  starting?.resolve();
}

function restart() {
  discard();
  start();
}

/** Rejects every call that is waiting. The next call starts Python afresh. */
function fail(/** @type {string} */ cause) {
  const error = new Error(`A part of this page could not run (${cause})`);
  for (const entry of [running, ...queue.splice(0)]) entry?.reject(error);
  discard();
}
