// Runs the nonokit package under Pyodide, with the core as WebAssembly. It posts once when it is
// ready, and then once for each request.

import { compiledCore, startedCore } from "../engine/core.js";
import { loadNumpy, startScanner } from "./scan/networks.js";

// The builder fills in the version. Pyodide lies outside the build's own folder, and outlasts it.
const PYODIDE = "../../pyodide/PYODIDE_VERSION/";
const NO_WORKBOOKS = "this site cannot open a workbook just now, so copy its cells and paste them";

/** @param {string} name */
const siteFile = (name) => new URL(`../${name}`, import.meta.url).href;

/** @param {string} name */
async function bytesOf(name) {
  const response = await fetch(siteFile(name));
  if (!response.ok) throw new Error(`${name} is missing`);
  return response.arrayBuffer();
}

/** @returns {Promise<(name: string, fields: string, data?: Uint8Array) => Promise<string>>} */
async function start() {
  const { loadPyodide } = await import(siteFile(`${PYODIDE}pyodide.mjs`));
  const [pyodide, archive, core] = await Promise.all([
    loadPyodide({ indexURL: siteFile(PYODIDE) }),
    bytesOf("nonokit.zip"),
    compiledCore().then(startedCore),
  ]);
  // A view dies when the memory grows, so each copy takes a new one.
  /** @type {(address: number, size: number) => Uint8Array} */
  const view = (address, size) => new Uint8Array(core.memory.buffer, address >>> 0, size);

  pyodide.unpackArchive(archive, "zip");
  pyodide.pyimport("nonokit.web.browser.wasm").install(core, view);
  const bridge = pyodide.pyimport("nonokit.web.browser.bridge").Bridge(self.name);
  let readsWorkbooks = false;
  /** @type {((fields: string, data?: Uint8Array) => Promise<string>) | undefined} */
  let scan;
  return async (name, fields, data) => {
    // "scanner" only loads it, while the visitor chooses a picture.
    const isScan = name === "scan" || name === "scanner";
    try {
      if (isScan) scan ??= await startScanner(pyodide);
      if (name === "trace") await loadNumpy(pyodide);
    } catch (error) {
      return JSON.stringify({ error: error instanceof Error ? error.message : `${error}` });
    }
    if (isScan) return (name === "scan" && scan?.(fields, data)) || "{}";
    // Few people open a workbook, so its reader comes only then.
    if (data && !readsWorkbooks && bridge.is_workbook(data.subarray(0, 8))) {
      const reader = await bytesOf("workbooks.zip").catch(() => null);
      if (!reader) return JSON.stringify({ error: NO_WORKBOOKS });
      pyodide.unpackArchive(reader, "zip");
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      readsWorkbooks = true;
    }
    return bridge.answer(name, fields, data);
  };
}

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ broken: String(error).trim().split("\n").at(-1) });
}

try {
  const answer = await start();
  onmessage = async ({ data: { name, fields, data } }) => {
    try {
      postMessage(JSON.parse(await answer(name, JSON.stringify(fields), data)));
    } catch (error) {
      giveUp(error);
    }
  };
  postMessage({});
} catch (error) {
  giveUp(error);
}
