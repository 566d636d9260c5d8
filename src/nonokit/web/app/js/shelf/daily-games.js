// Which saved game a daily puzzle is played in.
//
// A daily puzzle is also a picture of the library, and can be opened by its day, its tile or a link.
// All of these must lead to one game, or the player's moves would be split between two.

import { identityOf } from "../links.js";
import { SavedGame } from "../play/saved-games.js";
import { dayOf, isFuture, isWon } from "./daily.js";
import { gameNames, isUnfinished, savesOf } from "./stored-games.js";

/** @import {Library} from "../library.js" */
/** @import {Puzzle} from "../puzzle.js" */

/** A game that was begun keeps its puzzle, even if the library has changed since. */
export const begunPuzzleOf = (/** @type {string} */ day) =>
  savesOf(gameNames().filter((game) => game.day === day))[0]?.puzzle;

/** @type {(day: string, library: Library) => Puzzle | undefined} */
export function puzzleOfDay(day, library) {
  const [begun, daily] = [begunPuzzleOf(day), library.dailyPuzzle(day)];
  // A game's key has no credits.
  return begun && !(daily && identityOf(daily) === identityOf(begun)) ? begun : daily;
}

/** @type {(puzzle: Puzzle, day: string, library: Library) => boolean} */
export function isPuzzleOfDay(puzzle, day, library) {
  const daily = puzzleOfDay(day, library);
  return daily !== undefined && identityOf(daily) === identityOf(puzzle);
}

/**
 * A daily game starts afresh, unless its puzzle was already under way as an ordinary game.
 * @type {(puzzle: Puzzle, day: string) => SavedGame}
 */
export function saveOfDay(puzzle, day) {
  const dated = new SavedGame(puzzle, day);
  const undated = new SavedGame(puzzle, day, { isDated: false });
  if (dated.read() || !undated.read()) return dated;
  return isUnfinished(undated) || isWon(day) ? undated : dated;
}

/**
 * Gives the game for a tile or a link that names no day, but may count for one.
 * @type {(puzzle: Puzzle, day: string | undefined) => SavedGame}
 */
export function saveOfLink(puzzle, day) {
  // An earlier release, or a backup, may have left both games. Each stays where it was played.
  const undated = new SavedGame(puzzle, day, { isDated: false });
  return day && !isUnfinished(undated) ? saveOfDay(puzzle, day) : undated;
}

/** @type {(save: SavedGame) => boolean} */
export const isUnfinishedDaily = (save) =>
  save.day !== undefined && !isWon(save.day) && isUnfinished(save);

/**
 * For the identity of a puzzle, gives the day that it counts for when no day is named.
 * That is today, or else the latest day on which the puzzle was left unfinished.
 * @type {(library: Library) => Map<string, string>}
 */
export function impliedDays(library) {
  const days = new Map();
  const unwon = gameNames().filter(({ day }) => day && !isFuture(day) && !isWon(day));
  for (const save of savesOf(unwon)) {
    const { puzzle, day } = save;
    if (!day || !isUnfinishedDaily(save)) continue;
    const identity = identityOf(puzzle);
    if (day > (days.get(identity) ?? "")) days.set(identity, day);
  }
  const todays = puzzleOfDay(dayOf(), library);
  if (todays) days.set(identityOf(todays), dayOf());
  return days;
}
