// Merges the editor's drawings. One that was changed on both sides is kept twice, unless the
// history of one side shows that it went on from the other.
//
// A drawing that is deleted on only one side is not deleted, since a deleted one may lose its room.

import { drawingIn, isBlank, isSame } from "../../make/drawing.js";
import { isKnown } from "../../storage.js";
import { VERSION, keepsCredits } from "./merger.js";

/** @import {Drawing} from "../../make/drawing.js" */
/** @import {Kind, Merger} from "./merger.js" */
/**
 * @typedef {object} Work All that is stored of one drawing.
 * @property {any} record
 * @property {Drawing} drawing
 * @property {string | undefined} jpeg
 * @property {any} steps
 * @property {boolean} isDeleted
 */

const PREFIXES = ["drawing:", "deleted:", "underlay:", "moves:drawing:"];
const RECORD_PREFIXES = ["drawing:", "deleted:"];

/** @type {Kind} */
export const DRAWINGS = {
  prefixes: PREFIXES,
  merge(merger, name) {
    const theirs = workIn(merger.their, name);
    if (theirs && !isUntouched(theirs)) take(merger, name, theirs);
    const hasRecord = RECORD_PREFIXES.some((prefix) => merger.theirs.has(prefix + name));
    if (!theirs && hasRecord) merger.count("damaged");
  },
};

/** @type {(merger: Merger, name: string, theirs: Work) => void} */
function take(merger, name, theirs) {
  const names = merger.relativesOf(RECORD_PREFIXES, name);
  const relatives = names.flatMap((id) => {
    const work = workIn(merger.my, id);
    return work ? { id, work } : [];
  });
  const later = relatives.filter(({ work }) => isWithin(theirs, work));
  if (later.length) {
    for (const { id } of later) merger.matchedDrawings.add(id);
    if (theirs.isDeleted || later.some(({ work }) => !work.isDeleted)) return;
    putWork(merger, later[0].id, { ...later[0].work, isDeleted: false });
    return merger.count("revived");
  }
  const earlier = relatives.find(
    ({ id, work }) => !merger.matchedDrawings.has(id) && isWithin(work, theirs),
  );
  if (earlier) {
    const isDeleted = theirs.isDeleted && earlier.work.isDeleted;
    putWork(merger, earlier.id, { ...theirs, isDeleted });
    return merger.count(isDeleted ? "deleted" : "drawing further");
  }
  const isCopy = relatives.some(({ id }) => id === name);
  putWork(merger, isCopy ? merger.copyName(name, names) : name, theirs);
  if (theirs.isDeleted) merger.count("deleted");
  else merger.count(isCopy ? "drawing copy" : "drawing");
}

/**
 * Gives null if the drawing is missing or damaged.
 * @type {(read: (key: string) => any, name: string) => Work | null}
 */
function workIn(read, name) {
  const [alive, deleted, underlay, steps] = PREFIXES.map((prefix) => {
    const value = read(prefix + name);
    return isKnown(prefix, value) ? value : undefined;
  });
  const isDeleted = !drawingIn(alive);
  const { jpeg, ...record } = (isDeleted ? deleted : alive) ?? {};
  const drawing = drawingIn(record);
  return drawing && { record, drawing, jpeg: underlay?.jpeg ?? jpeg, steps, isDeleted };
}

/** @type {(merger: Merger, name: string, work: Work) => void} */
function putWork(merger, name, { record, jpeg, steps, isDeleted }) {
  merger.matchedDrawings.add(name);
  merger.put(`drawing:${name}`, isDeleted ? undefined : record);
  merger.put(`deleted:${name}`, isDeleted ? { ...record, jpeg } : undefined);
  merger.put(`underlay:${name}`, jpeg && !isDeleted ? { version: VERSION, jpeg } : undefined);
  merger.put(`moves:drawing:${name}`, steps);
}

/** The editor stores an empty drawing as soon as it opens. */
const isUntouched = (/** @type {Work} */ { record, drawing, jpeg, steps }) =>
  isBlank(drawing) && !jpeg && !steps && keepsCredits(record.credits, {});

/** @type {(work: Work, later: Work) => boolean} Whether the later is this work, or came of it. */
function isWithin(work, later) {
  if (!keepsCredits(work.record.credits, later.record.credits)) return false;
  if (work.jpeg && work.jpeg !== later.jpeg) return false;
  const isNewer = work.record.time > later.record.time;
  if (isNewer && work.record.aim !== later.record.aim) return false;
  if (isSame(work.drawing, later.drawing)) return true;
  // An earlier state that was saved later has been gone back to on purpose.
  if (isNewer) return false;
  /** @type {(Drawing | null)[]} */
  const past = [later.steps?.past].flat().map(drawingIn);
  return past.some((step) => step && isSame(step, work.drawing));
}
