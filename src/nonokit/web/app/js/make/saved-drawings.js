// The drawings that this browser keeps. docs/storage.md describes the format.
// Each has a key of its own, so damage to one cannot touch another, and none is ever pruned.

import { LEVELS, EXPERT, LOOKAHEAD } from "../../engine/constants.js";
import { CREDITS } from "../puzzle.js";
import { isKnown, newId, store, storedKeys, storedText } from "../storage.js";
import { deletedIds, forgetDeleted, keepDeleted, loadDeleted } from "./storage/deleted-drawings.js";
import { drawingIn, versionFor } from "./drawing.js";
import {
  isOvertaken,
  isRefused,
  load,
  save,
  saveAgain,
  unsavedKeys,
  withdraw,
} from "./storage/unsaved.js";

/** @import {Credits, Drawing} from "./drawing.js" */
/** @typedef {{drawing: Drawing, credits: Credits, aim: string, time: number}} Draft */
/** @typedef {{past: Drawing[], future: Drawing[]}} Steps */

/** Undo and redo each store about this many characters, of the five million that storage holds. */
const STEP_CHARACTERS = 40_000;
export const AIMS = LEVELS.slice(0, LOOKAHEAD + 1);
export const USUAL_AIM = LEVELS[EXPERT];

/**
 * The steps of a draft that is not saved must not be stored, as they would not fit what is.
 * @type {Map<string, Steps>}
 */
const unsavedSteps = new Map();

const keysOf = (/** @type {string} */ id) => [`drawing:${id}`, `underlay:${id}`];

export const isSaved = (/** @type {string} */ id) => !keysOf(id).some(isRefused);

export const unsavedIds = () => [...new Set(unsavedKeys().map((key) => key.replace(/^\w+:/, "")))];

/** A draft's stamp changes whenever any tab stores it. */
export const stampOf = (/** @type {string} */ id) => storedText(`drawing:${id}`);

/** @type {(value: any) => Credits} */
export function creditsIn(value) {
  const texts = CREDITS.map((name) => [name, value?.[name]]);
  return Object.fromEntries(texts.filter(([, text]) => typeof text === "string"));
}

/** @type {(value: any) => Draft | null} */
function storedDraftIn(value) {
  const drawing = isKnown("drawing:", value) && drawingIn(value);
  if (!drawing) return null;
  const aim = AIMS.includes(value.aim) ? value.aim : USUAL_AIM;
  return { drawing, credits: creditsIn(value.credits), aim, time: Number(value.time) || 0 };
}

export const loadDraft = (/** @type {string} */ id) => storedDraftIn(load(`drawing:${id}`));

/** @type {(id: string, draft: Omit<Draft, "time">) => void} */
export function saveDraft(id, { drawing, credits, aim }) {
  // Another tab may have deleted the draft while this one went on with it.
  bringBack(id);
  save(`drawing:${id}`, {
    version: versionFor(drawing),
    time: Date.now(),
    ...drawing,
    credits,
    aim,
  });
  if (!isRefused(`drawing:${id}`)) saveAgain();
}

/**
 * If another tab has stored a draft that is unsaved here, neither may replace the other. This
 * makes this tab's a draft of its own, and returns its id.
 * @type {(id: string) => string | undefined}
 */
export function splitOff(id) {
  if (!isOvertaken(`drawing:${id}`)) return undefined;
  const own = newId();
  const [value, jpeg] = [load(`drawing:${id}`), loadUnderlay(id)];
  withdraw(`drawing:${id}`);
  save(`drawing:${own}`, value);
  saveUnderlay(own, jpeg);
  const steps = unsavedSteps.get(id);
  unsavedSteps.delete(id);
  if (steps) saveSteps(own, steps);
  return own;
}

/** @returns {[string, Draft | null][]} The latest is first. An unreadable one is null. */
export function allDrafts() {
  const keys = new Set([...storedKeys("drawing:"), ...unsavedKeys()]);
  const ids = [...keys].flatMap((key) => /^drawing:(.*)/.exec(key)?.[1] ?? []);
  return latestFirst(ids.map((id) => [id, loadDraft(id)]));
}

/** @returns {[string, Draft | null][]} The latest is first. An unreadable one is null. */
export function deletedDrafts() {
  const ids = deletedIds().filter((id) => !load(`drawing:${id}`));
  return latestFirst(ids.map((id) => [id, storedDraftIn(loadDeleted(id))]));
}

/** @type {(drafts: [string, Draft | null][]) => [string, Draft | null][]} */
const latestFirst = (drafts) => drafts.sort(([, a], [, b]) => (b?.time ?? 0) - (a?.time ?? 0));

/** Removes a draft that has nothing in it, and so need not be brought back. */
export function discardDraft(/** @type {string} */ id) {
  for (const key of keysOf(id)) {
    store(key, undefined);
    withdraw(key);
  }
}

/** @param {string} id */
export function deleteDraft(id) {
  const [value, jpeg] = [load(`drawing:${id}`), loadUnderlay(id)];
  // The draft goes first, so that there is room for it again even when storage is full.
  discardDraft(id);
  if (value) keepDeleted(id, { ...value, jpeg });
}

/** Brings a draft back as it was, if it is deleted. */
export function bringBack(/** @type {string} */ id) {
  const deleted = loadDeleted(id);
  if (!isKnown("deleted:", deleted)) return;
  const { jpeg, ...value } = deleted;
  forgetDeleted(id);
  if (!load(`drawing:${id}`)) save(`drawing:${id}`, value);
  saveUnderlay(id, jpeg);
}

/** @type {(id: string) => Steps} */
export function loadSteps(id) {
  const unsaved = unsavedSteps.get(id);
  if (unsaved) return unsaved;
  const steps = !isRefused(`drawing:${id}`) && load(`moves:drawing:${id}`);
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
  if (isRefused(`drawing:${id}`)) {
    unsavedSteps.set(id, steps);
    return;
  }
  unsavedSteps.delete(id);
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
  if (!store(key, { version: versionFor(...past, ...future), past, future })) store(key, undefined);
}

/**
 * Gives the image to trace, as a JPEG in base64.
 * @type {(id: string) => string | undefined}
 */
export function loadUnderlay(id) {
  const jpeg = (load(`underlay:${id}`) ?? loadDeleted(id))?.jpeg;
  return typeof jpeg === "string" ? jpeg : undefined;
}

/** @type {(id: string, jpeg?: string) => void} */
export function saveUnderlay(id, jpeg) {
  if (jpeg) save(`underlay:${id}`, { jpeg });
}
