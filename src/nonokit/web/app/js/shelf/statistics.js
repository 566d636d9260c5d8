// What a player's results and saved games add up to.

import { LEVELS } from "../../engine/constants.js";
import { checksumOf } from "../keeping/checksum.js";
import { identityOf } from "../links.js";
import { sizeOf, variantOf } from "../puzzle.js";
import { HERE, storedNames } from "../site.js";
import { stored } from "../storage.js";
import { hashOf, isFairlyTimed, isUnaided, storedResults } from "./results.js";
import { gameNames, savesOf, wasSolved } from "./stored-games.js";

/** @import {Library} from "../library.js" */
/** @import {Result} from "./results.js" */
/** @typedef {Pick<Result, "width" | "height" | "grade" | "variant">} Kind */
/** @typedef {Kind & {count: number, best?: number, median?: number}} Row */

/** Each puzzle counts once, however often it was solved. */
export function statisticsOf(/** @type {Library} */ library) {
  const results = storedResults();
  const solved = solvedPuzzles(library, results);
  const unaided = new Set(results.filter(isUnaided).map(({ puzzle }) => puzzle));
  const fair = Map.groupBy(results.filter(isFairlyTimed), ({ puzzle }) => puzzle);
  const kinds = Map.groupBy(
    solved,
    ([, { width, height, grade, variant }]) => `${width} ${height} ${grade} ${variant}`,
  );
  const rows = [...kinds.values()].map((puzzles) => {
    const times = puzzles.flatMap(([hash]) => fair.get(hash) ?? []).map(({ ms }) => ms);
    return rowOf(puzzles[0][1], puzzles.length, times);
  });
  return {
    solved: solved.size,
    unaided: unaided.size,
    ms: timePlayed(results),
    rows: rows.sort(bySize),
  };
}

/**
 * Gives the kind of each solved puzzle, by its hash. Games of earlier releases have no result.
 * @type {(library: Library, results: Result[]) => Map<string, Kind>}
 */
function solvedPuzzles(library, results) {
  const recorded = new Set(results.filter(({ grade }) => grade).map(({ puzzle }) => puzzle));
  const others = gameNames().filter(
    (game) => game.site === HERE && !recorded.has(checksumOf(game.thing)) && wasSolved(game),
  );
  /** @type {Map<string, string | undefined>} */
  const grades = new Map();
  const saved = savesOf(others)
    .filter((save) => save.read()?.picture)
    .map(({ puzzle }) => {
      const [place] = library.placesOf(identityOf(puzzle));
      grades.set(hashOf(puzzle), library.kinds[place]?.grade);
      return { puzzle: hashOf(puzzle), ...sizeOf(puzzle), variant: variantOf(puzzle) ?? undefined };
    });
  for (const { puzzle, grade } of results) if (grade) grades.set(puzzle, grade);
  return new Map(
    [...saved, ...results].map(({ puzzle, width, height, variant }) => [
      puzzle,
      { width, height, variant, grade: grades.get(puzzle) ?? null },
    ]),
  );
}

/** Adds up the attempts that were won, and those that are still going on. */
function timePlayed(/** @type {Result[]} */ results) {
  const unwon = storedNames("attempt:")
    .map(({ name }) => stored(`attempt:${name}`))
    .filter((attempt) => attempt?.version === 1 && Number.isSafeInteger(attempt.ms))
    .filter(({ id, ms }) => ms > 0 && !stored(`result:${id}${HERE}`));
  return [...results, ...unwon].reduce((sum, { ms }) => sum + ms, 0);
}

/** @type {(kind: Kind, count: number, times: number[]) => Row} */
function rowOf(kind, count, times) {
  if (!times.length) return { ...kind, count };
  const sorted = times.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { ...kind, count, best: sorted[0], median };
}

const rankOf = (/** @type {Row} */ { grade }) => (grade ? LEVELS.indexOf(grade) : LEVELS.length);

/** @type {(a: Row, b: Row) => number} */
const bySize = (a, b) =>
  a.width * a.height - b.width * b.height ||
  a.width - b.width ||
  (a.variant ?? "").localeCompare(b.variant ?? "") ||
  rankOf(a) - rankOf(b);
