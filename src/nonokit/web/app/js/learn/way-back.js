// The way from the course back to the puzzle from which its link was followed.
//
// A hint's link opens a new tab, whose referrer lacks the fragment that holds the puzzle. So the
// page that is left stores its own address.

import { store, stored } from "../storage.js";

const KEY = "way-back";
const VERSION = 1;

export function rememberWayBack() {
  /** @param {Event} event */
  function remember({ target }) {
    if (!(target instanceof Element && target.closest("a[href^='learn.html']"))) return;
    store(KEY, location.hash ? { version: VERSION, address: location.href } : undefined);
  }
  // A link's menu can open it too.
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, remember);
}

/** @returns {{href: string, noun: string} | undefined} Nothing, unless a puzzle's page led here. */
export function wayBack() {
  const saved = stored(KEY);
  if (saved?.version !== VERSION || typeof saved.address !== "string") return undefined;
  const page = saved.address.split("#")[0];
  if (!page.startsWith(`${location.origin}/`) || page !== document.referrer) return undefined;
  return { href: saved.address, noun: /\/play[^/]*$/.test(page) ? "game" : "puzzle" };
}
