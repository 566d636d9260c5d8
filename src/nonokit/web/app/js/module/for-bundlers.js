// The module as package.json offers it to bundlers. They copy each file whose URL is made in the form
// below. nonokit.mjs cannot have that form, since webpack would then insist on Python's files in a
// project that keeps only nonokit.mjs and nonokit.wasm.

import * as nonokit from "../../engine/nonokit.mjs";
import { takeFilesFrom } from "./python.js";

export * from "../../engine/nonokit.mjs";

function copiedFiles() {
  return {
    worker: new URL(PYTHON_PATHS.worker, import.meta.url).href,
    loader: new URL(PYTHON_PATHS.loader, import.meta.url).href,
    runtime: new URL(PYTHON_PATHS.runtime, import.meta.url).href,
    interpreter: new URL(PYTHON_PATHS.interpreter, import.meta.url).href,
    standardLibrary: new URL(PYTHON_PATHS.standardLibrary, import.meta.url).href,
    snapshot: new URL(PYTHON_PATHS.snapshot, import.meta.url).href,
    sources: new URL(PYTHON_PATHS.sources, import.meta.url).href,
  };
}

// Only these two mention the files, so webpack leaves them out of a program that calls neither.

/** @param {Parameters<typeof nonokit.hint>} given */
export function hint(...given) {
  takeFilesFrom(copiedFiles);
  return nonokit.hint(...given);
}

/** @param {Parameters<typeof nonokit.generate>} given */
export function generate(...given) {
  takeFilesFrom(copiedFiles);
  return nonokit.generate(...given);
}
