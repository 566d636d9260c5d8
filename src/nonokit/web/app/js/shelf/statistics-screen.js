// The page of statistics.

import { byId, make, plural } from "../dom.js";
import { focusQuietly } from "../framing.js";
import { onStoredElsewhere } from "../storage.js";
import { timeText } from "../play/timer.js";
import { currentStreak, longestStreak } from "./daily.js";
import { gradeName } from "./grades.js";
import { sizeAndVariant } from "./results.js";
import { statisticsOf } from "./statistics.js";

/** @import {Library} from "../library.js" */
/** @import {Row} from "./statistics.js" */

/**
 * Shows the statistics, and keeps them up to date until the signal is aborted.
 * @type {(library: Library, signal: AbortSignal) => void}
 */
export function showStatistics(library, signal) {
  const fill = () => {
    const { solved, unaided, ms, rows } = statisticsOf(library);
    const longest = longestStreak();
    const totals = {
      Solved: solved.toLocaleString("en"),
      "Without hints": unaided.toLocaleString("en"),
      "Time played": durationText(ms),
      "Current streak": plural(currentStreak(), "day"),
      "Longest streak": plural(longest, "day"),
    };
    byId("totals").replaceChildren(
      ...Object.entries(totals).map(([name, value]) =>
        make("div", { className: "card" }, make("dt", {}, name), make("dd", {}, value)),
      ),
    );
    byId("totals").hidden = !(solved || longest || ms);
    byId("time-rows").replaceChildren(...rows.map(rowElementOf));
    byId("times").hidden = !solved;
    byId("no-statistics").hidden = solved > 0;
  };
  fill();
  // A solved game that has no result gets its grade from the library, if that can be had.
  if (library.isPaged) library.loadPlaces().then(fill, () => {});
  onStoredElsewhere(fill, signal);
  focusQuietly(byId("statistics-heading"));
}

/** @param {number} ms */
function durationText(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (!minutes) return `${Math.floor(ms / 1000)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {Row} row */
function rowElementOf({ grade, count, best, median, ...row }) {
  const kind = `${sizeAndVariant(row)}${row.variant ? "," : ""} ${grade ? gradeName(grade) : "Ungraded"}`;
  const times = [best, median].map((ms) => (ms === undefined ? "–" : timeText(ms)));
  const cells = [count.toLocaleString("en"), ...times].map((text) => make("td", {}, text));
  return make("tr", {}, make("th", { scope: "row" }, kind), ...cells);
}
