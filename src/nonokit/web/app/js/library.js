// The site's puzzles, which builder/collection/library_files.py writes.
//
// A large library comes in parts, so that no screen waits for more of it than it shows. A picture's
// place counts from 0, in the order in which the library lists them.

import { checksumOf } from "./keeping/checksum.js";
import { identityOf, puzzleIn } from "./links.js";

/** @import {Puzzle} from "./puzzle.js" */
/**
 * @typedef {object} Kind
 * @property {number} side The longer one, rounded up to fives.
 * @property {string} grade
 * @property {string | null} variant
 */
/**
 * @typedef {object} Picture
 * @property {number} place
 * @property {number | null} number One that is kept only for its days as the daily puzzle has none.
 * @property {string} grade
 * @property {number | null} minutes A variant has none.
 * @property {Puzzle} puzzle
 */
/** @typedef {"pictures" | "turns"} List The turns are the places of the daily puzzles. */
/**
 * @typedef {object} Head
 * @property {number} page The most tiles to show at a time.
 * @property {Record<List, number>} partSizes
 * @property {[side: number, grade: string, variant: string | null, count: number][]} runs
 *   Neighbours of one kind.
 * @property {[start: number, turns: number][]} eras As in builder/collection/calendars.py.
 * @property {Record<string, any>} parts Those that need no request of their own.
 */

const DAY_MS = 86_400_000;
const CHECKSUM = /.{8}/g;
const NOT_LOADED = "The library could not be loaded";
/** @type {Head} */
const EMPTY = { page: 1, partSizes: { pictures: 1, turns: 1 }, runs: [], eras: [], parts: {} };

/** @type {(name: string) => Promise<any>} */
export async function loadFile(name) {
  const response = await fetch(new URL(`${name}.json`, import.meta.url)).catch(() => null);
  const value = response?.ok && (await response.json().catch(() => null));
  if (!value) throw new Error(NOT_LOADED);
  return value;
}

export async function loadLibrary() {
  const head = await loadFile("library");
  if (!Array.isArray(head.runs)) throw new Error(NOT_LOADED);
  return new Library(head);
}

/** Its methods give what has arrived so far, apart from those that return a promise. */
export class Library {
  #head;
  /** @type {Map<string, Promise<void>>} */
  #requests = new Map();
  /** @type {Map<number, Picture>} */
  #byPlace = new Map();
  /** @type {Map<string, Picture>} */
  #byIdentity = new Map();
  /** @type {Map<string, number[]>} */
  #byChecksum = new Map();

  /** Without a head it is empty, and stands in for a library that has not loaded. */
  constructor(head = EMPTY) {
    this.#head = head;
    /** @type {Kind[]} The kind at each place that has a tile. */
    this.kinds = head.runs.flatMap(([side, grade, variant, count]) =>
      Array(count).fill({ side, grade, variant }),
    );
    this.pageSize = head.page;
    this.isPaged = this.kinds.length > head.page;
  }

  /** @type {(place: number) => Picture | undefined} */
  pictureAt(place) {
    const entry = this.#item("pictures", place);
    if (entry && !this.#byPlace.has(place)) {
      const [number, grade, minutes, fragment] = entry;
      const puzzle = /** @type {Puzzle} */ (puzzleIn(fragment));
      const picture = { place, number, grade, minutes, puzzle };
      this.#byPlace.set(place, picture);
      this.#byIdentity.set(identityOf(puzzle), picture);
    }
    return this.#byPlace.get(place);
  }

  /** @type {(place: number) => Promise<Picture>} */
  async loadPicture(place) {
    await this.#loadItem("pictures", place);
    return /** @type {Picture} */ (this.pictureAt(place));
  }

  /** @type {(identity: string) => number[]} Two puzzles may, very seldom, share a checksum. */
  placesOf(identity) {
    /** @type {string | undefined} */
    const checksums = this.#head.parts.checksums;
    if (checksums && !this.#byChecksum.size) {
      checksums.match(CHECKSUM)?.forEach((checksum, place) => {
        this.#byChecksum.set(checksum, [...(this.#byChecksum.get(checksum) ?? []), place]);
      });
    }
    return this.#byChecksum.get(checksumOf(identity)) ?? [];
  }

  /** After this, `placesOf` knows every picture. */
  async loadPlaces() {
    if (this.kinds.length) await this.#loadPart("checksums");
  }

  /** @type {(puzzle: Puzzle) => Picture | undefined} */
  pictureOf(puzzle) {
    const identity = identityOf(puzzle);
    for (const place of this.placesOf(identity)) this.pictureAt(place);
    return this.#byIdentity.get(identity);
  }

  /** @type {(puzzle: Puzzle) => Promise<Picture | undefined>} */
  async findPicture(puzzle) {
    if (!this.pictureOf(puzzle)) {
      await this.loadPlaces();
      await Promise.all(this.placesOf(identityOf(puzzle)).map((place) => this.loadPicture(place)));
    }
    return this.pictureOf(puzzle);
  }

  /**
   * Everyone gets the same puzzle on a date.
   * @type {(day: string) => Puzzle | undefined}
   */
  dailyPuzzle(day) {
    const place = this.kinds.length ? this.#item("turns", this.#turnOn(day)) : undefined;
    return place === undefined ? undefined : this.pictureAt(place)?.puzzle;
  }

  /** @type {(days: string[]) => Promise<unknown>} */
  async loadDays(days) {
    const turns = this.kinds.length ? days.map((day) => this.#turnOn(day)) : [];
    return Promise.all(
      turns.map(async (turn) => this.loadPicture(await this.#loadItem("turns", turn))),
    );
  }

  /** @param {string} day */
  #turnOn(day) {
    const { eras } = this.#head;
    const number = Date.parse(day) / DAY_MS;
    const latest = eras.findLastIndex(([start], era) => era === 0 || start <= number);
    const before = eras.slice(0, latest).reduce((sum, [, turns]) => sum + turns, 0);
    const [start, turns] = eras[latest];
    return before + ((((number - start) % turns) + turns) % turns);
  }

  /** @type {(list: List, index: number) => string} */
  #partOf(list, index) {
    return `${list}-${Math.floor(index / this.#head.partSizes[list])}`;
  }

  /** @type {(list: List, index: number) => any} */
  #item(list, index) {
    return this.#head.parts[this.#partOf(list, index)]?.[index % this.#head.partSizes[list]];
  }

  /** @type {(list: List, index: number) => Promise<any>} */
  async #loadItem(list, index) {
    await this.#loadPart(this.#partOf(list, index));
    return this.#item(list, index);
  }

  /** After a failure, the next call tries again. */
  #loadPart(/** @type {string} */ name) {
    const { parts } = this.#head;
    if (!parts[name] && !this.#requests.has(name)) {
      const request = loadFile(`library-${name}`).then((part) => void (parts[name] = part));
      this.#requests.set(
        name,
        request.finally(() => this.#requests.delete(name)),
      );
    }
    return this.#requests.get(name);
  }
}
