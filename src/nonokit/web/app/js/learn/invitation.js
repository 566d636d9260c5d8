// Offers the course to a first visitor. This runs before the page is drawn, so nothing jumps.

import { byId } from "../dom.js";
import { isPaint, marksOf } from "../puzzle.js";
import { loadSetting, saveSetting, stored, storedKeys } from "../storage.js";
import { rememberWayBack } from "./way-back.js";

/** Whoever has a key that starts with one of these has played, or has begun the course. */
const SIGNS_OF_USE = ["game:", "daily:", "lesson:"];

const invitation = byId("invitation");
// Storage may refuse to keep this, and the offer must still stay away while the page is open.
let isDeclined = false;

/** The editor stores an empty drawing as soon as it opens, and that does not count. */
function hasDrawn() {
  const drawings = ["drawing:", "deleted:"].flatMap(storedKeys).map(stored);
  const grids = drawings.map((drawing) => drawing?.grid).filter(Array.isArray);
  return grids.some((grid) => marksOf(grid).some(isPaint));
}

function update() {
  const hasBeenHere = SIGNS_OF_USE.some((start) => storedKeys(start).length > 0) || hasDrawn();
  const wasHidden = invitation.hidden;
  invitation.hidden = hasBeenHere || isDeclined || loadSetting("course-declined") === true;
  // A board fits itself to its room when the window is resized.
  if (invitation.hidden !== wasHidden) dispatchEvent(new Event("resize"));
}

byId("decline").onclick = () => {
  isDeclined = true;
  saveSetting("course-declined", true);
  update();
};
// A first mark leaves the offer where it is, or the board would move. It goes with the view.
addEventListener("hashchange", update);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) update();
});
update();
rememberWayBack();
