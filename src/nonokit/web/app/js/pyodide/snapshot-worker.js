// Fetches and unpacks the snapshot, and posts it to the page. That takes about as long as compiling
// the interpreter does, so it has a thread of its own.

import { downloadGzipped } from "./files.js";

try {
  const snapshot = await new Response(await downloadGzipped("snapshot.bin")).arrayBuffer();
  postMessage({ snapshot }, { transfer: [snapshot] });
} catch (error) {
  postMessage({ broken: String(error) });
}
close();
