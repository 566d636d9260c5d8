// Which line of a box stands for which line of an earlier text. The caret tells that for certain,
// where it can, and the lines' own texts tell the rest.

/** @typedef {(number | null)[]} Origins For each line, its number in the earlier text, if any. */

// Mending a line costs less than adding or removing one, which costs 1. So two neighbours that
// change places are both mended, and keep their own cells.
const LEAST_MEND_COST = 0.7;
const MOST_MEND_COST = 0.95;
// This is too small to do more than settle a tie.
const COST_OF_CELL = 1e-6;

/**
 * Carries a box's origins through one edit. The lines that the edit rewrote get none.
 * @param {Origins} origins
 * @param {{text: string, start: number}} before The text, and where its selection started.
 * @param {{text: string, caret: number}} after
 * @returns {Origins}
 */
export function tracked(origins, before, after) {
  const [old, now] = [before.text, after.text].map((text) => text.split("\n"));
  const most = Math.min(old.length, now.length);
  // The line that the caret is in may be untouched too, if the caret is at its very edge.
  const start = Math.min(before.start, after.caret);
  const linesAbove = breaksIn(`${before.text}\n`.slice(0, start + 1));
  const linesBelow = breaksIn(`\n${after.text}`.slice(after.caret));
  let below = 0;
  while (below < Math.min(most, linesBelow) && old.at(-1 - below) === now.at(-1 - below)) below++;
  let above = 0;
  while (above < Math.min(most - below, linesAbove) && old[above] === now[above]) above++;
  const isWithinLine = old.length === now.length && above + below === most - 1;
  return now.map((_, line) => {
    if (line < above || isWithinLine) return origins[line] ?? null;
    if (line >= now.length - below) return origins[line + old.length - now.length] ?? null;
    return null;
  });
}

/**
 * Makes inferred origins known ones for the lines that read as they did, so that the caret can tell
 * equal lines apart after an undo or a paste. The line that is being edited may be half typed.
 * @param {Origins} known
 * @param {Origins} inferred
 * @param {string[]} old
 * @param {{text: string, start: number}} box
 * @returns {Origins}
 */
export function settled(known, inferred, old, { text, start }) {
  const edited = breaksIn(text.slice(0, start));
  return text.split("\n").map((words, line) => {
    const origin = inferred[line] ?? null;
    const isSure = origin !== null && line !== edited && old[origin] === words.trim();
    return known[line] ?? (isSure ? origin : null);
  });
}

const breaksIn = (/** @type {string} */ text) => text.split("\n").length - 1;

/**
 * Gives an origin to the lines that lack one, from the old lines between their neighbours' origins.
 * @param {Origins} origins
 * @param {string[]} old
 * @param {string[]} now
 * @param {number[]} [cells] For each old line, how many marked cells would be lost with it.
 * @returns {Origins}
 */
export function completed(origins, old, now, cells = []) {
  /** @type {Origins} */
  const whole = [];
  let first = 0;
  /** @type {(line: number, origin: number) => void} */
  function fillUpTo(line, origin) {
    const [spare, lacking] = [old.slice(first, origin), now.slice(whole.length, line)];
    const found = aligned(spare, lacking, cells.slice(first));
    whole.push(...found.map((place) => (place === null ? null : first + place)));
  }
  now.forEach((_, line) => {
    const origin = origins[line];
    if (typeof origin !== "number" || origin < first || origin >= old.length) return;
    fillUpTo(line, origin);
    whole.push(origin);
    first = origin + 1;
  });
  fillUpTo(now.length, old.length);
  return whole;
}

/**
 * Counts the old lines that are still there, unchanged and in their order.
 * @type {(old: string[], now: string[]) => number}
 */
export function survivors(old, now) {
  // This runs for each key, so the lines that match at either end are spared the alignment.
  const most = Math.min(old.length, now.length);
  let [above, below] = [0, 0];
  while (above < most && old[above] === now[above]) above++;
  while (above + below < most && old.at(-1 - below) === now.at(-1 - below)) below++;
  const [before, after] = [old, now].map((lines) => lines.slice(above, lines.length - below));
  const kept = aligned(before, after).filter(
    (origin, line) => origin !== null && before[origin] === after[line],
  );
  return above + kept.length + below;
}

/**
 * Pairs the lines by edit distance, which is the cheapest way to mend, add and remove lines.
 * @type {(old: string[], now: string[], cells?: number[]) => Origins}
 */
function aligned(old, now, cells = []) {
  const [oldWords, newWords] = [old, now].map((lines) => lines.map((line) => line.split(" ")));
  // costs[i][j] turns the old lines from i on into the new lines from j on.
  const costs = Array.from({ length: old.length + 1 }, () => Array(now.length + 1).fill(0));
  /** @type {(i: number, j: number) => number[]} The costs if line i is mended, goes, or waits. */
  function choices(i, j) {
    const [hasOld, hasNew] = [i < old.length, j < now.length];
    return [
      hasOld && hasNew ? mendCost(oldWords[i], newWords[j]) + costs[i + 1][j + 1] : Infinity,
      hasOld ? 1 + COST_OF_CELL * (cells[i] ?? 0) + costs[i + 1][j] : Infinity,
      hasNew ? 1 + costs[i][j + 1] : Infinity,
    ];
  }
  for (let i = old.length; i >= 0; i--) {
    for (let j = now.length; j >= 0; j--) {
      if (i < old.length || j < now.length) costs[i][j] = Math.min(...choices(i, j));
    }
  }
  /** @type {Origins} */
  const origins = [];
  for (let i = 0; origins.length < now.length;) {
    const least = costs[i][origins.length];
    const [mending, removing] = choices(i, origins.length);
    // Sums that are equal may differ by rounding.
    if (mending < least + COST_OF_CELL / 2) origins.push(i++);
    else if (removing === least) i++;
    else origins.push(null);
  }
  return origins;
}

/** @type {(old: string[], now: string[]) => number} The more numbers stay, the less it costs. */
function mendCost(old, now) {
  const length = Math.max(old.length, now.length);
  if (old.length === now.length && old.every((word, i) => word === now[i])) return 0;
  const shared = old.filter((word) => now.includes(word)).length / length;
  return MOST_MEND_COST - (MOST_MEND_COST - LEAST_MEND_COST) * shared;
}
