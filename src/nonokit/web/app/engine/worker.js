// The worker on which the pages run the core. It stands in for nonokit.mjs in the build's folder,
// so that a page does not load the module's public functions.

import { serveIfWorker } from "./threads.js";

serveIfWorker();
