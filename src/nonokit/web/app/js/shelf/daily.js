// The daily puzzle, and the streak. A day is a local date, such as `2026-12-31`.

import { plural } from "../dom.js";
import { sideOf } from "../puzzle.js";
import { HERE, hasOwnPuzzles, storedNames } from "../site.js";
import { storeWithRoom, stored } from "../storage.js";

/** @import {Puzzle} from "../puzzle.js" */

const DAY_MS = 86_400_000;

export function dayOf(daysAgo = 0) {
  const now = new Date();
  const date = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo));
  return date.toISOString().slice(0, 10);
}

export const isDay = (/** @type {string} */ text) =>
  /^2\d{3}-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(text));

/** The year is left out if it is this one. */
export function dateText(/** @type {string} */ day) {
  const year = day.slice(0, 4) === dayOf().slice(0, 4) ? undefined : "numeric";
  const date = new Date(day);
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "long", year, timeZone: "UTC" });
}

export const isFuture = (/** @type {string} */ day) => day > dayOf();

/** Of nonokit's own pictures, only those of a middling size take turns. */
export const mayBeDaily = (/** @type {Puzzle} */ puzzle) =>
  hasOwnPuzzles || (sideOf(puzzle) >= 10 && sideOf(puzzle) <= 20);

export const isWon = (/** @type {string} */ day) => stored(`daily:${day}${HERE}`) === true;

/**
 * A day that is solved late counts too. Devices need not agree on when a day ended, and a game
 * may be finished after midnight.
 * @param {string} day
 */
export function countDailyWin(day) {
  if (!isFuture(day)) storeWithRoom(`daily:${day}${HERE}`, true);
}

/** A streak is days in a row with the daily puzzle solved. Today cannot break it until it ends. */
export function currentStreak() {
  const last = isWon(dayOf()) ? 0 : 1;
  let days = 0;
  while (isWon(dayOf(last + days))) days += 1;
  return days;
}

export function longestStreak() {
  const days = storedNames("daily:").map(({ thing }) => thing);
  const won = days.filter((day) => isDay(day) && !isFuture(day) && isWon(day)).sort();
  /** @type {Map<number, number>} For the time of a day, the streak that ends on it. */
  const streaks = new Map();
  for (const time of won.map(Date.parse)) streaks.set(time, (streaks.get(time - DAY_MS) ?? 0) + 1);
  return Math.max(0, ...streaks.values());
}

export function streakText() {
  const days = currentStreak();
  return days ? `Streak: ${plural(days, "day")}` : "Solve today’s to start a streak";
}
