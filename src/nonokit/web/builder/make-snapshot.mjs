// Starts Pyodide, imports nonokit, and writes Pyodide's memory to a file. snapshot.py runs it:
//
//   node make-snapshot.mjs PYODIDE_FOLDER LOCK_JSON PACKAGE_ZIP OUTPUT

import crypto from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { startModule, xorStaticData } from "../app/js/pyodide/memory.mjs";

const [folder, lock, packageZip, output] = process.argv.slice(2);
const PACKAGE_PATH = "/lib/nonokit.zip"; // as in browser/startup.py

// Node.js would quote the line that failed, and in Pyodide that is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

// The same source must give the same bytes, so Python sees no clock, no chance and nothing of this
// machine. The browser's own clock and random numbers take over when the snapshot is restored.
Date.now = () => Date.UTC(2020, 0);
performance.now = () => 0;
crypto.randomFillSync = (bytes) => bytes.fill(0);
process.env.TZ = "UTC";
const env = {
  LANG: "C.UTF-8",
  PYTHONHASHSEED: "0",
  PYTHONPATH: PACKAGE_PATH,
  // Nobody sees a traceback's columns, and the snapshot is smaller without them.
  PYTHONNODEBUGRANGES: "1",
};

const importFromPyodide = (name) => import(pathToFileURL(join(folder, name)));
const { loadPyodide } = await importFromPyodide("pyodide.mjs");
const { default: createModule } = await importFromPyodide("pyodide.asm.mjs");

let started;
const pyodide = await loadPyodide({
  indexURL: folder,
  lockFileContents: JSON.parse(lock),
  env,
  _sysExecutable: "python",
  _makeSnapshot: true,
  fsInit: (files) => files.writeFile(PACKAGE_PATH, readFileSync(packageZip)),
  async createPyodideModule(settings) {
    started = await startModule(createModule, settings);
    return started.module;
  },
});
pyodide.runPython("from nonokit.web.browser.startup import preload; preload()");

// Memory above the top of the heap is all zeros, as it is in a new instance.
const whole = pyodide.makeMemorySnapshot();
const unused = started.module.HEAP8.length - started.module._sbrk(0);
const snapshot = whole.subarray(0, whole.length - unused);
xorStaticData(snapshot, started.staticData);
writeFileSync(output, snapshot);
