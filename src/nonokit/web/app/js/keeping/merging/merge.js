// Merges a backup's records into this browser's, so that neither loses anything.
// Merging the same records again changes nothing.

import { isLater } from "../../storage.js";
import { DRAFTS } from "./drafts.js";
import { DRAWINGS } from "./drawings.js";
import { GAMES } from "./games.js";
import { Merger, VERSION } from "./merger.js";

/** @import {Records} from "../../storage.js" */
/** @import {Kind, Outcome} from "./merger.js" */

const PROGRESS = ["next", "found", "time"];

/** @type {Kind} A lesson is as far on as it was on either side. */
const LESSONS = {
  prefixes: ["lesson:"],
  merge(merger, name) {
    const key = `lesson:${name}`;
    const [mine, theirs] = [merger.my(key), merger.their(key)].map(progressIn);
    if (theirs.version !== VERSION) return merger.count("damaged");
    const further = PROGRESS.filter((field) => theirs[field] > mine[field]);
    if (mine.version === VERSION && !further.length) return;
    const taken = Object.fromEntries(further.map((field) => [field, theirs[field]]));
    merger.put(key, { ...mine, ...taken, version: VERSION });
    merger.count("lesson");
  },
};

/** @type {(value: any) => Record<string, number>} Whatever is damaged counts as 0. */
function progressIn(value) {
  const numbers = ["version", ...PROGRESS].map((field) => {
    const isSound = value?.version === VERSION && Number.isSafeInteger(value[field]);
    return [field, isSound ? value[field] : 0];
  });
  return Object.fromEntries(numbers);
}

/**
 * Makes the rule for a kind of which my record stands, if I have a sound one.
 * @type {(outcome: Outcome, isSound: (value: any) => boolean) => Kind}
 */
const mineFirst = (outcome, isSound) => ({
  prefixes: [`${outcome}:`],
  merge(merger, name) {
    const key = `${outcome}:${name}`;
    if (!isSound(merger.their(key))) return merger.count("damaged");
    if (isSound(merger.my(key))) return;
    merger.put(key, merger.their(key));
    merger.count(outcome);
  },
});

/** @type {Kind} A game's credits gain those that they lack. The account counts only the game. */
const CREDITS = {
  prefixes: ["credits:"],
  merge(merger, name) {
    const key = `credits:${name}`;
    const [mine, theirs] = [merger.my(key), merger.their(key)];
    if (theirs?.version !== VERSION) return merger.count("damaged");
    const sound = mine?.version === VERSION ? mine : {};
    if (Object.keys(theirs).some((field) => !(field in sound)))
      merger.put(key, { ...theirs, ...sound });
  },
};

/** A drawing's history comes before the games, whose `moves:` would match it too. */
const KINDS = [
  DRAWINGS,
  GAMES,
  DRAFTS,
  LESSONS,
  CREDITS,
  mineFirst("daily", (value) => value === true),
  mineFirst("result", (value) => value?.version >= VERSION),
  mineFirst("setting", (value) => value !== undefined),
];

/** @type {(mine: Records, theirs: Records) => Pick<Merger, "merged" | "account">} */
export function merge(mine, theirs) {
  const merger = new Merger(mine, theirs);
  /** @type {Set<string>} */
  const done = new Set();
  // Sorting puts an original before its copies, and the outcome does not hang on storage's order.
  for (const key of [...theirs.keys()].sort()) {
    if (done.has(key)) continue;
    const { kind, name } = thingOf(key);
    const keys = kind?.prefixes.map((prefix) => prefix + name) ?? [key];
    for (const one of keys) done.add(one);
    if (keys.every((one) => theirs.get(one) === mine.get(one))) continue;
    const hasLater = keys.some(
      (one) => isLater(one, merger.my(one)) || isLater(one, merger.their(one)),
    );
    if (!kind || hasLater) merger.takeUnread(keys);
    else kind.merge(merger, name);
  }
  return merger;
}

/** @type {(key: string) => {kind?: Kind, name: string}} */
function thingOf(key) {
  for (const kind of KINDS) {
    const prefix = kind.prefixes.find((start) => key.startsWith(start));
    if (prefix) return { kind, name: key.slice(prefix.length) };
  }
  return { name: key };
}
