// The editor's keys. They work wherever the focus is, unless the control there needs them.

import { ARROWS, byId, isDialogOpen, isTextField } from "../dom.js";

/** @import {Strokes} from "./strokes.js" */

/** Says whether a key is meant for the field, the menu or the slider that has the focus. */
function isForControl(/** @type {KeyboardEvent} */ { target, key, ctrlKey, metaKey, shiftKey }) {
  if (!isTextField(target)) {
    const takesArrows =
      target instanceof Element && target.matches("select, [type=radio], [type=range]");
    return takesArrows && key in ARROWS && !shiftKey;
  }
  if (target.type !== "number") return true;
  // A number has no letters, and has nothing of its own to undo until it is changed.
  if (!ctrlKey && !metaKey) return !/^[a-z]$/i.test(key);
  return !/^[zy]$/i.test(key) || target.value !== target.defaultValue;
}

/** @param {Strokes} strokes */
export function setUpKeys(strokes) {
  const { workspace, toolbox, drawingBoard } = strokes;
  /**
   * Acts on a key, and returns whether it is one of the editor's.
   * @type {(event: KeyboardEvent) => boolean}
   */
  function press(event) {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter === "a") strokes.selectAll();
      else if (letter === "z" && !shiftKey) workspace.undo();
      else if (letter === "z" || letter === "y") workspace.redo();
      else return false;
      return true;
    }
    if (shiftKey && ARROWS[key] && strokes.nudge(...ARROWS[key])) return true;
    if (key in ARROWS || ["x", "delete", "backspace"].includes(letter)) {
      return drawingBoard.takeKey(event);
    }
    if (letter === "c") {
      toolbox.pickNext();
      return true;
    }
    if (letter === "h") {
      toolbox.pickNextHalf();
      return true;
    }
    if (letter === "b") {
      if (!event.repeat) strokes.toggleBlot(shiftKey ? "column" : "row", drawingBoard.cursor);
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
    if (event.altKey || strokes.isDrawing || isDialogOpen()) return;
    if (isForControl(event) || !press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Capturing lets this see a key before the board does, which would take the arrows.
  addEventListener("keydown", pressed, { capture: true });
}
