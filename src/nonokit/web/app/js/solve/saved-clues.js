// What is in the boxes, kept as it is typed. docs/web.md describes the format.
//
// Each entry of the browser's history names a draft, so a reload, Back and Forward all find theirs.
// A page changes only drafts that it made, and so never what another tab has typed.

import { handOver, store, storeWithRoom, stored, storedKeys } from "../storage.js";

/** @import {Contents} from "./clue-boxes.js" */
/**
 * @typedef {object} DraftStatus
 * @property {number} version
 * @property {number} time
 * @property {boolean} typed Whether it holds work of the visitor's own.
 * @property {boolean} solved Whether its answer was asked for.
 * @property {string | null} before The draft that it replaced.
 */
/** @typedef {Contents & DraftStatus} Draft */

const VERSION = 1;
/** This many typed drafts are kept, and as many opened ones, so opening never pushes work out. */
const KEPT = 20;

export const isEmpty = (/** @type {Contents} */ { rows, columns, credits }) =>
  ![rows, columns, ...Object.values(credits)].join("").trim();

export class SavedClues {
  /** @type {string | null} */
  id = null;
  /** This is false if the last change could not be stored. */
  kept = true;
  /**
   * This page's own drafts are here too, so that Undo works without storage.
   * @type {Map<string, Draft>}
   */
  #own = new Map();

  get current() {
    return this.get(this.id);
  }

  /** @type {(id: unknown) => Draft | null} */
  get(id) {
    const draft = this.#own.get(String(id)) ?? stored(`draft:${id}`);
    const isWhole =
      draft?.version === VERSION &&
      [draft.rows, draft.columns].every((text) => typeof text === "string") &&
      [draft.opened?.rows, draft.opened?.columns].every(Array.isArray) &&
      draft.credits instanceof Object;
    return isWhole ? draft : null;
  }

  /** @returns {[string, Draft][]} The latest first. */
  all() {
    const ids = storedKeys("draft:").map((key) => key.slice("draft:".length));
    /** @type {[string, Draft][]} */
    const drafts = [];
    for (const id of new Set([...ids, ...this.#own.keys()])) {
      const draft = this.get(id);
      if (draft) drafts.push([id, draft]);
    }
    return drafts.sort(([, a], [, b]) => b.time - a.time);
  }

  /** Makes a draft the one of this entry in the history. */
  adopt(/** @type {string | null} */ id) {
    this.id = id;
    history.replaceState({ draft: id }, "");
    handOver("draft", id ?? "");
  }

  /** If the address changes while a reload is under way, Chromium forgets the entry's draft. */
  recall() {
    const id = handOver("draft");
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (id && !history.state && arrival?.type === "reload") this.adopt(id);
  }

  /**
   * Starts a new draft, and leaves the current one as it is.
   * @type {(changes: Contents & Partial<DraftStatus>) => void}
   */
  begin(changes) {
    const { current } = this;
    const before = current && !isEmpty(current) ? this.id : (current?.before ?? null);
    this.#write(null, { typed: false, solved: false, before, ...changes });
  }

  /** @type {(changes: Contents & Partial<DraftStatus>) => void} */
  amend(changes) {
    const own = this.id && this.#own.has(this.id) ? this.id : null;
    this.#write(own, { typed: false, solved: false, before: null, ...this.current, ...changes });
  }

  /** @type {(id: string | null, fields: Omit<Draft, "version" | "time">) => void} */
  #write(id, fields) {
    const key = id ?? Math.random().toString(36).slice(2);
    if (!id) this.#prune();
    // Two drafts that are written in one millisecond must still have an order.
    const time = Math.max(Date.now(), (this.current?.time ?? 0) + 1);
    const draft = { ...fields, version: VERSION, time };
    this.#own.set(key, draft);
    this.kept = storeWithRoom(`draft:${key}`, draft);
    if (!id) this.adopt(key);
  }

  #prune() {
    const kinds = Map.groupBy(this.all(), ([, draft]) => draft.typed && !isEmpty(draft));
    for (const drafts of kinds.values()) {
      for (const [id] of drafts.slice(KEPT - 1)) {
        if (id === this.id) continue;
        store(`draft:${id}`, undefined);
        this.#own.delete(id);
      }
    }
  }
}
