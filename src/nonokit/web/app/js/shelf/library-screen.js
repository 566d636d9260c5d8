// The library to pick from, with the daily puzzle and the games that are unfinished.

import { LEVELS } from "../../engine/constants.js";
import { byId, make, plural, ruleLink } from "../dom.js";
import { picturesByIdentity } from "../library.js";
import { identityOf } from "../links.js";
import { minutesNote } from "../minutes.js";
import { onStoredElsewhere } from "../storage.js";
import { pictureOf } from "../thumbnail.js";
import { dayOf, isWon, streakText } from "./daily.js";
import { isUnfinishedDaily, puzzleOfDay, saveOfDay } from "./daily-games.js";
import { gradeName, isChallenge } from "./grades.js";
import { inShelfOrder, passesFilters, sizeClassOf } from "./order.js";
import { isUnfinished, storedGames } from "./stored-games.js";
import { pictureTiles, unfinishedTile } from "./tiles.js";

/** @import {Picture} from "../library.js" */
/** @import {SavedGame} from "../play/saved-games.js" */

/** So many fill one row on a phone. The rest are folded away. */
const UNFINISHED_SHOWN = 4;

/**
 * Shows the library, and keeps it up to date until the signal is aborted.
 * @type {(library: Picture[], signal: AbortSignal) => void}
 */
export function showLibrary(library, signal) {
  const size = byId("size", HTMLSelectElement);
  const grade = byId("grade", HTMLSelectElement);
  if (size.length === 1) {
    const sizes = [...new Set(library.map(sizeClassOf))].sort((a, b) => a - b);
    size.append(...sizes.map((side) => new Option(`${side}×${side}`, String(side))));
    const grades = LEVELS.filter((name) => library.some((picture) => picture.grade === name));
    grade.append(...grades.map((name) => new Option(gradeName(name), name)));
  }
  let today = "";
  const fill = () => {
    const focused = document.activeElement?.getAttribute("href");
    today = dayOf();
    showTiles(library);
    showDaily(today, library);
    showUnfinished(today, library);
    if (focused) focusLink(focused);
  };
  size.onchange = grade.onchange = fill;
  fill();
  onStoredElsewhere(fill, signal);
  // A timer set for midnight would stand still while the machine sleeps.
  const timer = setInterval(() => {
    if (dayOf() !== today) fill();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Gives the focus to the link with this address, if the library has one. */
export function focusLink(/** @type {string} */ href) {
  const links = [...byId("shelf").querySelectorAll("a")];
  const link = links.find((each) => each.getAttribute("href") === href);
  link?.focus({ preventScroll: true });
  return link;
}

/** @param {Picture[]} library */
function showTiles(library) {
  const chosen = inShelfOrder(library.filter(passesFilters));
  const shelves = Map.groupBy(chosen, (picture) => {
    const side = sizeClassOf(picture);
    return isChallenge(picture.grade) ? "Challenges" : `Up to ${side}×${side}`;
  });
  const warning = ["One line at a time is not enough for these. ", ruleLink("edge logic"), " is."];
  const tileOf = pictureTiles(library);
  const sections = [...shelves].flatMap(([heading, pictures]) => [
    make("h2", {}, heading),
    isChallenge(pictures[0].grade) ? make("p", { className: "lead" }, ...warning) : "",
    make("ul", { className: "tiles" }, ...pictures.map(tileOf)),
  ]);
  const note = make("small", {}, minutesNote(chosen.map(({ grade }) => grade)));
  byId("tiles").replaceChildren(...sections, chosen.length ? note : "");
  const solved = byId("tiles").querySelectorAll(".solved").length;
  byId("tally").textContent = `${solved} of ${plural(chosen.length, "puzzle")} solved`;
}

/** @type {(today: string, library: Picture[]) => void} */
function showDaily(today, library) {
  const puzzle = puzzleOfDay(today, library);
  const picture = puzzle && isWon(today) && saveOfDay(puzzle, today).read()?.picture;
  byId("daily-picture").replaceChildren(
    picture ? pictureOf(puzzle, picture, "Solved") : String(Number(today.slice(-2))),
  );
  byId("streak").textContent = streakText();
}

/**
 * Lists the games that nothing else on the screen stands for, with the latest first.
 * @type {(today: string, library: Picture[]) => void}
 */
function showUnfinished(today, library) {
  const pictures = picturesByIdentity(library);
  const isListed = (/** @type {SavedGame} */ save) =>
    save.day
      ? save.day !== today && isUnfinishedDaily(save)
      : !pictures.has(identityOf(save.puzzle)) && isUnfinished(save);
  const tiles = storedGames()
    .filter(isListed)
    // A save from an earlier release has no time, but may have a day.
    .map((save) => ({ save, time: save.read()?.time || Date.parse(save.day ?? "") || 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ save }) => unfinishedTile(save));
  const older = tiles.splice(UNFINISHED_SHOWN);
  byId("latest-games").replaceChildren(...tiles);
  byId("older-games").replaceChildren(...older);
  byId("older-count").textContent = `${older.length} more`;
  byId("older").hidden = !older.length;
  byId("unfinished").hidden = !tiles.length;
}
