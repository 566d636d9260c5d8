// What every page does: it keeps a copy of the site for use offline, where the browser allows it.

try {
  await navigator.serviceWorker.register("offline.js");
} catch {
  // Plain HTTP and some private windows have no service workers. The page works without.
}

export {};
