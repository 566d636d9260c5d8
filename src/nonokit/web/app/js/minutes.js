// A puzzle's minutes, as people read them. The package's `logic/minutes.py` says the same.

import { LEVELS, LOOKAHEAD } from "../engine/constants.js";

// An estimate is good only to a factor of about 1.5, so a longer time is rounded more coarsely.
// Each pair is a number of minutes, and the step to which a time below it is rounded.
const STEPS = [
  [10, 1],
  [20, 2],
  [60, 5],
  [120, 15],
  [240, 30],
  [1200, 60],
  [6000, 300],
];

/** The times that the estimate was fitted to are all of puzzles that line logic solves. */
const isExtrapolated = (/** @type {string} */ grade) => LEVELS.indexOf(grade) >= LOOKAHEAD;

/**
 * Gives words such as "about 12 min", or "roughly 12 min" if that is an extrapolation.
 * @type {(minutes: number, grade: string) => string}
 */
export function minutesText(minutes, grade) {
  if (minutes < 1 && !isExtrapolated(grade)) return "under 1 min";
  const step = STEPS.find(([below]) => minutes < below)?.[1];
  if (!step) return `over ${STEPS[STEPS.length - 1][0] / 60} h`;
  const rounded = Math.max(1, step * Math.round(minutes / step));
  const words = [isExtrapolated(grade) ? "roughly" : "about"];
  if (rounded >= 60) words.push(`${Math.floor(rounded / 60)} h`);
  if (rounded % 60) words.push(`${rounded % 60} min`);
  return words.join(" ");
}

/** Says whose times are shown, for puzzles of these grades. */
export function minutesNote(/** @type {string[]} */ grades) {
  const note = "Times are estimated from those of typical players on griddlers.net";
  if (grades.some(isExtrapolated))
    return `${note}, and extrapolated for puzzles beyond line logic.`;
  return `${note}.`;
}
