// JSON in the browser's localStorage, which may be refused, full or damaged.

const PREFIX = "nonokit:";

/** @param {string} key */
export function storedText(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @param {string} key */
export function stored(key) {
  try {
    return JSON.parse(storedText(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, or removes the key if the value is undefined. Returns whether that worked.
 * @type {(key: string, value: unknown) => boolean}
 */
export function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Stores a value. If storage is full, it makes room by dropping histories of undo.
 * @type {(key: string, value: unknown) => boolean}
 */
export function storeWithRoom(key, value) {
  if (store(key, value)) return true;
  for (const history of storedKeys("moves:")) {
    if (store(history, undefined) && store(key, value)) return true;
  }
  return false;
}

/** Keeps a text for this tab's next page, and returns the one that was kept before. */
export function handOver(/** @type {string} */ key, text = "") {
  try {
    const before = sessionStorage.getItem(PREFIX + key);
    sessionStorage.setItem(PREFIX + key, text);
    return before;
  } catch {
    return null;
  }
}

/** Lists the keys that start with a text. */
export function storedKeys(/** @type {string} */ start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Calls back whenever another tab may have stored something, until the signal is aborted. */
export function onStoredElsewhere(
  /** @type {() => void} */ act,
  /** @type {AbortSignal} */ signal,
) {
  // A page that Back restores from the browser's cache has missed every storage event meanwhile.
  for (const event of ["storage", "pageshow"]) addEventListener(event, act, { signal });
}

/** @type {(name: string) => unknown} */
export const loadSetting = (name) => stored(`setting:${name}`);

/** @type {(name: string, value: unknown) => boolean} */
export const saveSetting = (name, value) => store(`setting:${name}`, value);

/** Makes up a name under which to store a draft. */
export const newId = () => Math.random().toString(36).slice(2);
