// Makes a worker thread of Node look like a browser's worker, so that one piece of code starts
// Python in both. Each thread has its own globals, so the caller's program sees none of this.

import { host, nodeModule } from "../../engine/core.js";

export async function actAsWebWorker() {
  const names = ["worker_threads", "fs/promises", "crypto"];
  const [{ parentPort }, { readFile }, { webcrypto }] = await Promise.all(names.map(nodeModule));
  host.self = host;
  host.location = new URL(import.meta.url);
  host.crypto ??= webcrypto;
  host.postMessage = (/** @type {unknown} */ message) => parentPort.postMessage(message);
  parentPort.on("message", (/** @type {unknown} */ data) => host.onmessage({ data }));
  // Node's own fetch reads no files.
  host.fetch = async (/** @type {string} */ url) => new Response(await readFile(new URL(url)));

  // In Node, Pyodide would read an interpreter that is not gzipped, which the site does not have.
  // It takes these for the signs of a browser's worker, and then fetches its files.
  host.WorkerGlobalScope = Object;
  Object.assign(host.process, { browser: true, type: "renderer" });
}
