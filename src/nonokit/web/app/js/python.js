// The page's side of the worker that runs nonokit.

import { isFramed, whenDownloadIsWanted } from "./framing.js";
import { Calls } from "./pyodide/calls.js";

/** @import {Host} from "./pyodide/calls.js" */

/** @type {Host["start"]} */
function start(hear) {
  // Python words its advice for the page that asks, which it knows by the worker's name.
  const name = document.body.dataset.page;
  const worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module", name });
  const unpacker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  worker.onerror = unpacker.onerror = () => hear({ broken: "its files could not be loaded" });
  worker.onmessage = ({ data }) => hear(data);
  unpacker.onmessage = ({ data }) => {
    if (data.broken) hear(data);
    else worker.postMessage(data, [data.snapshot]);
  };
  return {
    post: (request) => worker.postMessage(request),
    stop() {
      unpacker.terminate();
      worker.terminate();
    },
  };
}

const calls = new Calls({
  start,
  whenWanted: whenDownloadIsWanted,
  refusal: (message) => new Error(message),
  failure: (cause) => new Error(`A part of this page could not run (${cause})`),
});

export const isReady = () => calls.isReady;

/** Whether a call would have to wait its turn. */
export const isBusy = () => calls.isBusy;

/** Resolves once Python has started or failed to, or at once if it was never asked for. */
export const doneStarting = async () => calls.starting;

/** Starts loading Python ahead of need, except in a frame, where the need may never come. */
export function warmUp() {
  if (!isFramed) calls.warmUp();
}

/**
 * Calls a method of bridge.py. Aborting the signal rejects at once.
 * @param {string} name
 * @param {object} fields
 * @param {{signal?: AbortSignal, data?: Uint8Array}} [options]
 */
export function call(name, fields, { signal, data } = {}) {
  return calls.call({ name, fields, data }, signal);
}
