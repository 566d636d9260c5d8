// The HTML that puts one playable puzzle in someone's page.
//
// It has no script with which to resize its frame, so the size is worked out here from the clues.

import { Sizing } from "../board/sizing.js";
import { linkTo } from "../links.js";
import { sizeText, variantOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

// These are in pixels, and follow embed.css.
/** The bars above and below the board take this height, and a palette takes more. */
const BARS = 142;
const PALETTE = 51;
/** This height is left under the board, so that a hint does not cover it. */
const SPARE = 190;
/** The frame is this much wider than the room that it gives the board. */
const MARGINS = { phone: 6, wide: 18 };

/** The tools need the least of these widths, and few blogs have a column wider than the most. */
const [LEAST_WIDTH, MOST_WIDTH] = [420, 960];
/** This is the column of a blog on a small phone. */
const PHONE = { screen: 320, column: 300 };
/** Cells are not enlarged beyond this side, since a post has more to show than the puzzle. */
const AMPLE_CELL = 30;
/** On a screen that is lower still, the frame is taller than the screen. */
const LEAST_HEIGHT = 300;

/** This names a puzzle without its title, which would give the picture away. */
export const nameOf = (/** @type {Puzzle} */ puzzle) => `Nonogram, ${sizeText(puzzle)}`;

/** @param {Puzzle} puzzle */
export function snippetOf(puzzle) {
  const wide = frameSize(puzzle, MOST_WIDTH, false);
  const narrow = frameSize(puzzle, PHONE.column, true);
  const width = Math.max(LEAST_WIDTH, wide.width);
  const height = Math.max(wide.height, narrow.height);
  // A narrow screen has smaller cells, and so needs less height. The post stays in sight round it.
  const heights = `${height}px,${Math.ceil((100 * narrow.height) / PHONE.screen)}vw,92vh`;
  const attributes = {
    src: linkTo("embed.html", { ...puzzle, saved: undefined }),
    title: nameOf(puzzle),
    // Some blogs remove the style, and keep these two.
    width,
    height,
    loading: "lazy",
    style: `border:0;max-width:100%;height:max(${LEAST_HEIGHT}px,min(${heights}))`,
  };
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${escaped(value)}"`);
  return `<iframe ${written.join(" ")}></iframe>`;
}

/** @type {(puzzle: Puzzle, column: number, phone: boolean) => {width: number, height: number}} */
function frameSize(puzzle, column, phone) {
  const margins = phone ? MARGINS.phone : MARGINS.wide;
  const room = { width: column - margins, height: Infinity };
  const options = { minimum: false, phone, playing: true, clueless: false };
  const sizing = new Sizing(puzzle, room, options);
  const side = Math.min(sizing.usual, AMPLE_CELL);
  const bars = puzzle.palette || variantOf(puzzle) === "triangles" ? BARS + PALETTE : BARS;
  return {
    width: Math.min(column, Math.ceil(sizing.needed(side, "width")) + margins),
    height: Math.ceil(sizing.needed(side, "height")) + SPARE + bars,
  };
}

/** @param {string | number} value */
const escaped = (value) => String(value).replaceAll("&", "&amp;").replaceAll('"', "&quot;");
