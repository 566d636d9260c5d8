// A phone's number pad has no space and no new line, so a bar above it has them. No keyboard has
// the half cells, so there are buttons for those and for blots.

import { HALF_NAMES } from "../board/color-names.js";
import { byId, capitalised, make } from "../dom.js";

const SIGNS = {
  "?": "blot beside other numbers, or a withheld clue",
  "?#": "blot alone in its line",
  ...HALF_NAMES,
};

/** Unlike setting a box's value, this scrolls to the caret and can be undone. */
const type = (/** @type {string} */ text) => document.execCommand("insertText", false, text);

/** @type {(press: (sign: string) => void, tabIndex: number) => HTMLElement[]} */
const signKeys = (press, tabIndex) =>
  Object.entries(SIGNS).map(([sign, words]) => {
    const names = { ariaLabel: capitalised(words), title: capitalised(words) };
    return make("button", { ...names, tabIndex, onclick: () => press(sign) }, sign);
  });

/** These keys lie under the boxes, and type into the one that was last used. */
export function setUpSigns(/** @type {HTMLTextAreaElement[]} */ boxes) {
  let [used] = boxes;
  for (const box of boxes) box.addEventListener("focus", () => (used = box));
  const press = (/** @type {string} */ sign) => {
    used.focus();
    type(sign);
  };
  byId("signs").append(...signKeys(press, 0));
}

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
  byId("key-space").onclick = () => type(" ");
  byId("key-line").onclick = () => type("\n");
  const signs = byId("key-signs");
  signs.append(...signKeys(type, -1));
  byId("key-more").onclick = () => {
    signs.hidden = !signs.hidden;
    byId("key-more").ariaPressed = String(!signs.hidden);
    makeRoom();
  };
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
