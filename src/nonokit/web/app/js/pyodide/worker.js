// The pages' Python, which also reads workbooks and pictures. The first message to it is the
// snapshot, and the others are requests.

import { compiledCore } from "../../engine/core.js";
import * as scannerFiles from "../scan/downloads.js";
import { startScanner } from "../scan/networks.js";
import { siteFiles, urlOf } from "./files.js";
import { Unavailable, bytesOf, once, serve, startSession } from "./session.js";

const NO_SOURCES = "a part of this page could not be loaded; it needs a connection the first time";
const NO_WORKBOOKS = "this site cannot open a workbook just now, so copy its cells and paste them";

/** @type {(error: Error) => never} */
function unavailable(error) {
  throw new Unavailable(error.message);
}

serve(async () => {
  const { pyodide, python, loadSources, answer } = await startSession({
    files: siteFiles(),
    snapshot: new Promise((resolve) => (onmessage = ({ data }) => resolve(data.snapshot))),
    compiled: compiledCore(),
    noSources: NO_SOURCES,
  });

  /** @param {Promise<ArrayBuffer | Uint8Array>} wheel */
  async function install(wheel) {
    const [bytes] = await Promise.all([wheel, loadSources()]);
    pyodide.unpackArchive(bytes, "zip");
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  const loadWorkbookReader = once(() => install(bytesOf(urlOf("workbooks.zip"), NO_WORKBOOKS)));
  const loadNumpy = once(() => install(scannerFiles.bytesOf("numpy.zip").catch(unavailable)));
  const loadScanner = once(() => startScanner(pyodide, loadNumpy()).catch(unavailable));

  return async (request) => {
    const { name, fields, data } = request;
    if (name === "scan") return (await loadScanner())(JSON.stringify(fields), data);
    // The page asks for this while the visitor chooses a picture.
    if (name === "scanner") return loadScanner().then(() => "{}");
    if (name === "trace") await loadNumpy();
    if (data && python.bridge.is_workbook(data.subarray(0, 8))) await loadWorkbookReader();
    return answer(request);
  };
});
