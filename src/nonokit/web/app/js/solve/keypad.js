// A phone's number pad has no space and no new line, so a bar above it has them.

import { byId } from "../dom.js";

/** @param {HTMLTextAreaElement[]} boxes */
export function setUpKeypad(boxes) {
  const bar = byId("keypad");
  const focused = () => boxes.find((box) => box === document.activeElement);

  function place() {
    bar.hidden = !focused() || !matchMedia("(pointer: coarse)").matches;
    // The keyboard covers the foot of the page, and only the visual viewport tells where it ends.
    const floor = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    bar.style.top = `${floor}px`;
  }

  /** The browser keeps the caret clear of the keyboard, but knows nothing of the bar. */
  function makeRoom() {
    place();
    const box = focused()?.getBoundingClientRect();
    if (bar.hidden || !box) return;
    const covered = box.bottom - bar.getBoundingClientRect().top;
    if (covered > 0) scrollBy(0, Math.min(covered, Math.max(0, box.top)));
  }
  addEventListener("focusin", makeRoom);
  addEventListener("focusout", place);
  visualViewport?.addEventListener("resize", makeRoom);
  visualViewport?.addEventListener("scroll", place);

  // The box must keep the focus, or the keyboard would close.
  bar.onmousedown = (event) => event.preventDefault();
  // Unlike setting the value, this scrolls to the caret and can be undone.
  byId("key-space").onclick = () => document.execCommand("insertText", false, " ");
  byId("key-line").onclick = () => document.execCommand("insertText", false, "\n");
  byId("key-letters").onclick = () => {
    const box = focused();
    const letters = boxes[0].inputMode !== "text";
    for (const each of boxes) each.inputMode = letters ? "text" : "decimal";
    byId("key-letters").ariaPressed = String(letters);
    // A keyboard that is open does not notice the change.
    box?.blur();
    box?.focus();
  };
}
