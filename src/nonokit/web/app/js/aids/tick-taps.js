// A tap or a click on a clue ticks its nearest number, since a finger is wider than a number.

/** @import {Board} from "../board/board.js" */
/** @import {Point} from "../board/viewport.js" */
/** @import {Clues} from "./clues.js" */

/** A press that strays further than this many pixels is a drag, which may scroll the board. */
const WOBBLE = 8;

/** @type {(board: Board, clues: Pick<Clues, "heads" | "numbers">, toggle: (line: number, block: number) => void) => void} */
export function takeTickTaps({ table }, clues, toggle) {
  /** @type {(Point & {line: number, block: number}) | null} */
  let press = null;

  table.addEventListener("pointerdown", ({ target, isPrimary, button, x, y }) => {
    press = null;
    // A second finger means a pinch or a scroll.
    if (!isPrimary || button !== 0 || !(target instanceof Element)) return;
    const line = clues.heads.findIndex((head) => head.contains(target));
    if (!clues.numbers[line]?.length) return;
    const distances = clues.numbers[line].map((number) => distanceTo(number, { x, y }));
    press = { x, y, line, block: distances.indexOf(Math.min(...distances)) };
  });
  table.addEventListener("pointermove", ({ x, y }) => {
    if (press && Math.hypot(x - press.x, y - press.y) > WOBBLE) press = null;
  });
  table.addEventListener("pointerup", () => {
    if (press) toggle(press.line, press.block);
    press = null;
  });
  // This also comes when the browser takes a finger over, to scroll with it.
  table.addEventListener("pointerleave", () => (press = null));
}

/** @type {(element: Element, point: Point) => number} */
function distanceTo(element, { x, y }) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}
