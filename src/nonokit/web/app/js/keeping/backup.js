// Saves all that this browser keeps as a backup, and merges a backup into it.

import { refusedInTab } from "../make/storage/unsaved.js";
import { saveFile } from "../save-file.js";
import { dayOf } from "../shelf/daily.js";
import { STOCK_ADDRESS } from "../site.js";
import { refusals, storeTogether, storedRecords } from "../storage.js";
import { accountOf } from "./account.js";
import { backupText, readBackup } from "./backup-file.js";
import { merge } from "./merging/merge.js";
import { movedHere, thisSite } from "./moving.js";
import { TOLD } from "./storage-warning.js";

/** @import {Records} from "../storage.js" */

/** These say something about this browser alone, which would be false in another. */
const LOCAL_KEYS = ["way-back", STOCK_ADDRESS, `setting:${TOLD}`];
const NO_ROOM =
  "This browser has no room for the backup: its storage is full or turned off. " +
  "Deleting drawings under Make frees some";

/** @returns {Records} They include the work that storage has refused. */
function allRecords() {
  const stored = storedRecords();
  for (const key of LOCAL_KEYS) stored.delete(key);
  const records = new Map(stored);
  let isOvertaken = false;
  for (const [key, { value, replaces }] of [...refusedInTab(), ...refusals]) {
    records.set(key, JSON.stringify(value));
    isOvertaken ||= replaces !== (stored.get(key) ?? null);
  }
  // Another tab may have stored its own work where this one's was refused, and both are wanted.
  return isOvertaken ? merge(stored, records).merged : records;
}

export function saveBackup() {
  saveFile(backupText(allRecords(), new Date(), thisSite()), `nonokit backup ${dayOf()}`, ".json");
}

/**
 * Merges all of a backup and says what that did, or else throws and changes nothing.
 * @type {(file: Blob) => Promise<string[]>}
 */
export async function restoreBackup(file) {
  const { records, site } = await readBackup(file);
  const theirs = movedHere(records, site);
  const mine = allRecords();
  const { merged, account } = merge(mine, theirs);
  const keys = [...new Set([...mine.keys(), ...merged.keys()])];
  const changed = keys.filter((key) => merged.get(key) !== mine.get(key));
  const outcome = storeTogether(new Map(changed.map((key) => [key, merged.get(key)])));
  if (outcome === "refused") throw new Error(NO_ROOM);
  return accountOf(account, outcome === "squeezed");
}
