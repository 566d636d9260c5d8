// Links. tests/formats/test_links.py holds the Python package to the same fixtures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { fragmentOf, identityOf, puzzleIn } from "../../src/nonokit/web/app/js/links.js";

const { read, written, refused } = JSON.parse(
  readFileSync(new URL("../formats/links.json", import.meta.url), "utf8"),
);

test("links are read", () => {
  for (const [fragment, puzzle] of Object.entries({ ...read, ...written }))
    assert.deepEqual(puzzleIn(`#${fragment}`), puzzle);
});

test("links are written", () => {
  for (const [fragment, puzzle] of Object.entries(written))
    assert.equal(fragmentOf(puzzle), fragment);
});

test("a veiled title cannot be read in the link, and comes back whole", () => {
  const puzzle = { rows: [[1]], columns: [[1]], title: "Cat 🐈" };
  assert.doesNotMatch(fragmentOf(puzzle, true), /Cat/);
  assert.deepEqual(puzzleIn(fragmentOf(puzzle, true)), puzzle);
});

test("games are saved under the link of version 1, without its title", () => {
  for (const [fragment, puzzle] of Object.entries(read))
    if (fragment.startsWith("v=1")) assert.equal(identityOf(puzzle), fragment.split("&title")[0]);
});

test("a variant's games are saved under its link, without marks or credits", () => {
  for (const [fragment, { rows, columns, palette, givens }] of Object.entries(written)) {
    if (!fragment.startsWith("v=3")) continue;
    const puzzle = JSON.parse(JSON.stringify({ rows, columns, palette, givens }));
    assert.deepEqual(puzzleIn(identityOf(written[fragment])), puzzle);
  }
});

test("a triddler is refused by name", () => {
  assert.throws(() => fragmentOf({ topleft: [[1]], topright: [[1]], bottom: [[1]] }), /triddler/);
});

test("other fragments hold no puzzle", () => {
  for (const fragment of ["", "#", "#daily"]) assert.equal(puzzleIn(fragment), null);
});

test("every cut is noticed", () => {
  for (const fragment of Object.keys(written))
    for (let end = 1; end < fragment.length; end++)
      assert.throws(() => puzzleIn(`#${fragment.slice(0, end)}`), /cut short/);
});

test("damage is reported", () => {
  for (const [fragment, cause] of Object.entries(refused))
    assert.throws(() => puzzleIn(`#${fragment}`), new RegExp(cause), fragment);
  for (const end of ["1000001", "1_".repeat(150) + "1"])
    assert.throws(() => puzzleIn(`#v=1&rows=1&columns=${end}`), /damaged/);
});
