// The library's filters, and which puzzle comes next.

import { byId } from "../dom.js";
import { fragmentOf } from "../links.js";
import { solvedIdentities } from "./stored-games.js";

/** @import {Kind, Library, Picture} from "../library.js" */
/** @import {SavedGame} from "../play/saved-games.js" */

/** It has the credits, apart from the title, which would give the picture away. */
export const addressOf = (/** @type {Picture} */ { puzzle }) =>
  `#${fragmentOf({ ...puzzle, title: undefined })}`;

/** @type {(places: number[], library: Library) => number[]} */
export function passingFilters(places, { kinds }) {
  const [size, grade] = ["size", "grade"].map((id) => byId(id, HTMLSelectElement).value);
  const passes = (/** @type {Kind} */ kind) =>
    ["", String(kind.side)].includes(size) && ["", kind.grade].includes(grade);
  return places.filter((place) => passes(kinds[place]));
}

/** @type {(library: Library) => Set<number>} */
export const solvedPlaces = (library) =>
  new Set(solvedIdentities().flatMap((identity) => library.placesOf(identity)));

/**
 * Gives the next unsolved picture after a game's own, if that is in the library.
 * @type {(save: SavedGame, library: Library) => Picture | undefined}
 */
export function nextPicture(save, library) {
  const place = nextPlace(save, library);
  return place === undefined ? undefined : library.pictureAt(place);
}

/** @type {(save: SavedGame, library: Library) => Promise<void>} */
export async function loadNextPicture(save, library) {
  await library.loadPlaces();
  const place = nextPlace(save, library);
  if (place !== undefined) await library.loadPicture(place);
}

/**
 * It keeps to the filters while it can, and a daily puzzle is followed by one of its own kind.
 * A variant comes only after another of the same, since the player may not know its rule.
 * @type {(save: SavedGame, library: Library) => number | undefined}
 */
function nextPlace({ puzzle, day }, library) {
  const current = library.pictureOf(puzzle)?.place;
  if (current === undefined) return undefined;
  const { kinds } = library;
  const solved = solvedPlaces(library);
  const places = [...kinds.keys()];
  const following = [...places.slice(current + 1), ...places.slice(0, current)];
  const unsolvedOf = (/** @type {string | null} */ variant) =>
    following.filter((place) => kinds[place].variant === variant && !solved.has(place));
  const sameRules = unsolvedOf(kinds[current]?.variant ?? null);
  const unsolved = sameRules.length ? sameRules : unsolvedOf(null);
  const chosen = passingFilters(unsolved, library);
  const isAlike = (/** @type {number} */ place) =>
    kinds[place].side === kinds[current]?.side && kinds[place].grade === kinds[current].grade;
  return (day ? chosen.find(isAlike) : undefined) ?? chosen[0] ?? unsolved[0];
}
