// The module's Python. The first message to it has the core and the URLs of Python's files, which a
// bundler may have renamed. The others are requests.

import { inNode } from "../../engine/core.js";
import { downloadSnapshot } from "../pyodide/files.js";
import { serve, startSession } from "../pyodide/session.js";
import { actAsWebWorker } from "./node-scope.js";

const firstMessage = new Promise((resolve) => (globalThis.onmessage = ({ data }) => resolve(data)));
if (inNode) await actAsWebWorker();

serve(async () => {
  const { files, core } = await firstMessage;
  const { answer } = await startSession({
    files,
    snapshot: downloadSnapshot(files),
    compiled: Promise.resolve(core),
    noSources: `This call needs ${files.standardLibrary} and ${files.sources}, which did not load`,
  });
  return answer;
});
