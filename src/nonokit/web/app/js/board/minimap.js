// A small picture of a large board, in the corner between its clues. It shows which part is in
// view, and a tap or a drag on it goes there.

import { make } from "../dom.js";
import { paint } from "../thumbnail.js";

/** @import {Board} from "./board.js" */

/**
 * Returns a function that redraws the map.
 * @type {(board: Board, signal: AbortSignal) => () => void}
 */
export function addMinimap(board, signal) {
  const { view, frame, puzzle, width } = board;
  const height = puzzle.rows.length;
  const canvas = make("canvas", { width, height });
  const seen = make("i");
  const map = make("div", { className: "map", ariaHidden: "true" }, canvas, seen);
  map.style.setProperty("--shape", String(width / height));
  board.corner.append(make("div", { className: "map-room" }, map));

  function showWindow() {
    const { left, top, right, bottom } = view.visibleBox();
    const from = view.spotAt({ x: left, y: top });
    const to = view.spotAt({ x: right, y: bottom });
    const insets = [from.y / height, 1 - to.x / width, 1 - to.y / height, from.x / width];
    seen.style.inset = insets.map((share) => `${Math.max(0, share) * 100}%`).join(" ");
  }
  frame.addEventListener("scroll", showWindow, { signal });
  const watcher = new ResizeObserver(showWindow);
  for (const element of [frame, board.table]) watcher.observe(element);
  signal.addEventListener("abort", () => watcher.disconnect());

  map.onpointerdown = map.onpointermove = ({ type, pointerId, clientX, clientY }) => {
    if (type === "pointerdown") map.setPointerCapture(pointerId);
    else if (!map.hasPointerCapture(pointerId)) return;
    const box = map.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * width;
    view.scrollSpotTo({ x, y: ((clientY - box.top) / box.height) * height }, view.middle());
  };
  return () => paint(canvas, puzzle, board.marks);
}
