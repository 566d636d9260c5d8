// Two fingers move a board and zoom it.

/** @import {Board} from "./board.js" */
/** @import {Point} from "./viewport.js" */

/** Fingers that only mean to move the board still drift apart by about this much. */
const DRIFT = 1.15;

/** @type {(board: Board, zoomed: () => void) => void} */
export function setUpPinching({ table, view }, zoomed) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{spot: Point, zoom: number, span: number, zooming: boolean} | null} */
  let grip = null;

  function measureFingers() {
    const [a, b] = fingers.values();
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    return { middle, span: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) };
  }

  function follow() {
    if (!grip) return;
    const { middle, span } = measureFingers();
    const ratio = span / grip.span;
    grip.zooming ||= Math.max(ratio, 1 / ratio) > DRIFT;
    if (grip.zooming) {
      view.zoom = grip.zoom * ratio;
      view.fit();
    }
    view.scrollSpotTo(grip.spot, middle);
  }

  table.addEventListener("pointerdown", ({ pointerType, pointerId, isPrimary, x, y }) => {
    if (pointerType !== "touch") return;
    if (isPrimary) fingers.clear();
    fingers.set(pointerId, { x, y });
    if (fingers.size !== 2) return;
    const { middle, span } = measureFingers();
    grip = { spot: view.spotAt(middle), zoom: view.zoom, span, zooming: false };
  });
  let frame = 0;
  table.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (!fingers.has(pointerId)) return;
    fingers.set(pointerId, { x, y });
    // Each finger has its own event, and between the two their span is wrong.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(follow);
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    table.addEventListener(name, ({ pointerId }) => {
      follow();
      if (grip?.zooming) zoomed();
      fingers.delete(pointerId);
      grip = null;
    });
  }
}
