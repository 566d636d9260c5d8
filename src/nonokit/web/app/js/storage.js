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

/** @type {(key: string, value: unknown) => boolean} Whether it was kept. Undefined removes. */
export function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(key: string, value: unknown) => boolean} When storage is full, work comes before undo. */
export function storeWithRoom(key, value) {
  if (store(key, value)) return true;
  return storedKeys("moves:").some((other) => store(other, undefined) && store(key, value));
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

/** The keys that start like this. */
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
  // A page that Back has brought to life again has heard nothing meanwhile.
  for (const event of ["storage", "pageshow"]) addEventListener(event, act, { signal });
}

/** @type {(name: string) => unknown} */
export const loadSetting = (name) => stored(`setting:${name}`);

/** @type {(name: string, value: unknown) => boolean} */
export const saveSetting = (name, value) => store(`setting:${name}`, value);
