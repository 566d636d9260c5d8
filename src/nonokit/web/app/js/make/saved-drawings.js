// The drawings that this browser keeps. docs/web.md describes the format.
// Each has a key of its own, so damage to one cannot touch another, and none is ever pruned.

import { LEVELS, EXPERT, LOOKAHEAD } from "../../engine/constants.js";
import { CREDITS } from "../puzzle.js";
import { store, storeWithRoom, stored, storedKeys, storedText } from "../storage.js";
import { drawingIn } from "./drawing.js";

/** @import {Credits, Drawing} from "./drawing.js" */
/** @typedef {{drawing: Drawing, credits: Credits, aim: string, time: number}} Draft */
/** @typedef {{past: Drawing[], future: Drawing[]}} Steps */

const VERSION = 1;
/** Undo and redo each store about this many characters, of the five million that storage holds. */
const STEP_CHARACTERS = 40_000;
export const AIMS = LEVELS.slice(0, LOOKAHEAD + 1);
export const USUAL_AIM = LEVELS[EXPERT];

/**
 * Whatever storage refused is kept here, until the page is closed.
 * @type {Map<string, unknown>}
 */
const unsaved = new Map();

export const isAllSaved = () => !unsaved.size;

/** @type {(key: string) => any} */
function load(key) {
  const value = unsaved.get(key) ?? stored(key);
  return value?.version === VERSION ? value : null;
}

/** @type {(key: string, fields: object) => void} */
function save(key, fields) {
  const value = { version: VERSION, ...fields };
  // A draft from a later version of nonokit must never be overwritten.
  if (!(stored(key)?.version > VERSION) && storeWithRoom(key, value)) unsaved.delete(key);
  else unsaved.set(key, value);
}

/** Tries again to store what was refused, as there may be room now. */
export function saveAgain() {
  for (const [key, value] of unsaved) save(key, Object(value));
}

export const newId = () => Math.random().toString(36).slice(2);

/** A draft's stamp changes whenever any tab stores it. */
export const stampOf = (/** @type {string} */ id) => storedText(`drawing:${id}`);

/** @type {(value: any) => Credits} */
export function creditsIn(value) {
  const texts = CREDITS.map((name) => [name, value?.[name]]);
  return Object.fromEntries(texts.filter(([, text]) => typeof text === "string"));
}

/**
 * With `elsewhere`, it reads what another tab stored, and ignores this tab's unsaved copy.
 * @type {(id: string, elsewhere?: boolean) => Draft | null}
 */
export function loadDraft(id, elsewhere = false) {
  const value = elsewhere ? stored(`drawing:${id}`) : load(`drawing:${id}`);
  const drawing = value?.version === VERSION && drawingIn(value);
  if (!drawing) return null;
  const aim = AIMS.includes(value.aim) ? value.aim : USUAL_AIM;
  return { drawing, credits: creditsIn(value.credits), aim, time: Number(value.time) || 0 };
}

/** @type {(id: string, draft: Omit<Draft, "time">) => void} */
export function saveDraft(id, { drawing, credits, aim }) {
  save(`drawing:${id}`, { time: Date.now(), ...drawing, credits, aim });
  if (!unsaved.has(`drawing:${id}`)) saveAgain();
}

/** @returns {[string, Draft | null][]} The latest is first. An unreadable one is null. */
export function allDrafts() {
  const keys = new Set([...storedKeys("drawing:"), ...unsaved.keys()]);
  const ids = [...keys].flatMap((key) => /^drawing:(.*)/.exec(key)?.[1] ?? []);
  /** @type {[string, Draft | null][]} */
  const drafts = ids.map((id) => [id, loadDraft(id)]);
  return drafts.sort(([, a], [, b]) => (b?.time ?? 0) - (a?.time ?? 0));
}

/** @param {string} id */
export function deleteDraft(id) {
  for (const key of [`drawing:${id}`, `underlay:${id}`, `moves:drawing:${id}`]) {
    store(key, undefined);
    unsaved.delete(key);
  }
}

/** @type {(id: string) => Steps} */
export function loadSteps(id) {
  const steps = load(`moves:drawing:${id}`);
  const [past, future] = [steps?.past, steps?.future].map((list) =>
    [list].flat().flatMap((step) => drawingIn(step) ?? []),
  );
  return { past, future };
}

/**
 * Stores the latest steps if there is room. Nothing else is dropped to make room for them.
 * @type {(id: string, steps: Steps) => void}
 */
export function saveSteps(id, steps) {
  const [past, future] = [steps.past, steps.future].map((list) => {
    let count = 0;
    let characters = 0;
    while (count < list.length && characters < STEP_CHARACTERS) {
      count += 1;
      characters += JSON.stringify(list.at(-count)).length;
    }
    return list.slice(list.length - count);
  });
  const key = `moves:drawing:${id}`;
  if (!store(key, { version: VERSION, past, future })) store(key, undefined);
}

/**
 * Gives the image to trace, as a JPEG in base64.
 * @type {(id: string) => string | undefined}
 */
export function loadUnderlay(id) {
  const jpeg = load(`underlay:${id}`)?.jpeg;
  return typeof jpeg === "string" ? jpeg : undefined;
}

/** @type {(id: string, jpeg?: string) => void} */
export function saveUnderlay(id, jpeg) {
  if (jpeg) save(`underlay:${id}`, { jpeg });
}
