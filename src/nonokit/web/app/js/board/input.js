// Turns the mouse, a finger and the keyboard into strokes on the board.

import { rowAndColumnOf } from "../../engine/geometry.js";
import { byId, hasModifier } from "../dom.js";
import { isIdle } from "../framing.js";
import { isByKeyboard } from "./focus.js";

/** @import {Axis} from "../puzzle.js" */
/** @import {Board} from "./board.js" */
/** @import {Point} from "./viewport.js" */
/**
 * @typedef {object} StrokeEnd Where a stroke has got to.
 * @property {number} place
 * @property {string} label The stroke's size, or nothing while it covers one cell.
 * @property {Axis} [axis] This is set if the stroke keeps to one line.
 */
/**
 * @typedef {object} StrokeHandler Carries out the strokes on a game or a drawing.
 * @property {(place: number, isBlanking: boolean) => boolean} begin Returns false to refuse it.
 * @property {(towards: number) => StrokeEnd} extend
 * @property {(keep: boolean) => void} end
 * @property {(place: number) => void} rubOut
 * @property {(place: number) => void} [point] Is called when the cursor has moved.
 */

/** @type {Record<string, [number, number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-5, 0],
  PageDown: [5, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

// A drag that rests beyond the cells in view scrolls on, a cell at a time.
const REST_MS = 600;
const CREEP_MS = 160;

/** @type {(board: Board, handler: StrokeHandler, cursor?: number) => void} */
export function listenForStrokes(board, handler, cursor = 0) {
  const { table, cells, width, view } = board;
  const height = cells.length / width;
  const counter = byId("counter");
  /**
   * This is the pointer or the key that holds the stroke down.
   * @type {number | string | null}
   */
  let holder = null;
  let creeping = 0;

  /** @type {(r: number, c: number) => number} */
  const nearest = (r, c) =>
    Math.max(0, Math.min(height - 1, r)) * width + Math.max(0, Math.min(width - 1, c));

  /** @type {(place: number, focus?: boolean) => void} */
  function moveCursor(place, focus = true) {
    // The old cell stays focusable until the focus has moved, or the board would lose it.
    cells[place].tabIndex = 0;
    if (focus) cells[place].focus({ preventScroll: true });
    if (place !== cursor) cells[cursor].removeAttribute("tabindex");
    cursor = place;
    board.pointAt(place);
    handler.point?.(place);
  }

  /** @type {(by: number | string, isBlanking: boolean) => void} */
  function begin(by, isBlanking) {
    if (handler.begin(cursor, isBlanking)) holder = by;
  }

  function stretch(/** @type {number} */ towards) {
    const { place, label, axis } = handler.extend(towards);
    moveCursor(place);
    counter.textContent = label;
    if (label) {
      const { left, top, width: side } = cells[cursor].getBoundingClientRect();
      counter.style.setProperty("--x", `${left + side / 2}px`);
      counter.style.setProperty("--y", `${top}px`);
    }
    return axis;
  }

  /** @type {(by: number | string | null, keep: boolean) => void} */
  function end(by, keep) {
    if (holder === null || by !== holder) return;
    holder = null;
    clearTimeout(creeping);
    counter.textContent = "";
    handler.end(keep);
  }

  /** Finds the cell that is nearest to a point of the screen. */
  function placeAt(/** @type {Point} */ point) {
    const { x, y } = view.spotAt(point);
    return nearest(Math.floor(y), Math.floor(x));
  }

  /** Stretches only as far as cells show, since others lie under the clues or off the screen. */
  function drag(/** @type {Point} */ { x, y }, wait = REST_MS) {
    const { left, top, right, bottom } = view.visibleBox();
    /** @type {(at: number, least: number, most: number) => number} */
    function within(at, least, most) {
      if (at < least) return least + view.side / 2;
      if (at > most) return most - view.side / 2;
      return at;
    }
    const inside = { x: within(x, left, right), y: within(y, top, bottom) };
    const axis = stretch(placeAt(inside));
    clearTimeout(creeping);
    const across = axis === "column" ? 0 : Math.sign(x - inside.x);
    const down = axis === "row" ? 0 : Math.sign(y - inside.y);
    if (!across && !down) return;
    creeping = setTimeout(() => {
      board.frame.scrollBy(across * view.side, down * view.side);
      drag({ x, y }, CREEP_MS);
    }, wait);
  }

  /** @param {Event} event */
  const onCell = ({ target }) => target instanceof Element && target.matches(".cell");
  /** @param {EventTarget | null} target */
  const isInside = (target) => target instanceof Node && table.contains(target);

  cells[cursor].tabIndex = 0;
  table.oncontextmenu = (event) => event.preventDefault();
  table.onpointerdown = (event) => {
    // A second finger means a pinch or a scroll, and not a stroke.
    if (holder !== null) return end(holder, false);
    if (!onCell(event) || !event.isPrimary || event.button === 1) return;
    event.preventDefault();
    table.setPointerCapture(event.pointerId);
    moveCursor(placeAt(event));
    begin(event.pointerId, event.button === 2);
  };
  table.onpointermove = (event) => {
    if (event.pointerId === holder) drag(event);
    else if (holder === null && event.pointerType !== "touch" && onCell(event)) {
      // The keys act on the cell that is highlighted, so the focus goes along.
      moveCursor(placeAt(event), table.contains(document.activeElement));
    }
  };
  table.onpointerup = (event) => end(event.pointerId, true);
  table.onpointercancel = (event) => end(event.pointerId, false);
  // Chrome would take a quick stroke for a fling, and spend the next tap on stopping it. In an
  // idle frame, a swipe is left free to scroll the page round it.
  const holdStill = (/** @type {TouchEvent} */ event) => {
    if (holder !== null && event.cancelable && !isIdle()) event.preventDefault();
  };
  table.addEventListener("touchmove", holdStill, { passive: false });

  table.onkeydown = (event) => {
    if (hasModifier(event)) return;
    const { key } = event;
    if (key in MOVES) {
      const [down, across] = MOVES[key];
      const [row, column] = rowAndColumnOf(board, cursor);
      const place = nearest(row + down, column + across);
      if (holder === null) moveCursor(place);
      else stretch(place);
      view.follow(cursor);
    } else if ([" ", "Enter", "x", "X"].includes(key)) {
      if (holder === null && !event.repeat) begin(event.code, key.toLowerCase() === "x");
    } else if (key === "Backspace" || key === "Delete") {
      if (holder === null) handler.rubOut(cursor);
    } else if (key === "Escape" && holder !== null) end(holder, false);
    else return;
    event.preventDefault();
  };
  table.onkeyup = (event) => end(event.code, true);
  table.addEventListener("focusin", ({ target, relatedTarget }) => {
    const hasArrived = target === cells[cursor] && !isInside(relatedTarget);
    if (hasArrived && isByKeyboard()) moveCursor(cursor, false);
  });
  // A key that is let go elsewhere would otherwise hold its stroke for ever.
  table.addEventListener("focusout", ({ relatedTarget }) => {
    if (!isInside(relatedTarget) && typeof holder === "string") end(holder, true);
  });
}
