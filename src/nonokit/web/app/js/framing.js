// How a page behaves in a frame on someone else's page, whose reader may never touch it. Until they
// do, it leaves them the focus and the scrolling, and fetches nothing large.

import { button, notice } from "./dom.js";

export const isFramed = window !== parent;
/** A sandbox without `allow-same-origin` forbids storage, workers and reading the site's files. */
export const isSandboxed = isFramed && origin === "null";

const { classList } = document.documentElement;
const attention = new EventTarget();
let hasBeenUsed = !isFramed;

/** A frame is idle until it is tapped, and again once the reader has gone elsewhere. */
export const isIdle = () => classList.contains("idle");

/** @param {boolean} idle */
function setIdle(idle) {
  if (!idle) hasBeenUsed = true;
  if (idle === isIdle()) return;
  classList.toggle("idle", idle);
  attention.dispatchEvent(new Event("change"));
}

/** @type {(act: () => void, signal: AbortSignal) => void} */
export function onIdleChange(act, signal) {
  attention.addEventListener("change", act, { signal });
}

/** Focuses an element, unless that would take the focus from the page round the frame. */
export function focusQuietly(/** @type {HTMLElement} */ element) {
  if (!isFramed || document.hasFocus()) element.focus({ preventScroll: true });
}

/** Starts a large download at once, except in a frame that nobody has used, which offers it. */
export function whenDownloadIsWanted(/** @type {() => void} */ start) {
  if (hasBeenUsed) {
    notice("download");
    start();
  } else {
    const load = button("Load it", () => whenDownloadIsWanted(start));
    notice("download", "The rest of this page is a large download.", load);
  }
}

if (isFramed) {
  setIdle(true);
  // A finger that only scrolls past gives none of these, and a screen reader may give only a click.
  for (const type of ["pointerup", "keydown", "click"]) {
    addEventListener(type, () => setIdle(false), { capture: true });
  }
  addEventListener("blur", () => setIdle(true));
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.at(-1)?.isIntersecting) setIdle(true);
  });
  watcher.observe(document.documentElement);
}
