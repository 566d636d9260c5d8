// The editor's keys, other than those with which a board is drawn on.

import { ARROWS, byId } from "../dom.js";

/** @import {Hand} from "./strokes.js" */

/** @param {Hand} hand */
export function offerKeys(hand) {
  const { easel, toolbox } = hand;
  /** @type {(event: KeyboardEvent) => unknown} Anything but false, if the key was the editor's. */
  function press({ key, ctrlKey, metaKey, shiftKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter === "a") return hand.selectAll();
      if (letter !== "z" && letter !== "y") return false;
      return easel.travel(letter === "y" || shiftKey ? "future" : "past");
    }
    if (shiftKey && ARROWS[key]) return hand.nudge(...ARROWS[key]);
    if (letter === "c") return toolbox.pickNext();
    if (key === "Escape") hand.select();
    // Each button names its own key.
    const buttons = [...byId("studio").querySelectorAll("button")];
    const named = buttons.find((button) => button.ariaKeyShortcuts === letter.replace("=", "+"));
    return named ? named.click() : false;
  }
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    const typed = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select";
    const isTyping = event.target instanceof Element && event.target.matches(typed);
    if (isTyping || event.altKey || hand.isDrawing || document.querySelector("dialog[open]"))
      return;
    if (press(event) === false) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Before the board, which would take the arrows.
  addEventListener("keydown", pressed, { capture: true });
}
