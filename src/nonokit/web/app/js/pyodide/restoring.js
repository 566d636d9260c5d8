// Starts Pyodide from the snapshot that the builder made, in which nonokit is already imported.

import { downloadGzipped } from "./files.js";
import { startModule, xorStaticData } from "./memory.mjs";

/** @import {PythonFiles} from "./files.js" */

/**
 * @param {PythonFiles} files
 * @param {Promise<ArrayBuffer>} snapshotArrives
 * @returns {Promise<any>} Pyodide, with no Python source in its file system yet.
 */
export async function restorePyodide(files, snapshotArrives) {
  const interpreter = new TransformStream();
  // Pyodide would wait for ever for an interpreter that is missing or cut short, so watch it here.
  const interpreterArrives = downloadGzipped(files.interpreter).then((bytes) =>
    bytes.pipeTo(interpreter.writable),
  );
  const [pyodide] = await Promise.all([
    load(files, interpreter.readable, snapshotArrives),
    interpreterArrives,
  ]);
  return pyodide;
}

/**
 * @param {PythonFiles} files
 * @param {ReadableStream} interpreter
 * @param {Promise<ArrayBuffer>} snapshotArrives
 */
async function load(files, interpreter, snapshotArrives) {
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import(/* @vite-ignore */ files.loader),
    import(/* @vite-ignore */ files.runtime),
  ]);
  const indexURL = new URL(".", files.loader).href;
  const headers = { "Content-Type": "application/wasm" };
  const stopAnswering = answerFetches({
    [`${indexURL}pyodide.asm.wasm`]: new Response(interpreter, { headers }),
    // What most calls import is in the snapshot, so the worker fetches this only on demand.
    [`${indexURL}python_stdlib.zip`]: new Response(),
  });

  async function createPyodideModule(/** @type {any} */ settings) {
    const { module, staticData } = await startModule(createModule, settings);
    const snapshot = new Uint8Array(await snapshotArrives);
    xorStaticData(snapshot, staticData);
    if (snapshot.length > module.HEAP8.length) module.growMemory(snapshot.length);
    const { restoreSnapshot } = module.API;
    module.API.restoreSnapshot = () => {
      const state = restoreSnapshot(snapshot);
      // Pyodide holds on to its settings, and through them to the snapshot, so this frees it.
      structuredClone(null, { transfer: [snapshot.buffer] });
      return state;
    };
    return module;
  }

  return loadPyodide({
    indexURL,
    lockFileContents: PYODIDE_LOCK,
    // Given the real snapshot, Pyodide would wait for it before compiling the interpreter. So it
    // gets an empty one, which createPyodideModule replaces at the last moment.
    _loadSnapshot: new Uint8Array(),
    createPyodideModule,
  }).finally(stopAnswering);
}

/**
 * Pyodide fetches its own files, and has no setting to take them from anywhere else.
 * @param {Record<string, Response>} responses What it gets instead, by the file's URL.
 */
function answerFetches(responses) {
  const realFetch = self.fetch;
  self.fetch = async (url, options) => responses[String(url)] ?? realFetch(url, options);
  return () => (self.fetch = realFetch);
}
