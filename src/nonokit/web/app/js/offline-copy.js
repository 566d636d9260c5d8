// Every page runs this. It keeps a copy of the site for use offline, where the browser allows it.

import { button, byId, notice } from "./dom.js";
import { isFramed } from "./framing.js";
import { doneStarting } from "./python.js";

/** Keeping the copy is megabytes of work, which must not slow the first answer. */
const DELAY_MS = 300;

async function keepCopy() {
  // Python is fetching the largest of the same files, and the visitor is waiting for those.
  await doneStarting();
  try {
    navigator.serviceWorker.onmessage = ({ data: app }) => {
      if (import.meta.url.includes(app)) return;
      const reload = button("Reload", () => location.reload());
      notice("update", "A new version of this site is ready.", reload);
    };
    const registration = await navigator.serviceWorker.register("offline.js");
    await registration.update();
  } catch {
    // Plain HTTP and some private windows have no service workers. There the browser may keep a
    // page for days without asking the host, so this renews it for the next visit.
    if (navigator.serviceWorker?.controller) return;
    for (const { href } of byId("pages").querySelectorAll("a")) {
      fetch(href, { cache: "no-cache" }).catch(() => {});
    }
  }
}

// The reader of a page that frames this one has not come for the whole site.
if (!isFramed) addEventListener("load", () => setTimeout(keepCopy, DELAY_MS));
