// The tiles that stand for games in the library.

import { make } from "../dom.js";
import { fragmentOf, identityOf } from "../links.js";
import { minutesText } from "../minutes.js";
import { hasMarks, sizeText } from "../puzzle.js";
import { hasOwnPuzzles } from "../site.js";
import { pictureOf } from "../thumbnail.js";
import { isOn } from "../play/settings.js";
import { timeText } from "../play/timer.js";
import { dateText } from "./daily.js";
import { impliedDays, saveOfLink } from "./daily-games.js";
import { gradeName } from "./grades.js";
import { addressOf } from "./order.js";
import { hashOf, isFairlyTimed, storedResults } from "./results.js";
import { withKeptCredits } from "./stored-games.js";
import { SavedGame } from "../play/saved-games.js";

/** @import {Library, Picture} from "../library.js" */

/** A site's own puzzles may be among these games, and are not the player's. */
const UNDATED = hasOwnPuzzles ? "Unfinished puzzle" : "Your puzzle";

/**
 * Gives the function that makes a picture's tile, as storage now stands.
 * @type {(library: Library) => (picture: Picture) => HTMLElement}
 */
export function pictureTiles(library) {
  const days = impliedDays(library);
  const timed = isOn("timer") ? storedResults().filter(isFairlyTimed) : [];
  const resultsByPuzzle = Map.groupBy(timed, ({ puzzle }) => puzzle);
  return (picture) => {
    const { puzzle, number, grade, minutes } = picture;
    const solved = new SavedGame(puzzle).read()?.picture;
    const marks = saveOfLink(puzzle, days.get(identityOf(puzzle))).read()?.marks;
    const shown = solved ?? (marks && hasMarks(puzzle, marks) && marks);
    let progress = "fresh";
    if (solved) progress = "solved";
    else if (shown) progress = "begun";
    const caption = (solved && puzzle.title) || gradeName(grade);
    const estimate = solved || minutes === null ? "" : minutesText(minutes, grade);
    const times = solved && resultsByPuzzle.get(hashOf(puzzle))?.map(({ ms }) => ms);
    const facts = [
      `No. ${number}`,
      sizeText(puzzle),
      puzzle.palette && "colour",
      library.kinds[picture.place]?.variant,
      caption,
      estimate,
      shown && (times ? `solved in ${timeText(Math.min(...times))}` : progress),
    ];
    return tileOf({
      href: addressOf(picture),
      className: `${progress} ${grade} ${puzzle.palette ? "colored" : ""}`,
      title: facts.filter(Boolean).join(", "),
      thumb: shown ? pictureOf(puzzle, shown, progress) : String(number),
      caption,
      estimate,
    });
  };
}

/** The title is not shown, since it would give the picture away. */
export function unfinishedTile(/** @type {SavedGame} */ save) {
  const { puzzle, day } = save;
  const { marks = [], time } = save.read() ?? {};
  const facts = [
    day ? `Daily puzzle of ${dateText(day)}` : UNDATED,
    sizeText(puzzle),
    puzzle.palette && "colour",
    time && `last played ${new Date(time).toLocaleDateString("en-GB", { dateStyle: "long" })}`,
  ];
  return tileOf({
    href: day ? `#daily=${day}` : `#${fragmentOf(withKeptCredits(puzzle), true)}`,
    className: "begun",
    title: facts.filter(Boolean).join(", "),
    thumb: pictureOf(puzzle, marks, "begun"),
    caption: day ? dateText(day) : sizeText(puzzle),
  });
}

/** @param {Record<"href" | "className" | "title" | "caption", string> & {thumb: Node | string, estimate?: string}} parts */
function tileOf({ href, className, title, thumb, caption, estimate }) {
  // A narrow tile wraps the time, which must not part a number from its unit.
  const unbroken = estimate?.replace(/(\d) /g, "$1\u00a0");
  const link = make(
    "a",
    { href, className: `tile ${className}`, title, ariaLabel: title },
    make("span", { className: "thumb" }, thumb),
    make("small", { dir: "auto" }, caption),
    unbroken ? make("span", { className: "estimate" }, unbroken) : "",
  );
  return make("li", {}, link);
}
