// What the play page says and offers once a puzzle is solved.

import { make } from "../dom.js";
import { isFramed } from "../framing.js";
import { warningAfterWin } from "../keeping/storage-warning.js";
import { streakText } from "../shelf/daily.js";
import { addressOf, nextPicture } from "../shelf/order.js";
import { isOwnWin, recordWin } from "../shelf/results.js";

/** @import {GameScreen} from "./game-screen.js" */
/** @import {Ending} from "./stage.js" */

/** @type {(screen: GameScreen) => Ending} */
export function endingOf(screen) {
  const { game, day, facts } = screen;
  const remarks = [facts && recordWin(game, facts), day && streakText()].flatMap(
    (one) => one || [],
  );
  const next = facts && nextPicture(game.save, facts.library);
  const waysOn = [
    next && make("a", { href: addressOf(next), className: "button" }, "Next puzzle"),
    screen.sequel.button,
    make("a", { href: "#", className: "button" }, "Pick another"),
  ].filter((way) => way instanceof HTMLElement);
  // A phone has room for two of them, and the library is also linked above the board.
  const actions = [...waysOn.slice(0, 2), screen.reviewButton];
  return { remarks, actions, foot: isOwnWin(game) && !isFramed ? warningAfterWin(game.marks) : [] };
}
