// Version 1 of a link. People hold these, so no fragment here may ever change or stop working.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fragmentOf, puzzleIn } from "../../src/nonokit/web/site/js/links.js";

const PINNED = {
  "v=1&rows=1.1_3_1&columns=2_1_3": { rows: [[1, 1], [3], [1]], columns: [[2], [1], [3]] },
  "v=1&rows=0_x&columns=12&givens=.%3F&title=Caf%C3%A9+%26+%231": {
    rows: [[], null],
    columns: [[12]],
    givens: [".", "?"],
    title: "Café & #1",
  },
  "v=1&rows=1.1-2.2-3&columns=1_1-2_1-3_1-3&palette=%23000000aff0000_00ff00": {
    rows: [[1, [1, "a"], [2, "_"]]],
    columns: [[1], [[1, "a"]], [[1, "_"]], [[1, "_"]]],
    palette: { "#": "#000000", a: "#ff0000", _: "#00ff00" },
  },
};

for (const [fragment, puzzle] of Object.entries(PINNED)) {
  test(fragment, () => {
    assert.deepEqual(puzzleIn(`#${fragment}`), puzzle);
    assert.equal(fragmentOf(puzzle), fragment);
  });
}

test("other fragments hold no puzzle", () => {
  for (const fragment of ["", "#", "#daily"]) assert.equal(puzzleIn(fragment), null);
});

test("a later version is not guessed at", () => {
  assert.throws(() => puzzleIn("#v=2&rows=1&columns=1"), /newer version/);
});

test("damage is reported", () => {
  const ends = ["", "1_", "1.0", "-1", "1-2", "1000001", "1&givens=%23%23", "1&palette=rred"];
  for (const end of [...ends, "1_".repeat(150) + "1", "1-2&palette=%23000000"]) {
    assert.throws(() => puzzleIn(`#v=1&rows=1&columns=${end}`), /damaged/, end);
  }
});
