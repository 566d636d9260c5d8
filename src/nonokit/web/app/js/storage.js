// JSON in the browser's localStorage, which may be refused, full or damaged.

/** @typedef {Map<string, string>} Records The text under each key. */
/** @typedef {{value: any, replaces: string | null}} Refusal `replaces` is the stored text. */

const PREFIX = "nonokit:";
/** The records under these keys have version 2 if they hold blots or half cells. */
const VARIANT_KEYS = /^(drawing|deleted|moves:drawing|draft|result):/;

const newestVersionOf = (/** @type {string} */ key) => (VARIANT_KEYS.test(key) ? 2 : 1);

/** @type {(key: string, value: any) => boolean} Whether this site can read a record's version. */
export const isKnown = (key, value) =>
  Number.isInteger(value?.version) && value.version >= 1 && !isLater(key, value);

/** @type {(key: string, value: any) => boolean} Such a record is never dropped or overwritten. */
export const isLater = (key, value) => value?.version > newestVersionOf(key);

/**
 * This is the work that storage has refused on this page, which a backup must still hold.
 * @type {Map<string, Refusal>}
 */
export const refusals = new Map();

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

/** @type {(key: string, text: string | undefined) => boolean} */
function storeText(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Stores a value, or removes the key if the value is undefined. Returns whether that worked.
 * @type {(key: string, value: unknown) => boolean}
 */
export function store(key, value) {
  refusals.delete(key);
  return storeText(key, JSON.stringify(value));
}

/**
 * Stores a value that the user would miss. If storage is full, it drops what is expendable, unless
 * even that would not make enough room.
 * @type {(key: string, value: unknown) => boolean}
 */
export function storeWithRoom(key, value) {
  const earlier = refusals.get(key);
  if (store(key, value) || storeInRoomOfOthers(key, JSON.stringify(value))) return true;
  refusals.set(key, { replaces: storedText(key), ...earlier, value });
  return false;
}

/** @type {(key: string, text: string) => boolean} */
function storeInRoomOfOthers(key, text) {
  /** @type {Records} */
  const dropped = new Map();
  for (const other of expendableKeys()) {
    if (other === key || isLater(other, stored(other))) continue;
    dropped.set(other, storedText(other) ?? "");
    if (storeText(other, undefined) && storeText(key, text)) return true;
  }
  for (const [other, itsText] of dropped) storeText(other, itsText);
  return false;
}

/** Lists the histories of undo, and then the logs of finished games from the oldest on. */
function* expendableKeys() {
  yield* storedKeys("moves:");
  const logs = storedKeys("attempt:")
    .map((key) => ({ key, game: stored(key.replace("attempt:", "game:")) }))
    // A solved game whose marks are no longer its picture is being played again.
    .filter(({ game }) => game?.solved && `${game.picture ?? game.marks}` === `${game.marks}`)
    .sort((one, other) => (one.game.time ?? 0) - (other.game.time ?? 0));
  yield* logs.map(({ key }) => key);
}

/** @returns {Records} */
export function storedRecords() {
  return new Map(storedKeys("").map((key) => [key, storedText(key) ?? ""]));
}

/**
 * Makes all of these changes or none, and lets this page catch up as other tabs do.
 * @param {Map<string, string | undefined>} changes The new texts. Undefined removes a key.
 * @returns {"stored" | "squeezed" | "refused"} It is squeezed if something expendable had to go.
 */
export function storeTogether(changes) {
  const before = storedRecords();
  // What shrinks goes first, so that storage is never fuller than it is at the end.
  const growth = (/** @type {string} */ key) =>
    (changes.get(key)?.length ?? 0) - (before.get(key)?.length ?? 0);
  let isSqueezed = false;
  for (const key of [...changes.keys()].sort((one, other) => growth(one) - growth(other))) {
    const text = changes.get(key);
    if (storeText(key, text)) continue;
    isSqueezed = true;
    if (text !== undefined && storeInRoomOfOthers(key, text)) continue;
    goBackTo(before);
    return "refused";
  }
  for (const key of changes.keys()) refusals.delete(key);
  dispatchEvent(new Event("storage"));
  return isSqueezed ? "squeezed" : "stored";
}

/** @param {Records} records */
function goBackTo(records) {
  for (const [key, text] of storedRecords())
    if (records.get(key) !== text) storeText(key, undefined);
  for (const [key, text] of records) if (storedText(key) !== text) storeText(key, text);
}

/** Gives the text that is kept for this tab, and leaves it there. */
export function handedOver(/** @type {string} */ key) {
  try {
    return sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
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

/** Calls back whenever another tab or a backup may have stored something, until the signal is aborted. */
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
export const saveSetting = (name, value) => storeWithRoom(`setting:${name}`, value);

/** Makes up a name under which to store a draft. */
export const newId = () => Math.random().toString(36).slice(2);
