// The service worker, which keeps a copy of the site. The builder writes it to offline.js, the
// address at which browsers that have been here before look for it.
//
// The copy comes first, so a host that is slow, broken or gone changes nothing. The browser looks
// for a new build on each visit, and that takes over only once the whole of it is kept. The
// scanner's files are not part of it: js/scan/downloads.js keeps them when they are first used.

/** @type {any} */
const worker = self;
const { scope } = worker.registration;
// Several sites may share an origin, each under its own path.
const PREFIX = `nonokit ${scope} `;
const CACHE = PREFIX + SITE.app;

/** A file in one of these folders never changes, as its path holds its version. */
const isLasting = (/** @type {string} */ name) => /^(app|pyodide|scanner)\//.test(name);

/** @param {string} name */
async function copyOf(name) {
  const kept = isLasting(name) && (await caches.match(scope + name));
  if (kept) return kept;
  const response = await fetch(scope + name, { cache: "no-cache" });
  const [body, type] = [await response.blob(), response.headers.get("Content-Type") ?? ""];
  // A host in the middle of an upload has pages of another build, or a page for a missing file.
  const isRight = name.endsWith(".html")
    ? (await body.text()).includes(SITE.app)
    : !type.includes("text/html");
  if (!response.ok || !isRight) throw new Error(`The host has no ${name} of ${SITE.app}`);
  // A browser will not show a page from a response that was redirected, so this is a new one.
  const headers = new Headers(response.headers);
  for (const header of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(header);
  return new Response(body, { headers });
}

async function keepCopy() {
  // A frame's visit makes the browser look for a new build too, but must not cost a whole site.
  /** @type {{frameType: string}[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.length && pages.every(({ frameType }) => frameType === "nested")) {
    throw new Error("The new build waits for a visit to the site itself");
  }
  const copies = await Promise.all(SITE.files.map(copyOf));
  const cache = await caches.open(CACHE);
  await Promise.all(copies.map((copy, i) => cache.put(scope + SITE.files[i], copy)));
  await worker.skipWaiting();
}

async function takeOver() {
  // The copy before this one stays, for pages that are still open.
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(SITE.app);
}

/** @type {(name: string, request: Request) => Promise<Response>} */
async function answer(name, request) {
  const options = isLasting(name) ? {} : { cacheName: CACHE };
  return (await caches.match(scope + name, options)) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).split(/[?#]/)[0] || "index";
  // Some hosts give play.html the address `play`.
  const name = SITE.files.includes(`${path}.html`) ? `${path}.html` : path;
  if (isLasting(name) || SITE.files.includes(name)) event.respondWith(answer(name, event.request));
};
