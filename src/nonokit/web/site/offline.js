// The service worker, which keeps a copy of the site. The builder fills in SITE.

const SITE = { version: "", files: [""] };

/** @type {any} */
const worker = self;
// Several sites may share an origin, each under its own path.
const PREFIX = `nonokit ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function keepCopy() {
  const requests = ["./", ...SITE.files].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The network comes first, so a new build shows at once and the copy can never go stale. */
async function answer(/** @type {Request} */ request) {
  try {
    return await fetch(request);
  } catch {
    const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
    return (await caches.match(request, options)) ?? Response.error();
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepCopy());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOldCopies());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
