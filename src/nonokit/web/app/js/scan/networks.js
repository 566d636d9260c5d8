// In the worker: gives Python what it needs to scan, which is numpy and a way to run the networks.

import { bytesOf, moduleOf } from "./downloads.js";

let hasNumpy = false;

/** @param {any} pyodide */
export async function loadNumpy(pyodide) {
  if (hasNumpy) return;
  pyodide.unpackArchive(await bytesOf("numpy.zip"), "zip");
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  hasNumpy = true;
}

/** @type {(pyodide: any) => Promise<(fields: string, data?: Uint8Array) => Promise<string>>} */
export async function startScanner(pyodide) {
  const [, runtime, wasmBinary, ...models] = await Promise.all([
    loadNumpy(pyodide),
    moduleOf("ort.wasm.bundle.min.mjs"),
    ...["ort-wasm-simd-threaded.wasm", "finder.onnx", "reader.onnx"].map(bytesOf),
  ]);
  Object.assign(runtime.env.wasm, { wasmBinary, numThreads: 1 });
  runtime.env.logLevel = "error";
  /** @type {Record<string, any>} */
  const sessions = {
    finder: await runtime.InferenceSession.create(models[0]),
    reader: await runtime.InferenceSession.create(models[1]),
  };
  const scanner = pyodide.pyimport("nonokit.web.browser.scanner");

  /** @type {(name: string, bytes: any, height: number, width: number) => Promise<Float32Array>} */
  async function run(name, bytes, height, width) {
    const pixels = new runtime.Tensor("uint8", bytes.toJs(), [1, height, width, 3]);
    return (await sessions[name].run({ pixels })).planes.data;
  }
  return (fields, data) => scanner.answer(fields, data, run);
}
