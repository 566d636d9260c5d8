// Four rings that the visitor drags to the corners of a grid.

import { ARROWS } from "../dom.js";
import { drawPicture, shape } from "./overlay.js";

/** @import {Picture, Point, Scan} from "./overlay.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const RING_PX = 22;

/** @type {(picture: Picture, scan?: Scan) => Point[]} */
export function firstCorners({ canvas: { width, height } }, scan) {
  if (!scan) {
    const left = 0.3 * width;
    const top = 0.3 * height;
    const right = 0.85 * width;
    const bottom = 0.85 * height;
    return [[left, top], [right, top], [right, bottom], [left, bottom]]; // prettier-ignore
  }
  const top = scan.corners[0];
  const bottom = scan.corners[scan.corners.length - 1];
  return [top[0], top[top.length - 1], bottom[top.length - 1], bottom[0]];
}

/**
 * Draws the rings. Dragging one changes `corners` in place.
 * @type {(svg: SVGSVGElement, picture: Picture, corners: Point[]) => void}
 */
export function drawFrame(svg, picture, corners) {
  drawPicture(svg, picture);
  const outline = shape("polygon", { class: "outline", points: corners });
  const pixel = () => 1 / (svg.getScreenCTM()?.a ?? 1);
  const rings = NAMES.map((name, i) => {
    const [cx, cy] = corners[i];
    const ring = shape("circle", { class: "ring", cx, cy, r: RING_PX * pixel(), tabindex: 0 });
    Object.assign(ring, { role: "button", ariaLabel: `${name} corner` });
    const move = (/** @type {number[]} */ step) => {
      const sides = [picture.canvas.width, picture.canvas.height];
      const [x, y] = sides.map((side, n) =>
        Math.max(0, Math.min(side, corners[i][n] + step[n] * pixel())),
      );
      corners[i] = [x, y];
      ring.setAttribute("cx", `${x}`);
      ring.setAttribute("cy", `${y}`);
      outline.setAttribute("points", `${corners}`);
    };
    // The ring does not jump under the finger, which would hide the corner.
    ring.onpointerdown = (last) => {
      ring.setPointerCapture(last.pointerId);
      ring.onpointermove = (event) => {
        move([event.clientX - last.clientX, event.clientY - last.clientY]);
        last = event;
      };
    };
    ring.onlostpointercapture = () => (ring.onpointermove = null);
    ring.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      move(ARROWS[event.key].map((step) => step * (event.shiftKey ? 20 : 2)));
    };
    return ring;
  });
  svg.append(outline, ...rings);
}
