// Merges the solve page's drafts. One that was changed on both sides is kept twice.

import { isDraft } from "../../solve/saved-clues.js";
import { isEqual, keepsCredits } from "./merger.js";

/** @import {Draft} from "../../solve/saved-clues.js" */
/** @import {Kind} from "./merger.js" */

const PREFIX = "draft:";

/** @type {Kind} */
export const DRAFTS = {
  prefixes: [PREFIX],
  merge(merger, name) {
    const theirs = merger.their(PREFIX + name);
    if (!isDraft(theirs)) return merger.count("damaged");
    const draftOf = (/** @type {string} */ id) => merger.my(PREFIX + id);
    const names = merger.relativesOf([PREFIX], name);
    const sound = names.filter((id) => isDraft(draftOf(id)));
    if (sound.some((id) => isWithin(theirs, draftOf(id)))) return;
    const earlier = sound.find((id) => isWithin(draftOf(id), theirs));
    const isCopy = !earlier && sound.includes(name);
    const id = earlier ?? (isCopy ? merger.copyName(name, names) : name);
    merger.put(PREFIX + id, { ...theirs, restored: theirs.typed || undefined });
    // A puzzle that was only opened is in no list, so the account does not promise it.
    if (!theirs.typed) return;
    if (earlier) merger.count("draft further");
    else merger.count(isCopy ? "draft copy" : "draft");
  },
};

/** @type {(draft: Draft, later: Draft) => boolean} Whether the later has only been added to. */
const isWithin = (draft, later) =>
  (later.typed || !draft.typed) &&
  later.rows.startsWith(draft.rows) &&
  later.columns.startsWith(draft.columns) &&
  keepsCredits(draft.credits, later.credits) &&
  isEqual(draft.opened, later.opened);
