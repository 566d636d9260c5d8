// Fetches and unpacks the snapshot, and posts it to the page. That takes about as long as compiling
// the interpreter does, so it has a thread of its own.

import { downloadSnapshot, siteFiles } from "./files.js";

try {
  const snapshot = await downloadSnapshot(siteFiles());
  postMessage({ snapshot }, { transfer: [snapshot] });
} catch (error) {
  postMessage({ broken: String(error) });
}
close();
