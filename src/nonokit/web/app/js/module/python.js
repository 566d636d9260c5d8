// The module's side of the worker that runs Python.

import { compiledCore, host, inNode, nodeModule } from "../../engine/core.js";
import { NonogramSolverError } from "../../engine/errors.js";
import { Calls } from "../pyodide/calls.js";

/** @import {Answer, Host} from "../pyodide/calls.js" */

function filesBesideCore() {
  const core = new URL("./nonokit.wasm", import.meta.url);
  const paths = Object.entries(PYTHON_PATHS);
  return Object.fromEntries(paths.map(([name, path]) => [name, new URL(path, core).href]));
}

let fileUrls = filesBesideCore;

/** Has Python loaded from the URLs that this function gives. */
export function takeFilesFrom(/** @type {typeof fileUrls} */ source) {
  fileUrls = source;
}

/** @type {(url: URL, hear: (answer: Answer) => void) => Promise<any>} */
async function nodeWorker(url, hear) {
  const { Worker } = await nodeModule("worker_threads");
  // With streams of its own, the worker cannot write on the program's output.
  return new Worker(url, { execArgv: [], stdout: true, stderr: true })
    .on("message", hear)
    .on("error", (/** @type {Error} */ error) => hear({ broken: error.message }));
}

/**
 * A worker's script must have the page's origin, but it may import from another.
 * @param {URL} url
 */
function ownScriptFor(url) {
  const source = `import ${JSON.stringify(url)};`;
  // A sandboxed frame has no origin, and Chromium starts no module from a blob there.
  if (host.origin === "null") return `data:text/javascript,${encodeURIComponent(source)}`;
  if (url.origin === host.origin) return url;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** @type {(url: URL, hear: (answer: Answer) => void) => Worker} */
function webWorker(url, hear) {
  const worker = new Worker(ownScriptFor(url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ broken: event.message || `${url} is missing, or the page may not run it as a worker` });
  };
  return worker;
}

/** @param {(answer: Answer) => void} hear */
async function startWorker(hear) {
  const files = fileUrls();
  const worker = await (inNode ? nodeWorker : webWorker)(new URL(files.worker), hear);
  compiledCore().then(
    (core) => worker.postMessage({ files, core }),
    (error) => hear({ broken: error.message }),
  );
  return worker;
}

/** @type {Host["start"]} */
function start(hear) {
  const starting = startWorker(hear).catch((error) => hear({ broken: error.message }));
  return {
    post: (request) => starting.then((worker) => worker.postMessage(request)),
    stop: () => starting.then((worker) => worker?.terminate()),
    // An idle worker must not keep Node from exiting.
    hold: (isAwaited) =>
      starting.then((worker) => (isAwaited ? worker?.ref?.() : worker?.unref?.())),
  };
}

/** @type {Host["failure"]} */
function failure(cause, hadStarted) {
  if (hadStarted) return new NonogramSolverError(`Python failed (${cause})`);
  const paths = Object.values(PYTHON_PATHS).join(", ");
  return new NonogramSolverError(
    `Python could not be loaded (${cause}). hint and generate need these files of the built site,` +
      ` at these paths from nonokit.mjs: ${paths}`,
  );
}

export const python = new Calls({
  start,
  whenWanted: (warmUp) => warmUp(),
  refusal: (message) => new NonogramSolverError(message),
  failure,
});
