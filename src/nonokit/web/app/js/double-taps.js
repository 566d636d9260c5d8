// The second half of a double tap must not press something that the first half put there.
//
// A list that changes, or a dialog that opens or closes, leaves another control under the finger.
// Nobody can see that and aim at it so soon, so the press is dropped.

const DOUBLE_MS = 500;
/** The two halves lie within this many pixels of each other. A finger is the less exact. */
const REACH = { touch: 32, other: 8 };

/**
 * Finds what a press at a point of the screen would work. A whole board counts as one control.
 * @type {(point: {x: number, y: number}) => Element | null}
 */
function controlAt({ x, y }) {
  const element = document.elementFromPoint(x, y);
  return element?.closest("button, a, label, summary, .frame") ?? element;
}

export function guardAgainstDoubleTaps() {
  /** @type {{x: number, y: number, control: Element | null, endedAt: number} | undefined} */
  let last;
  let isDropping = false;
  /** @type {EventTarget | null} */
  let entered = null;

  function isStray(/** @type {PointerEvent} */ { x, y, timeStamp, pointerType }) {
    if (!last || timeStamp - last.endedAt > DOUBLE_MS) return false;
    const reach = pointerType === "touch" ? REACH.touch : REACH.other;
    return Math.hypot(x - last.x, y - last.y) <= reach && controlAt(last) !== last.control;
  }

  function drop(/** @type {Event} */ event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @type {<Type extends keyof WindowEventMap>(type: Type, act: (event: WindowEventMap[Type]) => void) => void} */
  const intercept = (type, act) => addEventListener(type, act, { capture: true });

  intercept("pointerdown", (event) => {
    if (!event.isPrimary) return;
    isDropping = isStray(event);
    if (isDropping) drop(event);
    else last = { x: event.x, y: event.y, control: controlAt(event), endedAt: -Infinity };
  });
  intercept("pointerup", ({ timeStamp }) => {
    if (last && !isDropping) last.endedAt = timeStamp;
  });
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    intercept(type, (event) => {
      // A click that comes from a key or a script has a `detail` of 0.
      if (isDropping && event.detail) drop(event);
    });
  }
  intercept("keydown", (event) => {
    last = undefined;
    // In the same way, Enter that is held down must not go on to whatever gets the focus next.
    if (event.key !== "Enter") return;
    if (!event.repeat) entered = event.target;
    else if (event.target !== entered) drop(event);
  });
}
