// From the play page's address to the game that it asks for.
//
// Today's puzzle has the address `#daily`, so that a bookmark of it never goes stale. The day that
// is being played is held in the tab's entry of the history, which a reload keeps and a bookmark
// does not.

import { make, notice } from "../dom.js";
import { dayIn, fragmentOf, identityOf, puzzleIn } from "../links.js";
import { testPlayOf } from "../play/test-play.js";
import { dateText, dayOf, isDay, isFuture, isWon } from "./daily.js";
import {
  begunPuzzleOf,
  impliedDays,
  isPuzzleOfDay,
  isUnfinishedDaily,
  puzzleOfDay,
  saveOfDay,
  saveOfLink,
} from "./daily-games.js";

/** @import {Library} from "../library.js" */
/** @import {Puzzle} from "../puzzle.js" */
/** @import {SavedGame} from "../play/saved-games.js" */
/** @typedef {{puzzle: Puzzle, day: string | null} | {puzzle: null, day?: string}} Request */
/**
 * @typedef {object} Opening
 * @property {SavedGame} save
 * @property {string} address The fragment that a reload or a bookmark should have.
 * @property {string[]} [marks] The grid that came in the link.
 * @property {boolean} [isTestPlay]
 * @property {string} [remark] Tells why the game is not the daily puzzle that it may seem to be.
 */

const TODAYS = "#daily";

const addressOfDay = (/** @type {string} */ day) => (day === dayOf() ? TODAYS : `${TODAYS}=${day}`);

const notYet = (/** @type {string} */ day) =>
  `The daily puzzle of ${dateText(day)} is not out yet: here it is still ${dateText(dayOf())}.`;

/**
 * Reads the address, and gives null if it asks for no game. One that cannot be played throws.
 * @returns {Request | null}
 */
export function requestInAddress() {
  const [name, day] = location.hash.split("=");
  if (name !== TODAYS) {
    const puzzle = puzzleIn(location.hash);
    return puzzle && { puzzle, day: dayIn(location.hash) };
  }
  if (day === undefined) return { puzzle: null };
  if (!isDay(day)) throw new Error("This link is damaged or cut short: it names no day");
  if (isFuture(day) && !begunPuzzleOf(day)) throw new Error(notYet(day));
  return { puzzle: null, day };
}

/** Lists the days whose puzzles the library must have loaded, for a request to be opened. */
export const daysFor = (/** @type {Request} */ { day }) =>
  [day, history.state?.daily, dayOf()].filter((one) => typeof one === "string" && isDay(one));

/**
 * Gives null if it takes the library to know the puzzle, and the library is empty.
 * @type {(request: Request, library: Library) => Opening | null}
 */
export function openingFor(request, library) {
  if (request.puzzle) {
    return { ...linkOpening(request.puzzle, request.day, library), marks: request.puzzle.saved };
  }
  const day = request.day ?? heldDay(library) ?? dayOf();
  const puzzle = puzzleOfDay(day, library);
  if (!puzzle) return null;
  return { save: saveOfDay(puzzle, day), address: request.day ? addressOfDay(day) : TODAYS };
}

/** @type {(puzzle: Puzzle, day: string | null, library: Library) => Opening} */
function linkOpening({ saved, ...puzzle }, day, library) {
  const testPlay = testPlayOf(puzzle);
  // The link's marks leave the address, or a reload would put them over later moves.
  const address = saved ? `#${fragmentOf(puzzle, true, day)}` : location.hash;
  if (testPlay) return { save: testPlay, address, isTestPlay: true };

  const isItsDay = day !== null && isDay(day) && isPuzzleOfDay(puzzle, day, library);
  if (isItsDay && (!isFuture(day) || begunPuzzleOf(day))) {
    return { save: saveOfDay(puzzle, day), address: addressOfDay(day) };
  }
  const held = heldDay(library);
  const implied =
    held && isPuzzleOfDay(puzzle, held, library)
      ? held
      : impliedDays(library).get(identityOf(puzzle));
  const save = saveOfLink(puzzle, implied);
  if (day === null) return { save, address };
  let remark = "This link’s day and its puzzle do not go together, so the day is left aside.";
  if (isItsDay) remark = `${notYet(day)} Until then, this is an ordinary puzzle.`;
  else if (!library.kinds.length)
    remark = "The library did not load. Reload to make this a daily game.";
  return { save, address, remark };
}

/** Gives the day that this entry of the history was playing, if its game is still going on. */
function heldDay(/** @type {Library} */ library) {
  const day = history.state?.daily;
  const puzzle = day && puzzleOfDay(day, library);
  return puzzle && isUnfinishedDaily(saveOfDay(puzzle, day)) ? String(day) : undefined;
}

/** Says whether the tab was left on a daily game that is over, and a new day has come. */
export const isDailyStale = (/** @type {Library} */ library) =>
  location.hash === TODAYS && history.state?.daily !== dayOf() && !heldDay(library);

/** Puts a game's address and its day in the history, and says what the player may not expect. */
export function settleOn(/** @type {Opening} */ { save: { day }, address, remark }) {
  history.replaceState(day ? { daily: day } : history.state, "", address);
  if (remark) notice("daily", remark);
  else if (day && isFuture(day)) notice("daily", `${notYet(day)} It cannot count until then.`);
  else if (day && day !== dayOf() && (address === TODAYS || isWon(day))) {
    // The plain address may be the one that the tab already has, and would then lead nowhere.
    const todays = make("a", { href: `${TODAYS}=${dayOf()}` }, "Play today’s");
    notice("daily", `This is the daily puzzle of ${dateText(day)}.`, todays);
  }
}
