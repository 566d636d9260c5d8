// Finds, compiles and starts the core.

import { NonogramSolverError } from "./errors.js";

/** @type {any} */
export const host = globalThis;
export const inNode = Boolean(host.process?.versions?.node) && !host.Worker;

/** A computed name keeps bundlers from looking for Node's modules. */
export const nodeModule = (/** @type {string} */ name) =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
let fetchCore = (/** @type {URL} */ url) => fetch(url);

/** Has a browser get the core from this function, and not from the file beside the script. */
export function takeCoreFrom(/** @type {() => Promise<Response>} */ source) {
  fetchCore = source;
}

/** After a failure, the next call tries again. */
export function compiledCore() {
  // Bundlers know this form, and copy the file.
  const url = new URL("./nonokit.wasm", import.meta.url);
  return (compiling ??= compile(url).catch((cause) => {
    compiling = undefined;
    const message = `nonokit.wasm could not be loaded from ${url} (${cause.message})`;
    throw new NonogramSolverError(message, { cause });
  }));
}

/** @param {URL} url */
async function compile(url) {
  if (inNode) return WebAssembly.compile(await (await nodeModule("fs/promises")).readFile(url));
  const response = await fetchCore(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {(module: WebAssembly.Module) => Promise<any>} The functions of core/nonokit.h. */
export async function startedCore(module) {
  // The C library imports a few file functions, which the core never calls.
  const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) };
  /** @type {any} */
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports._initialize();
  return exports;
}
