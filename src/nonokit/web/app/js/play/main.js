// The play page. The fragment picks the view: a game, the statistics, or else the library.

import { button, byId, isDialogOpen, messageOf, notice } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-taps.js";
import { isFramed } from "../framing.js";
import { Library, loadLibrary } from "../library.js";
import { showNewPuzzleChoice } from "../new-puzzle/choice.js";
import { warmUp } from "../python.js";
import { isReviewing } from "../review/opening.js";
import { daysFor, isDailyStale, openingFor, requestInAddress } from "../shelf/address.js";
import { mayBeDaily } from "../shelf/daily.js";
import { focusLink, showLibrary } from "../shelf/library-screen.js";
import { openGame } from "../shelf/opening.js";
import { showStatistics } from "../shelf/statistics-screen.js";
import { setUpSettings } from "./settings.js";

/** @import {Request} from "../shelf/address.js" */

const VIEWS = /** @type {const} */ (["shelf", "game", "statistics-screen"]);
/** A link holds all that its game needs, so it waits no longer than this for the library. */
const PATIENCE_MS = 5000;

let leaving = new AbortController();
/** @type {Promise<Library> | undefined} */
let loading;
/**
 * This is where the player left the library.
 * @type {{link: string, scroll?: number}}
 */
const libraryPosition = { link: "" };

/** After a failure, the next call tries again. */
const library = () =>
  (loading ??= loadLibrary().catch((error) => {
    loading = undefined;
    throw error;
  }));

/** @param {(typeof VIEWS)[number]} [view] */
function show(view) {
  for (const id of VIEWS) byId(id).hidden = id !== view;
  if (view !== "shelf") scrollTo(0, 0);
}

async function route() {
  const { signal } = leaveView();
  /** @type {Request | null} */
  let request = null;
  try {
    request = requestInAddress();
  } catch (error) {
    notice("link", messageOf(error));
    Object.assign(libraryPosition, { link: "", scroll: 0 });
  }
  if (request && (await play(request, signal))) return;
  // The library has a new puzzle made, for which Python can start meanwhile.
  if (!request) warmUp();
  try {
    const pictures = await library();
    if (request) await pictures.loadDays(daysFor(request));
    if (signal.aborted) return;
    if (request) await play(request, signal);
    else if (location.hash === "#statistics") {
      show("statistics-screen");
      showStatistics(pictures, signal);
    } else await browse(pictures, signal);
  } catch (error) {
    if (signal.aborted) return;
    show();
    notice("library", messageOf(error), button("Try again", route));
  }
}

/** Ends the view that is showing, and gives the controller that will end the next. */
function leaveView() {
  if (location.hash.length > 1) {
    // After a game that was not picked in the library, the library scrolls to that game's tile.
    const scroll = byId("shelf").hidden ? undefined : scrollY;
    Object.assign(libraryPosition, { link: location.hash, scroll });
  }
  leaving.abort();
  for (const topic of ["link", "library", "marks", "daily"]) notice(topic);
  return (leaving = new AbortController());
}

/**
 * Opens a game, and gives false if that cannot be done until the library has loaded.
 * @type {(request: Request, signal: AbortSignal) => Promise<boolean>}
 */
async function play(request, signal) {
  // A frame does not fetch the library for a puzzle that is whole in its link.
  const doesWithout = isFramed && !loading && request.puzzle && request.day === null;
  const pictures = doesWithout
    ? Promise.resolve(new Library())
    : library().catch(() => new Library());
  let known = new Library();
  // Only the library can tell whose turn it is to be the daily puzzle.
  if (!request.puzzle || request.day !== null || mayBeDaily(request.puzzle)) {
    // The last game has ended, and must take no more moves meanwhile.
    show();
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const withDays = pictures.then((all) => all.loadDays(daysFor(request)).then(() => all));
    known = (await Promise.race([withDays, patience]).catch(() => null)) ?? known;
    if (signal.aborted) return true;
  }
  const opening = openingFor(request, known);
  if (!opening) return false;
  show("game");
  const { game } = openGame(opening, pictures, signal);
  // An installed app, or a tab, may be woken days later without being loaded again.
  const moveOnToToday = () => {
    const isBusy = !game.kept || isDialogOpen();
    if (!document.hidden && !isBusy && isDailyStale(known)) route();
  };
  document.addEventListener("visibilitychange", moveOnToToday, { signal });
  // No `hashchange` comes when a bookmark leads to the address that the tab already has.
  const reopen = () => {
    if (location.hash === opening.address && !isReviewing()) route();
  };
  addEventListener("popstate", reopen, { signal });
  return true;
}

/** @type {(pictures: Library, signal: AbortSignal) => Promise<void>} */
async function browse(pictures, signal) {
  show("shelf");
  showNewPuzzleChoice(signal);
  const { link, scroll } = libraryPosition;
  await showLibrary(pictures, signal, scroll === undefined ? link : "");
  if (signal.aborted) return;
  if (scroll !== undefined) scrollTo(0, scroll);
  const focused = focusLink(link);
  if (scroll === undefined) focused?.scrollIntoView({ block: "center" });
}

// The browser would restore the scrolling before the view is there.
history.scrollRestoration = "manual";
onhashchange = route;
guardAgainstDoubleTaps();
setUpSettings();
route();
