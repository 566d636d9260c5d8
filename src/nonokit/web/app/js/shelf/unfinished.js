// The unfinished games that the library lists above its tiles.

import { isUnfinishedDaily } from "./daily-games.js";
import { gameNames, isUnfinished, mayBeUnfinished, savesOf } from "./stored-games.js";

/** @import {Library} from "../library.js" */
/** @import {SavedGame} from "../play/saved-games.js" */
/** @import {Named} from "../site.js" */

/**
 * Lists the games that nothing else on the screen stands for, with the latest first.
 * In a library of several pages, a game's own tile is most likely out of sight.
 * @type {(today: string, library: Library) => SavedGame[]}
 */
export function unfinishedGames(today, library) {
  const hasNoTile = (/** @type {Named} */ { thing, day }) =>
    day
      ? day !== today
      : library.isPaged || !library.placesOf(thing).some((place) => library.kinds[place]);
  // A save from an earlier release has no time, but may have a day.
  const timeOf = (/** @type {SavedGame} */ save) =>
    save.read()?.time || Date.parse(save.day ?? "") || 0;
  return savesOf(gameNames().filter(hasNoTile).filter(mayBeUnfinished))
    .filter((save) => (save.day ? isUnfinishedDaily(save) : isUnfinished(save)))
    .map((save) => ({ save, time: timeOf(save) }))
    .sort((a, b) => b.time - a.time)
    .map(({ save }) => save);
}
