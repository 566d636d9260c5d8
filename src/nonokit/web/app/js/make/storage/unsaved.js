// The editor's way into storage. Whatever storage refuses is held here, and tried again later.
//
// It is also copied to the tab's own storage, which has a quota of its own, so that it outlasts a
// reload, or a phone's putting the tab to sleep. It does not outlast the tab.

import {
  handOver,
  handedOver,
  isKnown,
  isLater,
  refusals,
  store,
  storeWithRoom,
  stored,
  storedText,
} from "../../storage.js";
import { evictDeletedFor } from "./deleted-drawings.js";

/** @import {Refusal} from "../../storage.js" */

/** This is the version of the tab's copy, and of any record that names no other. */
const VERSION = 1;

const refused = new Map(refusedInTab());

/** @returns {[string, Refusal][]} What the editor could not store, on any page of this tab. */
export function refusedInTab() {
  try {
    const { version, entries } = JSON.parse(handedOver("unsaved") ?? "");
    return version === VERSION ? Object.entries(entries).filter(([, one]) => one.value) : [];
  } catch {
    return [];
  }
}

function copyToTab() {
  handOver("unsaved", JSON.stringify({ version: VERSION, entries: Object.fromEntries(refused) }));
}

export const unsavedKeys = () => [...refused.keys()];

export const isRefused = (/** @type {string} */ key) => refused.has(key);

/** Says whether another tab has stored its own work where this tab's was refused. */
export function isOvertaken(/** @type {string} */ key) {
  const own = refused.get(key);
  if (!own) return false;
  return ![null, own.replaces, JSON.stringify(own.value)].includes(storedText(key));
}

/** @type {(key: string) => any} */
export function load(key) {
  const value = refused.get(key)?.value ?? stored(key);
  return isKnown(key, value) ? value : null;
}

/** @type {(key: string, fields: object) => void} */
export function save(key, fields) {
  const value = { version: VERSION, ...fields };
  // Neither another tab's work nor a draft from a later version of nonokit may be overwritten.
  const mayStore = !isOvertaken(key) && !isLater(key, stored(key));
  if (mayStore && (storeWithRoom(key, value) || evictDeletedFor(() => store(key, value)))) {
    refused.delete(key);
  } else {
    refused.set(key, { replaces: storedText(key), ...refused.get(key), value });
  }
  copyToTab();
}

/** Tries again to store what was refused, as there may be room now. */
export function saveAgain() {
  for (const [key, { value }] of refused) save(key, value);
}

/** Gives up on storing what was refused. What is stored stays. */
export function withdraw(/** @type {string} */ key) {
  refused.delete(key);
  refusals.delete(key);
  copyToTab();
}
