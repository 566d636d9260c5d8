// The editor's keys, other than those with which a board is drawn on.

import { ARROWS, byId } from "../dom.js";

/** @import {Strokes} from "./strokes.js" */

/** @param {Strokes} strokes */
export function setUpKeys(strokes) {
  const { workspace, toolbox } = strokes;
  /**
   * Acts on a key, and returns whether it is one of the editor's.
   * @type {(event: KeyboardEvent) => boolean}
   */
  function press({ key, ctrlKey, metaKey, shiftKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter === "a") strokes.selectAll();
      else if (letter === "z" && !shiftKey) workspace.undo();
      else if (letter === "z" || letter === "y") workspace.redo();
      else return false;
      return true;
    }
    if (shiftKey && ARROWS[key]) return strokes.nudge(...ARROWS[key]);
    if (letter === "c") {
      toolbox.pickNext();
      return true;
    }
    if (key === "Escape") strokes.select();
    // Each button names its own key.
    const buttons = [...byId("studio").querySelectorAll("button")];
    const named = buttons.find((button) => button.ariaKeyShortcuts === letter.replace("=", "+"));
    named?.click();
    return Boolean(named);
  }
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    const typed = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select";
    const isTyping = event.target instanceof Element && event.target.matches(typed);
    if (isTyping || event.altKey || strokes.isDrawing || document.querySelector("dialog[open]")) {
      return;
    }
    if (!press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Capturing lets this see a key before the board does, which would take the arrows.
  addEventListener("keydown", pressed, { capture: true });
}
