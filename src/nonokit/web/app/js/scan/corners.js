// Four rings that the visitor moves to the corners of a grid, with a loupe over the one in hand.

import { ARROWS, byId } from "../dom.js";
import {
  distance,
  drawPicture,
  imageOf,
  scaleOf,
  shape,
  toScreen,
  transformed,
  turnOf,
} from "./drawing.js";
import { updateChildren } from "./updating.js";

/** @import {Picture, Point} from "./fields.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const RING_PX = 22;
const LOUPE_PX = 120;
const LOUPE_POWER = 3;
// The loupe's middle is this far from the ring's, which clears a fingertip.
const LOUPE_AWAY_PX = 110;
// A ring that is dropped within this share of a cell from two rules' crossing snaps to it.
const SNAP_CELLS = 0.35;

/** @type {(picture: Picture) => Point[]} */
export function firstCorners({ width, height }) {
  const left = 0.3 * width;
  const top = 0.3 * height;
  const right = 0.85 * width;
  const bottom = 0.85 * height;
  return [[left, top], [right, top], [right, bottom], [left, bottom]]; // prettier-ignore
}

export class Rings {
  #loupe = byId("scan-loupe");
  #outline = shape("polygon", { class: "outline" });
  #rings = NAMES.map((name, corner) => this.#ring(name, corner));
  #resizing = new ResizeObserver(() => this.#place());

  /**
   * @param {Element} svg
   * @param {Picture} picture
   * @param {Point[]} corners
   * @param {Point[][]} [crossings] Where the grid's rules cross, if that is known.
   */
  constructor(svg, picture, corners, crossings) {
    this.svg = svg;
    this.picture = picture;
    this.corners = [...corners];
    this.crossings = crossings;
    this.turn = turnOf(corners);
  }

  show() {
    this.svg.replaceChildren();
    drawPicture(this.svg, this.picture, {
      turn: this.turn,
      shapes: [this.#outline, ...this.#rings],
    });
    this.#place();
    this.#resizing.observe(this.svg);
  }

  hide() {
    this.#resizing.disconnect();
    this.#loupe.hidden = true;
    this.svg.replaceChildren();
  }

  #place() {
    const scale = scaleOf(this.svg);
    this.#outline.setAttribute("points", `${this.corners}`);
    this.#rings.forEach((ring, corner) => {
      const [cx, cy] = this.corners[corner];
      for (const [name, value] of Object.entries({ cx, cy, r: RING_PX / scale })) {
        ring.setAttribute(name, `${value}`);
      }
    });
  }

  /** @type {(name: string, corner: number) => SVGElement} */
  #ring(name, corner) {
    const label = { role: "button", "aria-label": `${name} corner` };
    const ring = shape("circle", { class: "ring", tabindex: 0, ...label });
    // The ring does not jump under the finger, which would hide the corner.
    ring.onpointerdown = (last) => {
      ring.setPointerCapture(last.pointerId);
      this.#magnify(corner);
      ring.onpointermove = (event) => {
        this.#move(corner, [event.clientX - last.clientX, event.clientY - last.clientY]);
        last = event;
      };
    };
    ring.onlostpointercapture = () => {
      ring.onpointermove = null;
      this.#loupe.hidden = true;
      this.#snap(corner);
    };
    ring.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const steps = ARROWS[event.key].map((step) => step * (event.shiftKey ? 20 : 2));
      this.#move(corner, steps);
    };
    ring.addEventListener("focus", () => {
      if (ring.matches(":focus-visible")) this.#magnify(corner);
    });
    ring.addEventListener("blur", () => {
      // Pressing another ring takes the focus only after that ring has shown the loupe.
      this.#loupe.hidden ||= !this.#rings.some((other) => other.onpointermove);
    });
    return ring;
  }

  /** @type {(corner: number, step: number[]) => void} The step is in the screen's pixels. */
  #move(corner, [across, down]) {
    const matrix = toScreen(this.svg);
    const [left, top] = transformed(this.corners[corner], matrix);
    const [x, y] = transformed([left + across, top + down], matrix.inverse());
    const { width, height } = this.picture;
    this.corners[corner] = [Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y))];
    this.#place();
    this.#magnify(corner);
  }

  #snap(/** @type {number} */ corner) {
    if (!this.crossings) return;
    const reach = SNAP_CELLS * distance(this.crossings[0][0], this.crossings[0][1]);
    const dropped = this.corners[corner];
    const near = this.crossings.flat().find((crossing) => distance(crossing, dropped) < reach);
    this.corners[corner] = near ?? dropped;
    this.#place();
  }

  #magnify(/** @type {number} */ corner) {
    const [x, y] = this.corners[corner];
    const scale = LOUPE_POWER * scaleOf(this.svg);
    const transform = `scale(${scale}) rotate(${this.turn}) translate(${-x} ${-y})`;
    const outline = shape("polygon", { class: "outline", points: this.corners });
    const viewBox = [-LOUPE_PX / 2, -LOUPE_PX / 2, LOUPE_PX, LOUPE_PX].join(" ");
    const scene = shape("g", { transform }, imageOf(this.picture), outline);
    const sight = shape("path", { class: "sight", d: "M-16 0h12m8 0h12M0 -16v12m0 8v12" });
    updateChildren(this.#loupe, [shape("svg", { viewBox, width: LOUPE_PX }, scene, sight)]);

    // A hand hides what is below the finger, so the loupe goes above it, or else beside it.
    let [left, top] = transformed([x, y], toScreen(this.svg));
    if (top - LOUPE_AWAY_PX > LOUPE_PX / 2) top -= LOUPE_AWAY_PX;
    else left += left < innerWidth / 2 ? LOUPE_AWAY_PX : -LOUPE_AWAY_PX;
    left = Math.max(LOUPE_PX / 2, Math.min(innerWidth - LOUPE_PX / 2, left));
    Object.assign(this.#loupe.style, { left: `${left}px`, top: `${top}px` });
    this.#loupe.hidden = false;
  }
}
