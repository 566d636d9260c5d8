// The scanner's large files. They come only when a picture is read, and are then kept for offline.

// The folder lies outside the build's own, so that a visitor keeps it from build to build.
const FOLDER = new URL(`../../scanner/${SCANNER_VERSION}/`, import.meta.url).href;
const CACHE = `nonokit-scanner ${new URL("../..", FOLDER).href}`;

/** @param {string} name */
async function kept(name) {
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const copy = await cache?.match(FOLDER + name);
  if (copy) return copy;
  const response = await fetch(FOLDER + name).catch(() => undefined);
  // Some hosts answer with a page for a missing file.
  if (!response?.ok || response.headers.get("Content-Type")?.includes("text/html")) {
    throw new Error(
      "what reads pictures could not be loaded; it needs a connection the first time",
    );
  }
  for (const old of (await cache?.keys()) ?? []) {
    if (!old.url.startsWith(FOLDER)) cache?.delete(old);
  }
  await cache?.put(FOLDER + name, response.clone()).catch(() => {});
  return response;
}

export const bytesOf = async (/** @type {string} */ name) => (await kept(name)).arrayBuffer();

/** @type {(name: string) => Promise<any>} */
export const moduleOf = (name) => kept(name).then(() => import(FOLDER + name));
