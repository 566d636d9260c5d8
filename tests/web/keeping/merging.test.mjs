// Two devices are used at random through the app's own code, and their backups are merged.

import assert from "node:assert/strict";
import { test } from "node:test";

import { backupText, readBackup } from "../../../src/nonokit/web/app/js/keeping/backup-file.js";
import { merge } from "../../../src/nonokit/web/app/js/keeping/merging/merge.js";
import { identityOf } from "../../../src/nonokit/web/app/js/links.js";
import { PUZZLES, generator, use } from "./devices.mjs";

const SEEDS = 60;
const merged = (mine, theirs) => merge(mine, theirs).merged;
const valuesUnder = (records, prefix) =>
  [...records].filter(([key]) => key.startsWith(prefix)).map(([, text]) => JSON.parse(text));

/** Lists a game's versions, with the one on the board first. */
function versionsOf(records, name) {
  const read = (prefix) => JSON.parse(records.get(prefix + name) ?? "null");
  const current = read("game:") ? [{ ...read("game:"), attempt: read("attempt:") }] : [];
  return [...current, ...(read("spare:")?.games ?? [])];
}

/** Lists every board that a version's log goes through. */
function boardsOf({ attempt, marks }) {
  const board = [...(attempt.start?.join("") ?? "?".repeat(marks.join("").length))];
  const boards = [board.join("")];
  for (const { places, to } of attempt.log) {
    places.forEach((place, i) => (board[place] = to[i]));
    boards.push(board.join(""));
  }
  return boards;
}

const shows = (board, marks) => [...marks].every((mark, i) => mark === "?" || mark === board[i]);

/** A version is kept if its marks are on some board, or if the player went on from it. */
function assertGamesKept(source, result) {
  for (const { puzzle, solution } of PUZZLES) {
    const name = identityOf(puzzle);
    const versions = versionsOf(result, name);
    const isWon = ({ marks }) => marks.join("").replaceAll("?", ".") === solution;
    for (const version of versionsOf(source, name)) {
      const marks = version.marks.join("");
      const isKept = (other) =>
        shows(isWon(other) ? solution : other.marks.join(""), marks) ||
        (other.attempt && boardsOf(other).some((board) => shows(board, marks)));
      assert.ok(versions.some(isKept), `${marks} is lost`);
      if (version.solved) assert.ok(versions[0].solved);
    }
  }
}

function assertGamesSound(sources, result) {
  for (const { puzzle } of PUZZLES) {
    const name = identityOf(puzzle);
    const firm = ({ trial, marks }) => (trial?.marks ?? marks).join("");
    const originals = sources.flatMap((source) => versionsOf(source, name)).map(firm);
    for (const version of versionsOf(result, name)) {
      if (version.attempt) assert.equal(boardsOf(version).at(-1), version.marks.join(""));
      const wasFirm = (mark, i) => originals.some((marks) => marks[i] === mark);
      assert.ok([...firm(version)].every(wasFirm), "a trial's mark has turned firm");
    }
  }
}

function assertDrawingsKept(source, result) {
  const pictureIn = ({ grid, blots }) => JSON.stringify([grid, blots]);
  const grids = (prefixes) =>
    [...result].flatMap(([key, text]) => {
      const prefix = prefixes.find((start) => key.startsWith(start));
      if (!prefix) return [];
      const steps = JSON.parse(result.get(`moves:drawing:${key.slice(prefix.length)}`) ?? "null");
      return [JSON.parse(text), ...(steps?.past ?? [])].map(pictureIn);
    });
  const [alive, all] = [grids(["drawing:"]), grids(["drawing:", "deleted:"])];
  for (const one of valuesUnder(source, "drawing:")) assert.ok(alive.includes(pictureIn(one)));
  for (const one of valuesUnder(source, "deleted:")) assert.ok(all.includes(pictureIn(one)));
  const jpegs = (records) => valuesUnder(records, "").flatMap((value) => value.jpeg ?? []);
  for (const jpeg of jpegs(source)) assert.ok(jpegs(result).includes(jpeg));
}

function assertTheRestKept(source, result) {
  for (const { rows } of valuesUnder(source, "draft:")) {
    assert.ok(valuesUnder(result, "draft:").some((draft) => draft.rows.startsWith(rows)));
  }
  for (const [key, text] of source) {
    if (/^(daily|result|setting):/.test(key)) assert.ok(result.has(key));
    if (/^(future|aside):/.test(key)) assert.ok([...result.values()].includes(text));
    if (key.startsWith("credits:")) {
      assert.ok(Object.keys(JSON.parse(text)).every((name) => name in JSON.parse(result.get(key))));
    }
    if (!key.startsWith("lesson:")) continue;
    const [before, after] = [text, result.get(key)].map((one) => JSON.parse(one));
    assert.ok(after.next >= before.next && after.found >= before.found);
  }
}

/** Merges, and checks all that one merge promises. */
function checkedMerge(mine, theirs) {
  const result = merged(mine, theirs);
  for (const source of [mine, theirs]) {
    assertGamesKept(source, result);
    assertDrawingsKept(source, result);
    assertTheRestKept(source, result);
    assert.deepEqual(merged(result, source), result, "merging again adds something");
  }
  assertGamesSound([mine, theirs], result);
  for (const [key, text] of mine) {
    if (/^(setting|future):/.test(key)) assert.equal(result.get(key), text);
  }
  return result;
}

test("merging loses nothing on either side, and merging again adds nothing", () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = generator(seed);
    let one = use(new Map(), random);
    let other = random(2) ? one : new Map();
    try {
      for (let round = 0; round < 3; round++) {
        [one, other] = [use(one, random), use(other, random)];
        other = checkedMerge(other, one);
        if (random(2)) one = checkedMerge(one, other);
      }
    } catch (error) {
      throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
    }
  }
});

const LATER = '{"version":2,"marks":"otherwise"}';
const GAME = `game:${identityOf(PUZZLES[0].puzzle)}`;
const BEGUN = '{"version":1,"marks":["#??","???","???"],"solved":false}';

test("a record of a later version is neither overwritten nor dropped", () => {
  for (const [mine, theirs] of [
    [LATER, BEGUN],
    [BEGUN, LATER],
  ]) {
    const result = merged(new Map([[GAME, mine]]), new Map([[GAME, theirs]]));
    assert.equal(result.get(GAME), mine);
    assert.deepEqual([...result.values()], [mine, theirs]);
  }
});

test("a record that was damaged in storage is left out, and a sound one mends it", () => {
  const damaged = new Map([[GAME, "{"]]);
  const sound = new Map([[GAME, BEGUN]]);
  const { merged: result, account } = merge(sound, damaged);
  assert.deepEqual([result, account], [sound, new Map([["damaged", 1]])]);
  assert.deepEqual(JSON.parse(merged(damaged, sound).get(GAME)).marks, JSON.parse(BEGUN).marks);
});

const RECORDS = new Map([
  [GAME, BEGUN],
  ["drawing:a", '{"title":"Zoë \\"count\\": 2} 🐈'],
]);
const TEXT = backupText(RECORDS, new Date(0));
const read = async (text) => (await readBackup(new Blob([text]))).records;

test("a backup is read whatever an editor has done to its layout", async () => {
  const indented = JSON.stringify(JSON.parse(TEXT), null, 2);
  for (const text of [TEXT, `\ufeff${TEXT.replaceAll("\n", "\r\n")}`, indented]) {
    assert.deepEqual(await read(text), RECORDS);
  }
});

test("every cut is called one", async () => {
  for (let end = 1; end < TEXT.trim().length; end++) {
    await assert.rejects(read(TEXT.slice(0, end)), /cut short/);
  }
});

test("a file that is no whole backup is refused with the cause", async () => {
  const edited = (change) => JSON.stringify({ ...JSON.parse(TEXT), ...change });
  const { records } = JSON.parse(TEXT);
  for (const [text, cause] of [
    [" \n", /empty/],
    ["3 1/2", /not a JSON file/],
    ["null", /not a backup/],
    ['{"rows": [[1]], "columns": [[1]]}', /a puzzle/],
    ['{"rows": [[1]], "nonokit_draft": {}}', /one drawing/],
    [new Uint8Array(51e6), /too large/],
    [TEXT.replace("#??", "##?"), /record 1, a game, has changed/],
    [TEXT.replace("},\n", "}\n"), /no longer valid JSON/],
    [edited({ nonokit_backup: 2 }), /newer version/],
    [edited({ nonokit_backup: "1" }), /version cannot be read/],
    [edited({ records: {} }), /no list of records/],
    [edited({ records: [records[0], null] }), /record 2 has the wrong shape/],
    [edited({ records: [records[0]] }), /should have 2 records, but has 1/],
  ]) {
    await assert.rejects(read(text), cause);
  }
});
