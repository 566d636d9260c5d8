// Starts Pyodide from the snapshot that the builder made, in which nonokit is already imported.

import { startModule, xorStaticData } from "./memory.mjs";

// Pyodide lies outside the build's own folder, so that a visitor keeps it from build to build.
const PYODIDE_FOLDER = `../../pyodide/${PYODIDE_VERSION}/`;
export const STANDARD_LIBRARY = `${PYODIDE_FOLDER}python_stdlib.zip`;

/** @param {string} path From the build's folder, where the bundler puts every script. */
const urlOf = (path) => new URL(path, import.meta.url).href;

/** @param {string} path */
export async function download(path) {
  const response = await fetch(urlOf(path));
  // Some hosts answer with a page for a missing file.
  if (!response.ok || response.headers.get("Content-Type")?.includes("text/html"))
    throw new Error(`${path.split("/").at(-1)} is missing`);
  return response;
}

/**
 * Unpacks a file as it arrives. The builder gzips the large ones, since not every host would.
 * @param {string} path
 * @param {Uint8Array} bytes As long as the file is when it is unpacked.
 */
async function unpackInto(path, bytes) {
  const body = /** @type {ReadableStream} */ ((await download(path)).body);
  const reader = body.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let offset = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return;
    bytes.set(value, offset);
    offset += value.length;
  }
}

/**
 * Pyodide fetches its own files, and has no setting to take them from anywhere else.
 * @param {Record<string, Response>} responses What it gets instead, by the file's path.
 */
function answerFetches(responses) {
  const byUrl = new Map(Object.entries(responses).map(([path, answer]) => [urlOf(path), answer]));
  const realFetch = self.fetch;
  self.fetch = async (url, options) => byUrl.get(String(url)) ?? realFetch(url, options);
  return () => (self.fetch = realFetch);
}

/** @returns {Promise<any>} Pyodide, with no Python source in its file system yet. */
export async function restorePyodide() {
  const interpreter = new Uint8Array(INTERPRETER_BYTES);
  const snapshot = new Uint8Array(SNAPSHOT_BYTES);
  const interpreterArrives = unpackInto(`${PYODIDE_FOLDER}interpreter.bin`, interpreter);
  const snapshotArrives = unpackInto("snapshot.bin", snapshot);

  async function start() {
    const [{ loadPyodide }, { default: createModule }] = await Promise.all([
      import(urlOf(`${PYODIDE_FOLDER}pyodide.mjs`)),
      import(urlOf(`${PYODIDE_FOLDER}pyodide.asm.mjs`)),
      interpreterArrives,
    ]);
    const headers = { "Content-Type": "application/wasm" };
    const stopAnswering = answerFetches({
      [`${PYODIDE_FOLDER}pyodide.asm.wasm`]: new Response(interpreter, { headers }),
      // Whatever most calls import is in the snapshot, so the worker fetches this only on demand.
      [STANDARD_LIBRARY]: new Response(),
    });
    return loadPyodide({
      indexURL: urlOf(PYODIDE_FOLDER),
      lockFileContents: PYODIDE_LOCK,
      _loadSnapshot: snapshot,
      // Pyodide reads the snapshot only after this, so it is compiled while the snapshot arrives.
      async createPyodideModule(/** @type {any} */ settings) {
        const { module, staticData } = await startModule(createModule, settings);
        await snapshotArrives;
        xorStaticData(snapshot, staticData);
        if (snapshot.length > module.HEAP8.length) module.growMemory(snapshot.length);
        return module;
      },
    }).finally(stopAnswering);
  }
  const [pyodide] = await Promise.all([start(), snapshotArrives]);
  return pyodide;
}
