// What is in the boxes, kept as it is typed. docs/storage.md describes the format.
//
// Each entry of the browser's history names a draft, so a reload, Back and Forward all find theirs.
// A tab changes only drafts that it wrote last. It goes on from any other in a copy, which stands
// in for the original for as long as that is unchanged.

import { variantOf } from "../puzzle.js";
import { handOver, newId, store, storeWithRoom, stored, storedKeys } from "../storage.js";
import { isMostlyIn, isTypedOver } from "./stages.js";

/** @import {Contents} from "./clue-boxes.js" */
/**
 * @typedef {object} DraftStatus
 * @property {number} version
 * @property {number} time
 * @property {boolean} typed Whether it holds work of the visitor's own.
 * @property {boolean} solved Whether its answer was asked for.
 * @property {string | null} before The draft that it replaced.
 * @property {string} [tab] The tab that wrote it.
 * @property {{id: string, time: number} | null} [continues] The earlier stage of the same work.
 * @property {boolean} [restored] Whether it came from a backup, and so is never pruned.
 */
/** @typedef {Contents & DraftStatus} Draft */
/** @typedef {[id: string, draft: Draft]} Entry */

const VERSION = 1;
/** A draft has this version if its opened puzzle is a variant, which an older site would misread. */
export const WITH_VARIANT = 2;
/** This many drafts are kept of each kind, so that no other kind ever pushes work out. */
const KEPT = 20;

export const isEmpty = (/** @type {Contents} */ { rows, columns, credits }) =>
  ![rows, columns, ...Object.values(credits)].join("").trim();

/** @type {(value: any) => boolean} */
export const isDraft = (value) =>
  [VERSION, WITH_VARIANT].includes(value?.version) &&
  [value.rows, value.columns].every((text) => typeof text === "string") &&
  [value.opened?.rows, value.opened?.columns].every(Array.isArray) &&
  value.credits instanceof Object;

/** Gives a name that lasts as long as this tab. */
function nameOfTab() {
  // The name is in storage only between pages, because a duplicated tab gets a copy of the storage.
  const name = handOver("tab") || newId();
  addEventListener("pagehide", () => handOver("tab", name));
  addEventListener("pageshow", () => handOver("tab"));
  return name;
}

export class SavedClues {
  /** @type {string | null} */
  id = null;
  /**
   * This is the draft as this page last saw it. Another tab may have changed it since.
   * @type {Draft | null}
   */
  current = null;
  /** This is false if the last change could not be stored. */
  kept = true;
  #tab = nameOfTab();
  /**
   * This is the current draft as it was before this page changed it.
   * @type {Draft | null}
   */
  #found = null;
  /**
   * Drafts that storage refused are here, so that Undo works without it.
   * @type {Map<string, Draft>}
   */
  #unstored = new Map();

  /** @type {(id: unknown) => Draft | null} */
  get(id) {
    const draft = this.#unstored.get(String(id)) ?? stored(`draft:${id}`);
    return isDraft(draft) ? draft : null;
  }

  /** @returns {Entry[]} The latest first. */
  all() {
    const ids = storedKeys("draft:").map((key) => key.slice("draft:".length));
    /** @type {Entry[]} */
    const drafts = [];
    for (const id of new Set([...ids, ...this.#unstored.keys()])) {
      const draft = this.get(id);
      if (draft) drafts.push([id, draft]);
    }
    return drafts.sort(([, a], [, b]) => b.time - a.time);
  }

  /**
   * Sorts the drafts into the visitor's `work`, its earlier `stages`, and the `others`, which were
   * only opened. Each list has the latest first.
   */
  byKind() {
    const all = this.all();
    const {
      work = [],
      stages = [],
      others = [],
    } = Object.groupBy(all, ([id, draft]) => {
      if (!draft.typed || isEmpty(draft)) return "others";
      const isContinued = all.some(([, later]) => {
        const follows = later.continues?.id === id && later.continues.time === draft.time;
        return follows && later.typed && !isEmpty(later) && !isTypedOver(draft, later);
      });
      return isContinued ? "stages" : "work";
    });
    return { work, stages, others };
  }

  /** Makes a draft the one of this entry in the history. */
  adopt(/** @type {string | null} */ id) {
    this.id = id;
    this.current = this.#found = this.get(id);
    this.noteInHistory();
  }

  noteInHistory() {
    history.replaceState({ draft: this.id }, "");
    handOver("draft", this.id ?? "");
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
   * @param {Contents & Partial<DraftStatus>} changes
   * @param {boolean} [isStage] Whether it goes on with the current one's work.
   */
  begin(changes, isStage = false) {
    const { current } = this;
    const before = current && !isEmpty(current) ? this.id : (current?.before ?? null);
    const continues = isStage ? this.#asStage() : null;
    this.#add({ typed: false, solved: false, before, continues, ...changes });
  }

  /** @param {Contents & Partial<DraftStatus>} changes */
  amend(changes) {
    const fields = { typed: false, solved: false, before: null, ...this.current, ...changes };
    if (this.id && this.#isOwn()) this.#write(this.id, fields);
    else this.#add({ ...fields, continues: this.#asStage() });
  }

  /** Keeps what was typed. If it takes the place of other work, that work keeps its own draft. */
  keepTyped(/** @type {Contents} */ contents) {
    const changes = { ...contents, typed: true, solved: false };
    // The draft as it was found counts too, since it may be typed over a key at a time.
    const overwritten = [this.current, this.#found].find(
      (draft) => draft?.typed && isTypedOver(draft, contents, this.get(draft.before)),
    );
    if (!overwritten) return this.amend(changes);
    if (this.id && this.#isOwn()) this.#write(this.id, overwritten);
    this.begin(changes, true);
  }

  /** Whether this tab wrote the current draft, and no other page has changed it since. */
  #isOwn() {
    const { current } = this;
    return current?.tab === this.#tab && (this.get(this.id) ?? current).time === current.time;
  }

  #asStage() {
    return this.id && this.current ? { id: this.id, time: this.current.time } : null;
  }

  /** @param {Omit<Draft, "version" | "time">} fields */
  #add(fields) {
    const previous = this.id;
    const id = newId();
    this.#write(id, fields);
    this.adopt(id);
    this.#prune(previous);
  }

  /** @type {(id: string, fields: Omit<Draft, "version" | "time">) => void} */
  #write(id, fields) {
    // Two drafts that are written in one millisecond must still have an order.
    const time = Math.max(Date.now(), (this.current?.time ?? 0) + 1);
    const version = variantOf(fields.opened) ? WITH_VARIANT : VERSION;
    this.current = { ...fields, version, time, tab: this.#tab, restored: undefined };
    this.kept = storeWithRoom(`draft:${id}`, this.current);
    if (this.kept) this.#unstored.delete(id);
    else this.#unstored.set(id, this.current);
  }

  /** @param {string | null} previous Undo leads to this draft, so it stays. */
  #prune(previous) {
    const { work, stages, others } = this.byKind();
    // A backup's drafts must neither push out this browser's own, nor be pushed out by them.
    const own = (/** @type {Entry[]} */ drafts) => drafts.filter(([, draft]) => !draft.restored);
    const spare = [...spareWork(own(work)), ...own(stages).slice(KEPT), ...others.slice(KEPT)];
    for (const [id] of spare) {
      if (id === this.id || id === previous) continue;
      store(`draft:${id}`, undefined);
      this.#unstored.delete(id);
    }
  }
}

/**
 * Picks the drafts that must go. Versions of a later draft's puzzle go before any other puzzle.
 * @type {(work: Entry[]) => Entry[]}
 */
function spareWork(work) {
  if (work.length <= KEPT) return [];
  const { puzzles = [], versions = [] } = Object.groupBy(work, ([, draft], place) =>
    work.slice(0, place).some(([, later]) => isMostlyIn(draft, later)) ? "versions" : "puzzles",
  );
  return [...puzzles, ...versions].slice(KEPT);
}
