// This runs in Python's worker. It starts the scanner, and runs its networks in ONNX Runtime.

import { bytesOf, moduleOf } from "./downloads.js";

/**
 * @param {any} pyodide
 * @param {Promise<void>} numpyLoads
 * @returns {Promise<(fields: string, data?: Uint8Array) => Promise<string>>}
 */
export async function startScanner(pyodide, numpyLoads) {
  const [, runtime, wasmBinary, ...models] = await Promise.all([
    numpyLoads,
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
