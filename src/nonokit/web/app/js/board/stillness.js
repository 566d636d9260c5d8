// A board must not move under a pointer, or the stroke would land on other cells. So whatever may
// move it waits here.

/** A tap on the board may be followed by another within this time, aimed before the board moved. */
export const BETWEEN_TAPS_MS = 500;

let isButtonDown = false;
let isFingerDown = false;
let wasOnBoard = false;
let liftedAt = -Infinity;
/** @type {(() => void)[]} */
const waiting = [];

/**
 * Acts as soon as no pointer is down, which may be at once.
 * @param {() => void} act
 * @param {number} [restMs] If the board was the last thing pressed, this long must have passed too.
 */
export function whenStill(act, restMs = 0) {
  const again = () => whenStill(act, restMs);
  const wait = wasOnBoard ? liftedAt + restMs - performance.now() : 0;
  if (isButtonDown || isFingerDown) waiting.push(again);
  else if (wait > 0) setTimeout(again, wait);
  else act();
}

/** @type {(buttonDown: boolean, fingerDown: boolean) => void} */
function notePointers(buttonDown, fingerDown) {
  if (isButtonDown || isFingerDown) liftedAt = performance.now();
  [isButtonDown, isFingerDown] = [buttonDown, fingerDown];
  // The handlers of this event must see the board as it was pressed, so the acts come after them.
  if (waiting.length) setTimeout(() => waiting.splice(0).forEach((again) => again()));
}

const WATCHING = { capture: true, passive: true };
// A menu or another window can swallow a button's release, which the next move then shows.
for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
  addEventListener(
    type,
    ({ pointerType, buttons }) =>
      notePointers(pointerType !== "touch" && buttons > 0, isFingerDown),
    WATCHING,
  );
}
// A finger that scrolls loses its pointer events, but not its touch events.
for (const type of /** @type {const} */ (["touchstart", "touchend", "touchcancel"])) {
  addEventListener(type, ({ touches }) => notePointers(false, touches.length > 0), WATCHING);
}
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    ({ target }) => {
      wasOnBoard =
        type === "pointerdown" && target instanceof Element && target.matches(".frame *");
    },
    WATCHING,
  );
}
