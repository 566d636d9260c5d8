// All the games that this browser holds for the site, and how far each has got.

import { identityOf, puzzleIn } from "../links.js";
import { CREDITS, hasMarks, meetsClues } from "../puzzle.js";
import { HERE, inheritedGames, storedNames } from "../site.js";
import { storeWithRoom, stored } from "../storage.js";
import { SavedGame } from "../play/saved-games.js";
import { isDay } from "./daily.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Named} from "../site.js" */

const CREDITS_VERSION = 1;

/**
 * There may be thousands, and reading a puzzle from its name is slow. So callers first pick from
 * these names, and then ask for the saves of the few that they need.
 * @returns {Named[]}
 */
export function gameNames() {
  const own = storedNames("game:").filter(({ day }) => day === undefined || isDay(day));
  const taken = new Set(own.filter(({ day }) => !day).map(({ thing }) => thing));
  const inherited = [...inheritedGames()].filter(([thing]) => !taken.has(thing));
  return [...own, ...inherited.map(([thing, name]) => ({ name, thing, site: "" }))];
}

/** @type {(names: Named[]) => SavedGame[]} */
export function savesOf(names) {
  return names.flatMap(({ thing, day }) => {
    try {
      const puzzle = puzzleIn(thing);
      return puzzle ? [new SavedGame(puzzle, day)] : [];
    } catch {
      // A damaged key spoils no other.
      return [];
    }
  });
}

/** @type {(game: Named) => boolean} */
export const wasSolved = ({ name }) => stored(`game:${name}`)?.solved === true;

/** A daily puzzle that is won also counts as solved in its ordinary game. */
export const solvedIdentities = () =>
  gameNames()
    .filter((game) => !game.day && wasSolved(game))
    .map(({ thing }) => thing);

/** This is a quick test, which rules out the games that still show their winning picture. */
export function mayBeUnfinished(/** @type {Named} */ { name }) {
  const { solved, marks, picture = marks } = stored(`game:${name}`) ?? {};
  return solved !== true || `${picture}` !== `${marks}`;
}

/** Says whether a puzzle has ever been solved, as a daily puzzle or not. */
export const isSolved = (/** @type {Puzzle} */ puzzle) =>
  Boolean(new SavedGame(puzzle).read()?.picture);

/** A solved game counts only if the player has started it again, and has made marks since. */
export function isUnfinished(/** @type {SavedGame} */ save) {
  const saved = save.read();
  if (!saved || meetsClues(save.puzzle, saved.marks)) return false;
  return !saved.picture || hasMarks(save.puzzle, saved.marks);
}

/** A game's key has no title or author, so the library could not otherwise give them back. */
export function keepCredits(/** @type {Puzzle} */ puzzle) {
  const credits = creditsIn(puzzle);
  const key = creditsKeyOf(puzzle) + HERE;
  if (!Object.keys(credits).length || stored(key)?.version > CREDITS_VERSION) return;
  storeWithRoom(key, { version: CREDITS_VERSION, ...credits });
}

/** @type {(puzzle: Puzzle) => Puzzle} */
export function withKeptCredits(puzzle) {
  // An inherited game has its credits under the bare key.
  const kept = stored(creditsKeyOf(puzzle) + HERE) ?? stored(creditsKeyOf(puzzle));
  return kept?.version === CREDITS_VERSION ? { ...puzzle, ...creditsIn(kept) } : puzzle;
}

const creditsKeyOf = (/** @type {Puzzle} */ puzzle) => `credits:${identityOf(puzzle)}`;

/** @param {Partial<Puzzle>} fields */
function creditsIn(fields) {
  const names = CREDITS.filter((name) => typeof fields[name] === "string");
  return Object.fromEntries(names.map((name) => [name, fields[name]]));
}
