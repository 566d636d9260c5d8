// Turns the mouse, a finger and the keyboard into strokes on the board.

import { byId } from "../dom.js";

/** @import {Axis} from "../puzzle.js" */
/** @import {Board} from "./board.js" */
/** @import {Point} from "./viewport.js" */
/**
 * @typedef {object} Reach Where a stroke has got to.
 * @property {number} place
 * @property {string} label Its size, once that is worth saying.
 * @property {Axis} [axis] If it keeps to one line.
 */
/**
 * @typedef {object} Hand What strokes do.
 * @property {(place: number, blanking: boolean) => boolean} begin False if there is to be none.
 * @property {(towards: number) => Reach} extend
 * @property {(keep: boolean) => void} end
 * @property {(place: number) => void} rubOut
 * @property {(place: number) => void} [point] The cursor has moved.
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
const [REST_MS, CREEP_MS] = [600, 160];

/** @type {(board: Board, hand: Hand, cursor?: number) => void} */
export function listen(board, hand, cursor = 0) {
  const { table, cells, width, view } = board;
  const height = cells.length / width;
  const counter = byId("counter");
  /** @type {number | string | null} The pointer or the key that holds the stroke. */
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
    board.tagLines("current", [
      { axis: "row", line: Math.floor(place / width) },
      { axis: "column", line: place % width },
    ]);
    hand.point?.(place);
  }

  /** @type {(by: number | string, blanking: boolean) => void} */
  function begin(by, blanking) {
    if (hand.begin(cursor, blanking)) holder = by;
  }

  function stretch(/** @type {number} */ towards) {
    const { place, label, axis } = hand.extend(towards);
    moveCursor(place);
    counter.textContent = label;
    if (label) {
      const { left, top, width: side } = cells[cursor].getBoundingClientRect();
      counter.style.translate = `${left + side / 2}px ${top}px`;
    }
    return axis;
  }

  /** @type {(by: number | string | null, keep: boolean) => void} */
  function end(by, keep) {
    if (holder === null || by !== holder) return;
    holder = null;
    clearTimeout(creeping);
    counter.textContent = "";
    hand.end(keep);
  }

  /** The cell under a point. */
  function placeAt(/** @type {Point} */ point) {
    const { x, y } = view.spotAt(point);
    return nearest(Math.floor(y), Math.floor(x));
  }

  /** Stretches only as far as cells show, since others lie under the clues or off the screen. */
  function drag(/** @type {Point} */ { x, y }, wait = REST_MS) {
    const { left, top, right, bottom } = view.window();
    /** @type {(at: number, least: number, most: number) => number} */
    const within = (at, least, most) =>
      at < least ? least + view.side / 2 : at > most ? most - view.side / 2 : at;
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

  cells[cursor].tabIndex = 0;
  table.oncontextmenu = (event) => event.preventDefault();
  table.onpointerdown = (event) => {
    // A second finger means a pinch or a scroll, and not a stroke.
    if (holder !== null) return end(holder, false);
    if (!onCell(event) || !event.isPrimary || event.button === 1) return;
    event.preventDefault();
    table.setPointerCapture(event.pointerId);
    table.classList.remove("by-keyboard");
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

  table.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (key in MOVES) {
      const [down, across] = MOVES[key];
      const place = nearest(Math.floor(cursor / width) + down, (cursor % width) + across);
      if (holder === null) moveCursor(place);
      else stretch(place);
      view.reveal(cursor);
      cells[cursor].scrollIntoView({ block: "nearest" });
    } else if ([" ", "Enter", "x", "X"].includes(key)) {
      if (holder === null && !event.repeat) begin(event.code, key.toLowerCase() === "x");
    } else if (key === "Backspace" || key === "Delete") {
      if (holder === null) hand.rubOut(cursor);
    } else if (key === "Escape") end(holder, false);
    else return;
    table.classList.add("by-keyboard");
    event.preventDefault();
  };
  table.onkeyup = (event) => {
    if (event.key === "Tab") {
      table.classList.add("by-keyboard");
      moveCursor(cursor);
    }
    end(event.code, true);
  };
  // A key that is let go elsewhere would otherwise hold its stroke for ever.
  table.addEventListener("focusout", ({ relatedTarget }) => {
    const left = !(relatedTarget instanceof Node && table.contains(relatedTarget));
    if (left && typeof holder === "string") end(holder, true);
  });
}
