// Ticking by keyboard. T goes from the cursor into its row's clue, and Shift+T into its column's.
// There the arrows choose a number, Space ticks it, and T or Escape goes back to the cursor.

import { linesThrough } from "../../engine/geometry.js";
import { ARROWS, capitalised, hasModifier, isDialogOpen } from "../dom.js";
import { ordinalOf } from "./clues.js";

/** @import {Board} from "../board/board.js" */
/** @import {Clues} from "./clues.js" */

/**
 * @param {Board} board
 * @param {Clues} clues
 * @param {(line: number, block: number) => void} toggle
 * @param {() => boolean} mayTick
 * @param {AbortSignal} signal Ends the game.
 */
export function takeTickKeys(board, clues, toggle, mayTick, signal) {
  const { cells, frame, view } = board;
  const cursor = () => cells.findIndex((cell) => cell.tabIndex === 0);

  function enter(/** @type {boolean} */ isColumn) {
    const at = linesThrough(board, cursor())[isColumn ? 1 : 0];
    const line = clues.heads.indexOf(board.heads[at.axis][at.line]);
    const numbers = clues.numbers[line];
    if (!numbers.length) return;
    view.reveal(cursor());
    const firstUnticked = numbers.findIndex((number) => !number.classList.contains("ticked"));
    visit(line, Math.max(0, firstUnticked));
  }

  function leave() {
    cells[cursor()].focus({ preventScroll: true });
    view.reveal(cursor());
  }

  /**
   * A number is a checkbox only while it has the focus, so that a clue is still read as a whole.
   * @type {(line: number, block: number) => void}
   */
  function visit(line, block) {
    const numbers = clues.numbers[line];
    const number = numbers[block];
    const at = clues.lines[line];
    const tell = () => {
      const name = `${capitalised(at.axis)} ${at.line + 1}, ${ordinalOf(block)} number`;
      const remark = number.matches(".ticked:not(.by-hand)") ? ", ticked automatically" : "";
      const words = number.childElementCount && at.clue && board.nameOf(at.clue[block], at.axis);
      number.ariaLabel = `${name}: ${words || number.textContent}${remark}`;
      number.ariaChecked = String(number.classList.contains("by-hand"));
    };
    Object.assign(number, { role: "checkbox", tabIndex: -1 });
    tell();
    number.focus({ preventScroll: true });
    reveal(number);

    number.onblur = () => {
      // A window that loses the focus gives it back to the same number.
      if (document.activeElement === number) return;
      Object.assign(number, { role: null, ariaLabel: null, ariaChecked: null });
      number.removeAttribute("tabindex");
    };
    number.onkeydown = (event) => {
      if (hasModifier(event) || event.key === "Shift") return;
      if (event.key in ARROWS) {
        const [across, down] = ARROWS[event.key];
        const next = block + across + down;
        if (next === numbers.length) leave();
        else if (next >= 0) visit(line, next);
      } else if (event.key === " " || event.key === "Enter") {
        if (!event.repeat) toggle(line, block);
        tell();
      } else if (["t", "T", "Escape"].includes(event.key)) {
        if (!event.repeat) leave();
      } else {
        // Any other key is meant for the game, and may act on the cell at the cursor.
        return leave();
      }
      event.preventDefault();
      event.stopPropagation();
    };
  }

  /** A long clue is pinned only in part, and its start shows only at the start of the board. */
  function reveal(/** @type {HTMLElement} */ number) {
    const [box, seen] = [number.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (box.left < seen.left) frame.scrollLeft = 0;
    if (box.top < seen.top) frame.scrollTop = 0;
    number.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (event.key.toLowerCase() !== "t" || event.repeat || hasModifier(event)) return;
    if (!mayTick() || isDialogOpen()) return;
    event.preventDefault();
    enter(event.shiftKey);
  };
  addEventListener("keydown", pressed, { signal });
}
