// Fetches the files that Python needs.

// Pyodide lies outside the build's own folder, so that a visitor keeps it from build to build.
export const PYODIDE_FOLDER = `../../pyodide/${PYODIDE_VERSION}/`;
export const STANDARD_LIBRARY = `${PYODIDE_FOLDER}python_stdlib.zip`;

/** @param {string} path From the build's folder, where the bundler puts every script. */
export const urlOf = (path) => new URL(path, import.meta.url).href;

/** @param {string} path */
export async function download(path) {
  const response = await fetch(urlOf(path));
  // Some hosts answer with a page for a missing file.
  if (!response.ok || response.headers.get("Content-Type")?.includes("text/html")) {
    throw new Error(`${path.split("/").at(-1)} is missing`);
  }
  return response;
}

/**
 * Unpacks a file as it arrives. The builder gzips the large files, as not every host does.
 * @param {string} path
 */
export async function downloadGzipped(path) {
  const body = /** @type {ReadableStream} */ ((await download(path)).body);
  return body.pipeThrough(new DecompressionStream("gzip"));
}
