// `hint` and `generate` in Node. test_module.py runs this in a project that has installed the
// package, and gives it what the command answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { NonogramSolverError, analyse, generate, hint, nextMove } from "nonokit";

const { hints, orders, hopeless } = JSON.parse(readFileSync("answers.json", "utf8"));
const EASY = { rows: [[1, 1], [3], [1]], columns: [[2], [1], [3]] };
const refusal = (words) => (error) =>
  error instanceof NonogramSolverError && error.message.includes(words);

test("calls made all at once give what the command gives", async () => {
  const asked = hints.map(({ puzzle, marks, options }) => hint(puzzle, marks, options));
  const made = orders.map(({ options }) => generate(options));
  assert.deepEqual(
    await Promise.all(asked),
    hints.map(({ answer }) => answer),
  );
  assert.deepEqual(
    await Promise.all(made),
    orders.map(({ answer }) => answer),
  );
});

test("without a seed the puzzles differ, and they suit the other calls", async () => {
  const [[puzzle], [another]] = await Promise.all([generate({ size: 10 }), generate({ size: 10 })]);
  assert.notEqual(puzzle.id, another.id);
  assert.deepEqual((await analyse(puzzle)).solutions, [puzzle.goal]);
  assert.equal((await hint(puzzle)).step.line, (await nextMove(puzzle)).line);
});

test("a hint is for the marks as they were when it was asked for", async () => {
  const marks = ["###", "???", "???"];
  const found = hint(EASY, marks);
  marks[0] = "???";
  assert.equal((await found).kind, "mistake");
});

test("bad input is refused in JavaScript's terms", async () => {
  for (const [call, words] of [
    [() => hint(), "rows must be an array"],
    [() => hint(EASY, ["???", "?x?", "???"]), 'marks[1] has "x"'],
    [() => hint(EASY, null, { skip_obvious: true }), 'no option "skip_obvious"'],
    [() => hint(EASY, null, { count: 0 }), "count must be 1 or more"],
    [() => generate(10), "takes an object of options, not 10"],
    [() => generate({ density: NaN }), "density must be a number, not NaN"],
    [() => generate({ size: [5, true] }), "not [5, true]"],
    [() => generate({ size: 51 }), "from 1 to 50 cells"],
    [() => generate({ grade: "fiendish" }), "one of easy, medium"],
  ]) {
    await assert.rejects(call, refusal(words));
  }
});

test("a series that falls short is refused, with the puzzles that were found", async () => {
  const error = await generate({ size: 1, count: 2 }).catch((error) => error);
  assert.ok(refusal("found only 1 of 2")(error));
  assert.deepEqual(error.puzzles[0].goal, ["#"]);
});

test("a slow puzzle holds up no hint, and can be aborted", async () => {
  const stopper = new AbortController();
  const slow = generate({ size: 50, count: 99, grade: "search", signal: stopper.signal });
  assert.equal((await hint(EASY)).kind, "step");
  stopper.abort();
  await assert.rejects(slow, { name: "AbortError" });
  await assert.rejects(hint(EASY, null, { signal: stopper.signal }), { name: "AbortError" });
});

test("a series goes on unchanged after a hint that would not end is aborted", async () => {
  const { options, answer } = orders[0];
  const stopper = new AbortController();
  const series = generate(options);
  const endless = hint(hopeless, null, { timeout: Infinity, signal: stopper.signal });
  await sleep(300);
  stopper.abort();
  await assert.rejects(endless, { name: "AbortError" });
  assert.deepEqual(await series, answer);
});
