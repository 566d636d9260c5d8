// The keyboard's way back to the board, from wherever the focus has gone.

import { ARROWS, hasModifier } from "../dom.js";
import { focusQuietly } from "../framing.js";

/** @import {Board} from "./board.js" */

// This is noted for the whole page, since the key that opens a puzzle comes before its board.
const { classList } = document.documentElement;
addEventListener("keydown", () => classList.add("by-keyboard"), { capture: true });
addEventListener("pointerdown", () => classList.remove("by-keyboard"), { capture: true });

/** Says whether the last input was a key. The cursor's outline shows only then. */
export const isByKeyboard = () => classList.contains("by-keyboard");

/**
 * Gives the focus to the cursor's cell when the control that had it is hidden or removed, and when
 * an arrow key is pressed on a button, which has no use for it.
 * @type {(board: Board, signal: AbortSignal) => void}
 */
export function returnFocusTo({ table }, signal) {
  function focusCursor() {
    const cursor = table.querySelector(".cell[tabindex]");
    if (cursor instanceof HTMLElement) focusQuietly(cursor);
  }

  /** @type {Element | null} The control that last had the focus, unless the board has since. */
  let control = null;
  const noteControl = (/** @type {Event} */ { target }) => {
    control = target instanceof Element && !table.contains(target) ? target : null;
  };
  addEventListener("focusin", noteControl, { signal });
  const watcher = new MutationObserver(() => {
    const { activeElement, body } = document;
    if (activeElement !== control && activeElement !== body) return;
    if (control && !control.getClientRects().length) focusCursor();
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  signal.addEventListener("abort", () => watcher.disconnect());

  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in ARROWS) || hasModifier(event)) return;
    const { target } = event;
    if (!(target instanceof Element) || !target.matches("body, button")) return;
    focusCursor();
    // The board cannot take the focus while it is hidden or under a dialog.
    if (table.contains(document.activeElement)) event.preventDefault();
  };
  addEventListener("keydown", pressed, { signal });
}
