// A frame over an image, with a handle at each corner.

import { ARROWS, make } from "../../dom.js";

/** @import {Box} from "../drawing.js" */

const CORNERS = /** @type {const} */ ([["top", "left"], ["top", "right"], ["bottom", "left"], ["bottom", "right"]]); // prettier-ignore
const LEAST = 0.03;
const NUDGE = 0.02;

/**
 * @param {HTMLElement} holder
 * @param {HTMLCanvasElement} image
 * @param {() => void} cropped
 * @returns {Box} The crop, in shares of the image's sides. It changes as the frame moves.
 */
export function addCropFrame(holder, image, cropped) {
  const box = { left: 0, top: 0, right: 1, bottom: 1 };
  const frame = make("div", { className: "crop" });
  const shade = make("div", { className: "shade" }, make("i"));
  const draw = () => {
    const insets = [box.top, 1 - box.right, 1 - box.bottom, box.left];
    holder.style.setProperty("--crop", insets.map((share) => `${100 * share}%`).join(" "));
  };
  /**
   * Moves one edge, or a pair as one.
   * @type {(edges: (keyof Box)[], step: number) => void}
   */
  function move(edges, step) {
    const [low, high] = edges.some((e) => e === "left" || e === "right")
      ? [box.left, box.right]
      : [box.top, box.bottom];
    const room = Math.max(0, high - low - LEAST);
    const least = edges.includes("left") || edges.includes("top") ? -low : -room;
    const most = edges.includes("right") || edges.includes("bottom") ? 1 - high : room;
    for (const edge of edges) box[edge] += Math.max(least, Math.min(most, step));
    draw();
  }
  /** @type {(grip: HTMLElement, across: (keyof Box)[], down: (keyof Box)[]) => HTMLElement} */
  function gripped(grip, across, down) {
    grip.onpointerdown = (last) => {
      last.stopPropagation();
      grip.setPointerCapture(last.pointerId);
      grip.onpointermove = (event) => {
        move(across, (event.clientX - last.clientX) / image.offsetWidth);
        move(down, (event.clientY - last.clientY) / image.offsetHeight);
        last = event;
      };
    };
    grip.onlostpointercapture = () => {
      if (grip.onpointermove) cropped();
      grip.onpointermove = null;
    };
    grip.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      [across, down].forEach((edges, i) => move(edges, NUDGE * ARROWS[event.key][i]));
      cropped();
    };
    return grip;
  }
  const handles = CORNERS.map(([down, across]) => {
    const names = { className: `${down} ${across}`, ariaLabel: `Crop from the ${down} ${across}` };
    return gripped(make("button", names), [across], [down]);
  });
  gripped(frame, ["left", "right"], ["top", "bottom"]).append(...handles);
  holder.style.setProperty("--shape", String(image.width / image.height));
  holder.replaceChildren(image, shade, frame);
  draw();
  return box;
}
