// One merge of a backup's records into this browser's, as it goes along. It touches no storage.

import { checksumOf } from "../checksum.js";

/** @import {Records} from "../../storage.js" */
/**
 * @typedef {object} Kind The rule for one kind of thing, which may have several records.
 * @property {string[]} prefixes Each of its keys is one of these, and then the thing's name.
 * @property {(merger: Merger, name: string) => void} merge
 */
/**
 * @typedef {"game" | "game further" | "game spare" | "drawing" | "drawing further" | "drawing copy"
 *   | "deleted" | "revived" | "draft" | "draft further" | "draft copy" | "lesson" | "daily"
 *   | "result" | "setting" | "other" | "aside" | "damaged"} Outcome
 */

export const VERSION = 1;
/** In the name of a copy, this comes after the name of its original. */
const COPY_SIGN = "~";

/** @type {(text: string | undefined) => any} It gives undefined for a text that is not JSON. */
function valueIn(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(earlier: any, later: any) => boolean} Whether each credit is still there, or longer. */
export const keepsCredits = (earlier, later) =>
  Object.entries(earlier ?? {}).every(([name, text]) =>
    `${later?.[name] ?? ""}`.startsWith(text ?? ""),
  );

/** @type {(name: string) => string} */
const originalOf = (name) => name.split(COPY_SIGN)[0];

export class Merger {
  /** @type {Map<Outcome, number>} */
  account = new Map();
  /**
   * Each of these drawings stands for one of theirs, so no other of theirs may take its place.
   * @type {Set<string>}
   */
  matchedDrawings = new Set();

  /**
   * @param {Records} mine
   * @param {Records} theirs
   */
  constructor(mine, theirs) {
    this.merged = new Map(mine);
    this.theirs = theirs;
  }

  /** @type {(key: string) => any} */
  my = (key) => valueIn(this.merged.get(key));

  /** @type {(key: string) => any} */
  their = (key) => valueIn(this.theirs.get(key));

  /** @type {(key: string, value: unknown) => void} Undefined removes the key. */
  put(key, value) {
    if (value === undefined) this.merged.delete(key);
    else this.merged.set(key, JSON.stringify(value));
  }

  /** @param {Outcome} outcome */
  count(outcome) {
    this.account.set(outcome, (this.account.get(outcome) ?? 0) + 1);
  }

  /**
   * Lists my names for a thing and for the copies that earlier merges have made of it.
   * @type {(prefixes: string[], name: string) => string[]}
   */
  relativesOf(prefixes, name) {
    const keys = [...this.merged.keys()];
    const names = prefixes.flatMap((prefix) =>
      keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    );
    return [...new Set(names)].filter((other) => originalOf(other) === originalOf(name));
  }

  /**
   * Names a copy, so that any later merge can tell whose relative it is.
   * @type {(name: string, taken: string[]) => string}
   */
  copyName(name, taken) {
    for (let number = 2; ; number++) {
      const copy = `${originalOf(name)}${COPY_SIGN}${number}`;
      if (!taken.includes(copy)) return copy;
    }
  }

  /**
   * Takes the records of a thing that has no rule here, as a later version's has not. If I have the
   * thing too, those that differ are set aside under other keys, and go on into later backups.
   * @param {string[]} keys
   */
  takeUnread(keys) {
    const isFree = !keys.some((key) => this.merged.has(key));
    for (const key of keys) {
      const text = this.theirs.get(key);
      if (text === undefined || text === this.merged.get(key)) continue;
      const aside = `aside:${checksumOf(text)}:${key}`;
      if (this.merged.has(aside)) continue;
      this.merged.set(isFree ? key : aside, text);
      this.count(isFree ? "other" : "aside");
    }
  }
}
