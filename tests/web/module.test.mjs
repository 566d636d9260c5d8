// nonokit.mjs in Node. test_module.py runs this in a project that has installed the package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { NonogramSolverError, solveNonogram } from "nonokit";

const { cases, hopeless } = JSON.parse(readFileSync("cases.json", "utf8"));
const EASY = { rowsHints: [[1, 1], [3], [1]], columnsHints: [[2], [1], [3]] };
const refusal = (words) => (error) =>
  error instanceof NonogramSolverError && error.message.includes(words);
const gridOf = (rows) => rows.map((row) => row.map((cell) => (cell ? "#" : ".")).join("")).join();

test("gives rows of booleans", async () => {
  const [X, _] = [true, false];
  assert.deepEqual(await solveNonogram(EASY), [
    [X, _, X],
    [X, X, X],
    [_, _, X],
  ]);
  assert.deepEqual(await solveNonogram({ rowsHints: [[1]], columnsHints: [[0], [1], []] }), [
    [_, X, _],
  ]);
});

test("agrees with enumeration, on many puzzles at once", async () => {
  const check = async ({ hints, solutions }) => {
    if (solutions.length) assert.ok(solutions.includes(gridOf(await solveNonogram(hints))));
    else await assert.rejects(solveNonogram(hints), refusal("no solution"));
  };
  await Promise.all(cases.map(check));
});

test("maxIterations counts sweeps", async () => {
  for (const { hints, sweeps } of cases.filter((one) => one.sweeps > 1)) {
    await solveNonogram(hints, { maxIterations: sweeps });
    await assert.rejects(solveNonogram(hints, { maxIterations: sweeps - 1 }), refusal("sweeps"));
  }
  await assert.rejects(solveNonogram(EASY, { maxIterations: 1.5 }), refusal("maxIterations"));
});

test("refuses empty and malformed hints", async () => {
  await assert.rejects(solveNonogram(), refusal("rowsHints"));
  await assert.rejects(solveNonogram({ ...EASY, columnsHints: [] }), refusal("columnsHints"));
  for (const hint of [null, 3, "3", ["3"], [-1], [1.5], [0, 1], [NaN], [2 ** 20 + 1], Array(1)]) {
    await assert.rejects(
      solveNonogram({ ...EASY, rowsHints: [[1], hint] }),
      refusal("rowsHints[1]"),
    );
  }
});

test("a hard puzzle holds up nothing, and can be aborted", async () => {
  const stopper = new AbortController();
  const hard = solveNonogram(hopeless, { signal: stopper.signal });
  await new Promise((resume) => setTimeout(resume, 50));
  assert.equal(gridOf(await solveNonogram(EASY)), "#.#,###,..#");
  stopper.abort();
  await assert.rejects(hard, { name: "AbortError" });
  await assert.rejects(solveNonogram(EASY, { signal: stopper.signal }), { name: "AbortError" });
  assert.equal(gridOf(await solveNonogram(EASY)), "#.#,###,..#");
});
