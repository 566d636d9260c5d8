// Fetches the files that Python needs.

/**
 * @typedef {object} PythonFiles The URL of each.
 * @property {string} loader
 * @property {string} runtime
 * @property {string} interpreter
 * @property {string} standardLibrary
 * @property {string} snapshot
 * @property {string} sources
 */

/** @param {string} path From the build's folder, where the bundler puts every script. */
export const urlOf = (path) => new URL(path, import.meta.url).href;

/** @returns {PythonFiles} Where a page finds them. */
export function siteFiles() {
  // Pyodide lies outside the build's own folder, so that a visitor keeps it from build to build.
  const pyodide = urlOf(`../../pyodide/${PYODIDE_VERSION}/`);
  return {
    loader: `${pyodide}pyodide.mjs`,
    runtime: `${pyodide}pyodide.asm.mjs`,
    interpreter: `${pyodide}interpreter.bin`,
    standardLibrary: `${pyodide}python_stdlib.zip`,
    snapshot: urlOf("snapshot.bin"),
    sources: urlOf("nonokit.zip"),
  };
}

/** @param {string} url */
export async function download(url) {
  const response = await fetch(url);
  // Some hosts answer with a page for a missing file.
  if (!response.ok || response.headers.get("Content-Type")?.includes("text/html")) {
    throw new Error(`${url.split("/").at(-1)} is missing`);
  }
  return response;
}

/**
 * Unpacks a file as it arrives. The builder gzips the large files, as not every host does.
 * @param {string} url
 */
export async function downloadGzipped(url) {
  const body = /** @type {ReadableStream} */ ((await download(url)).body);
  return body.pipeThrough(new DecompressionStream("gzip"));
}

/** @param {PythonFiles} files */
export async function downloadSnapshot(files) {
  return new Response(await downloadGzipped(files.snapshot)).arrayBuffer();
}
