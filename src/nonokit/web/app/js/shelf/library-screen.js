// The library to pick from, with the daily puzzle and the games that are unfinished.

import { button, byId, messageOf, notice } from "../dom.js";
import { puzzleIn } from "../links.js";
import { onStoredElsewhere } from "../storage.js";
import { pictureOf } from "../thumbnail.js";
import { dayOf, isWon, streakText } from "./daily.js";
import { puzzleOfDay, saveOfDay } from "./daily-games.js";
import { Shelves } from "./shelves.js";
import { unfinishedTile } from "./tiles.js";
import { unfinishedGames } from "./unfinished.js";

/** @import {Library} from "../library.js" */

/** So many fill one row on a phone. The rest are folded away. */
const UNFINISHED_SHOWN = 4;

/** @type {Shelves | undefined} */
let shelves;

/**
 * Shows the library, and keeps it up to date until the signal is aborted. It settles once the tiles
 * are there. With the link of a picture or a shelf, it opens at the page that has that.
 * @type {(library: Library, signal: AbortSignal, link?: string) => Promise<void>}
 */
export function showLibrary(library, signal, link = "") {
  const tiles = (shelves ??= new Shelves(library));
  const linked = puzzleIn(link);
  const picture = linked && library.pictureOf(linked);
  if (picture) tiles.openAt(picture.place);
  else tiles.openAtShelf(link.slice(1));
  let today = "";
  const showTiles = async () => {
    notice("library");
    try {
      await tiles.draw();
    } catch (error) {
      if (!signal.aborted) notice("library", messageOf(error), button("Try again", fill));
      return;
    }
    // Whatever fails here is fetched again when it is needed, and reported then.
    const loading = library.loadDays([today]).then(() => showDaily(today, library));
    loading.then(() => tiles.loadAhead()).catch(() => {});
  };
  const fill = async () => {
    const focused = document.activeElement?.getAttribute("href");
    today = dayOf();
    showDaily(today, library);
    showUnfinished(today, library);
    await showTiles();
    if (focused && document.activeElement === document.body) focusLink(focused);
  };
  tiles.onChoice = showTiles;
  onStoredElsewhere(fill, signal);
  // A timer set for midnight would stand still while the machine sleeps.
  const timer = setInterval(() => {
    if (dayOf() !== today) fill();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  return fill();
}

/**
 * Gives the focus to the link with this address, if the library has one. An unfinished game may have
 * two, and then it is the one on the screen, or else the picture's own.
 */
export function focusLink(/** @type {string} */ href) {
  const links = [...byId("shelf").querySelectorAll("a")];
  const alike = links.filter((each) => each.getAttribute("href") === href);
  const isOnScreen = (/** @type {Element} */ each) => {
    const { top, bottom } = each.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const link = alike.find(isOnScreen) ?? alike.at(-1);
  link?.focus({ preventScroll: true });
  return link;
}

/** @type {(today: string, library: Library) => void} */
function showDaily(today, library) {
  const puzzle = isWon(today) && puzzleOfDay(today, library);
  const picture = puzzle && saveOfDay(puzzle, today).read()?.picture;
  byId("daily-picture").replaceChildren(
    picture ? pictureOf(puzzle, picture, "Solved") : String(Number(today.slice(-2))),
  );
  byId("streak").textContent = streakText();
}

/** @type {(today: string, library: Library) => void} */
function showUnfinished(today, library) {
  const games = unfinishedGames(today, library);
  const older = games.splice(UNFINISHED_SHOWN);
  const fold = byId("older", HTMLDetailsElement);
  // There may be hundreds, so their tiles are made only when they are shown.
  const showOlder = () =>
    byId("older-games").replaceChildren(...(fold.open ? older.map(unfinishedTile) : []));
  byId("latest-games").replaceChildren(...games.map(unfinishedTile));
  fold.ontoggle = showOlder;
  showOlder();
  byId("older-count").textContent = `${older.length} more`;
  fold.hidden = !older.length;
  byId("unfinished").hidden = !games.length;
}
