// What the player's strokes do to a game.

import { linesThrough } from "../../engine/geometry.js";
import { listenForStrokes } from "../board/input.js";
import { runThrough } from "../board/run-lengths.js";
import { focusQuietly } from "../framing.js";
import { BLANK, UNKNOWN, isPaint } from "../puzzle.js";

/** @import {Board} from "../board/board.js" */
/** @import {StrokeHandler} from "../board/input.js" */
/** @import {Game} from "./game.js" */

/**
 * @param {Board} board
 * @param {Game} game
 * @param {() => string} tool The mark that a plain tap makes.
 * @param {() => void} changed
 */
export function takeStrokes(board, game, tool, changed) {
  const { cells, width, view } = board;
  /** @type {StrokeHandler} */
  const handler = {
    begin(place, isBlanking) {
      if (game.won) return false;
      game.begin(place, isBlanking ? BLANK : tool());
      changed();
      return true;
    },
    extend(towards) {
      const covered = game.extend(towards);
      changed();
      const place = covered.at(-1) ?? towards;
      if (covered.length < 2) return { place, label: "" };
      const [row, column] = linesThrough(board, place);
      const at = Math.abs(covered[1] - covered[0]) < width ? row : column;
      // A stroke that joins other painted cells also tells the length of the run that it makes.
      const run = isPaint(board.marks[place]) ? runThrough(board, place, at) : [];
      const joins = run.length > covered.length && run.includes(covered[0]);
      const label = joins ? `${covered.length} of ${run.length}` : String(covered.length);
      return { place, label, axis: at.axis };
    },
    end(keep) {
      if (keep) game.finish();
      else game.cancel();
      changed();
    },
    rubOut(place) {
      if (!game.won) game.set(new Map([[place, UNKNOWN]]));
      changed();
    },
  };
  // A game goes on from where it was left.
  const cursor = game.lastPlace ?? 0;
  listenForStrokes(board, handler, cursor);
  focusQuietly(cells[cursor]);
  if (cursor) view.scrollSpotTo({ x: cursor % width, y: cursor / width }, view.middle());
}
