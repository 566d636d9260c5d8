import { NonogramSolverError } from "../../engine/errors.js";
import {
  BOOLEAN,
  NUMBER,
  SIGNAL,
  STRING,
  WHOLE,
  checkedOptions,
  copyOf,
  isPairOf,
} from "./options.js";
import { python } from "./python.js";

/** @import {Kind} from "./options.js" */

/** @type {(size: any) => unknown} */
const sidesOf = (size) => (size?.width === undefined ? size : [size.width, size.height]);

/** @type {Kind} */
const SIZE = {
  name: 'a whole number, [width, height], {width, height} or a string such as "15x10"',
  has: (size) => WHOLE.has(size) || STRING.has(size) || isPairOf(sidesOf(size), WHOLE),
};
/** @type {Kind} */
const MINUTES = {
  name: 'a number, [first, last] or a string such as "2-30"',
  has: (minutes) => NUMBER.has(minutes) || STRING.has(minutes) || isPairOf(minutes, NUMBER),
};
const OPTIONS = {
  size: SIZE,
  count: WHOLE,
  grade: STRING,
  seed: WHOLE,
  colors: WHOLE,
  style: STRING,
  density: NUMBER,
  technique: STRING,
  minutes: MINUTES,
  margins: BOOLEAN,
  signal: SIGNAL,
};

/** @type {Set<number>} The jobs that are under way. Python keeps its place in each of them. */
const live = new Set();
let lastJob = 0;

const anySeed = () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

/** @type {typeof import("../../engine/nonokit.mjs").generate} */
export async function generate(given) {
  const { signal, size, seed = anySeed(), ...others } = checkedOptions("generate", given, OPTIONS);
  const options = copyOf({ size: sidesOf(size), seed, ...others });
  const job = ++lastJob;
  const puzzles = [];
  live.add(job);
  try {
    // Python works in turns, so that a long series holds up neither a hint nor another series.
    while (true) {
      /** @type {object} */
      const fields = { job, live: [...live], options, received: puzzles.length };
      const turn = await python.call({ name: "more_puzzles", fields }, signal);
      puzzles.push(...turn.puzzles);
      if (turn.shortfall) throw Object.assign(new NonogramSolverError(turn.shortfall), { puzzles });
      if (turn.done) return puzzles;
    }
  } finally {
    live.delete(job);
  }
}
