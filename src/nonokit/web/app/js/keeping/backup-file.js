// A backup as a file. docs/storage.md describes the format.
//
// Each record is the text that storage held, with a checksum. So damage to the file, which refuses
// all of it, can be told from a record that was already damaged when the backup was made.

import { checksumOf } from "./checksum.js";

/** @import {Records} from "../storage.js" */
/** @import {Origin} from "./moving.js" */

const MEMBER = "nonokit_backup";
const VERSION = 1;
const OPENING = `{"${MEMBER}"`;
/** No browser's storage comes near this size, so a larger file need not be read to find out. */
const MAX_BYTES = 50_000_000;
const NOUNS = new Map([
  ["game", "a game"],
  ["attempt", "the log of a game"],
  ["drawing", "a drawing"],
  ["deleted", "a deleted drawing"],
  ["underlay", "a drawing’s image"],
  ["draft", "a draft"],
  ["moves", "a history of undo"],
  ["lesson", "a lesson"],
  ["result", "a result"],
  ["setting", "a setting"],
]);

/** @type {(key: string, text: string) => string} */
const checkOf = (key, text) => checksumOf(`${key}\n${text}`);

/** @type {(records: Records, time: Date, site?: Origin) => string} */
export function backupText(records, time, site) {
  const lines = [...records].map(([key, text]) =>
    JSON.stringify({ key, text, check: checkOf(key, text) }),
  );
  const origin = site ? ` "site": ${JSON.stringify(site)},` : "";
  const head = `${OPENING}: ${VERSION}, "time": "${time.toISOString()}",${origin} "records": [`;
  return `${head}\n${lines.join(",\n")}\n], "count": ${records.size}}\n`;
}

/**
 * Reads a backup, or throws an error that says why the file is not a whole one.
 * @type {(file: Blob) => Promise<{records: Records, site?: Origin}>}
 */
export async function readBackup(file) {
  if (file.size > MAX_BYTES) {
    throw new Error(
      `This file has ${Math.round(file.size / 1e6)} MB, which is too large for a backup`,
    );
  }
  const backup = jsonIn((await file.text()).trim());
  const version = backup?.[MEMBER];
  if (version === undefined) throw new Error(`This is ${whatIs(backup)}`);
  if (!Number.isInteger(version) || version < 1) throw damaged("its version cannot be read");
  if (version > VERSION) {
    throw new Error(
      "This backup is from a newer version of nonokit, which this site cannot read yet",
    );
  }
  if (!Array.isArray(backup.records)) throw damaged("it has no list of records");
  const records = new Map(backup.records.map(entryOf));
  if (!Number.isInteger(backup.count)) throw damaged("its count of records cannot be read");
  if (records.size !== backup.count) {
    throw damaged(`it should have ${backup.count} records, but has ${records.size}`);
  }
  return { records, site: backup.site };
}

/** @type {(text: string) => any} */
function jsonIn(text) {
  if (!text) throw new Error("This file is empty");
  try {
    return JSON.parse(text);
  } catch {
    if (!text.includes(`"${MEMBER}"`) && !OPENING.startsWith(text)) {
      throw new Error("This is not a backup: it is not a JSON file");
    }
    if (/"count":\s*\d+\s*}/.test(text)) throw damaged("it is no longer valid JSON");
    throw new Error("This backup is cut short, so copy the whole of it again");
  }
}

/** @type {(other: any) => string} */
function whatIs(other) {
  if (other?.nonokit_draft) return "one drawing, and not a backup. Open it under Make";
  if (other?.rows || other?.goal) return "a puzzle, and not a backup. Open it under Solve";
  return "a JSON file, but not a backup from nonokit";
}

/** @type {(record: any, place: number) => [string, string]} */
function entryOf(record, place) {
  const { key, text, check } = record ?? {};
  const noun = NOUNS.get(String(key).split(":")[0]);
  const name = noun ? `record ${place + 1}, ${noun},` : `record ${place + 1}`;
  if (![key, text, check].every((field) => typeof field === "string")) {
    throw damaged(`${name} has the wrong shape`);
  }
  if (check !== checkOf(key, text)) throw damaged(`${name} has changed since it was saved`);
  return [key, text];
}

const damaged = (/** @type {string} */ cause) => new Error(`This backup is damaged: ${cause}`);
