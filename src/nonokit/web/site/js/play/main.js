// The play page. The fragment picks the view: a puzzle, `#daily`, or else the library.

import { byId, capitalised, messageOf, toast } from "../dom.js";
import { loadLibrary } from "../library.js";
import { identityOf, puzzleIn } from "../links.js";
import { sizeText } from "../puzzle.js";
import { dayOf } from "./saves.js";
import { dailyPicture, showShelf } from "./shelf.js";
import { play } from "./table.js";

/** @import {Picture} from "../library.js" */

let endGame = () => {};

/** @param {Picture[]} library */
function route(library) {
  endGame();
  const day = location.hash === "#daily" ? dayOf() : undefined;
  let linked = null;
  try {
    linked = day ? dailyPicture(library, day).puzzle : puzzleIn(location.hash);
  } catch (error) {
    toast(messageOf(error));
  }
  byId("shelf").hidden = Boolean(linked);
  byId("game").hidden = !linked;
  if (!linked) return showShelf(library);

  const identity = identityOf(linked);
  const number = library.findIndex(({ puzzle }) => identityOf(puzzle) === identity);
  const picture = library[number];
  const label = day ? "Daily" : picture ? `No. ${number + 1}` : "Your puzzle";
  const name = [label, sizeText(linked), picture && capitalised(picture.grade)];
  scrollTo(0, 0);
  endGame = play(picture?.puzzle ?? linked, name.filter(Boolean).join(" · "), day);
}

try {
  const library = await loadLibrary();
  onhashchange = () => route(library);
  route(library);
} catch (error) {
  toast(messageOf(error));
}
