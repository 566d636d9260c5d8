// What the pages' worker and the module's have in common: the nonokit package under Pyodide, with
// the core as WebAssembly. A worker posts once when it is ready, and then once for each request.

import { startedCore } from "../../engine/core.js";
import { copyingBetween } from "./copying.js";
import { download } from "./files.js";
import { restorePyodide } from "./restoring.js";

/** @import {Request} from "./calls.js" */
/** @import {PythonFiles} from "./files.js" */

/** A failure to load something that one request needs. Python is unharmed, and serves the next. */
export class Unavailable extends Error {}

/** @type {(url: string, failure: string) => Promise<Uint8Array>} */
export async function bytesOf(url, failure) {
  try {
    return new Uint8Array(await (await download(url)).arrayBuffer());
  } catch {
    throw new Unavailable(failure);
  }
}

/**
 * Runs a load unless it has already succeeded.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => Promise<T>}
 */
export function once(load) {
  /** @type {{value: T} | undefined} */
  let loaded;
  return async () => {
    loaded ??= { value: await load() };
    return loaded.value;
  };
}

/**
 * @param {object} parts
 * @param {PythonFiles} parts.files
 * @param {Promise<ArrayBuffer>} parts.snapshot
 * @param {Promise<WebAssembly.Module>} parts.compiled The core.
 * @param {string} parts.noSources What a request is told if the sources that it needs do not load.
 */
export async function startSession({ files, snapshot, compiled, noSources }) {
  const [pyodide, core] = await Promise.all([
    restorePyodide(files, snapshot),
    compiled.then(startedCore),
    // Pyodide asks for the snapshot late, and would leave a failure unhandled until then.
    snapshot,
  ]);
  const copying = copyingBetween(pyodide._module, core);
  const python = pyodide.pyimport("nonokit.web.browser.startup").Session(self.name, core, copying);

  const loadSources = once(async () => {
    const urls = [files.standardLibrary, files.sources];
    python.add_sources(...(await Promise.all(urls.map((url) => bytesOf(url, noSources)))));
  });
  /** @type {(request: Request) => Promise<string>} */
  async function answer({ name, fields, data }) {
    const json = JSON.stringify(fields);
    const fromSnapshot = python.answer(name, json, data);
    if (fromSnapshot) return fromSnapshot;
    await loadSources();
    return python.answer(name, json, data);
  }
  return { pyodide, python, loadSources, answer };
}

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ broken: String(error).trim().split("\n").at(-1) });
}

/** @param {() => Promise<(request: Request) => Promise<string>>} start */
export async function serve(start) {
  try {
    const answer = await start();
    self.onmessage = async ({ data: request }) => {
      try {
        postMessage(JSON.parse(await answer(request)));
      } catch (error) {
        if (error instanceof Unavailable) postMessage({ error: error.message });
        else giveUp(error);
      }
    };
    postMessage({});
  } catch (error) {
    giveUp(error);
  }
}
