// What a plain tap does: paint, in some colour or as a half cell, or cross.

import { halfCell } from "../board/clue-view.js";
import { HALF_NAMES, colorNames } from "../board/color-names.js";
import { byId, capitalised, make } from "../dom.js";
import { swatchOf } from "../thumbnail.js";
import { BLANK, isHalfCell, paintsOf, variantOf } from "../puzzle.js";

/** @import {Puzzle} from "../puzzle.js" */

export class Tools {
  #crossing = false;
  #color = 0;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.colors = paintsOf(puzzle);
    this.palette = puzzle.palette ?? {};
    const hasShapes = variantOf(puzzle) === "triangles";
    const names = colorNames(this.palette);
    this.buttons = hasShapes
      ? this.colors.map(shapeButtonOf)
      : Object.entries(this.palette).map(([letter, color], i) => swatchOf(color, names[letter], i));
    this.buttons.forEach((button, i) => (button.onclick = () => this.pick(i)));
    byId("palette").ariaLabel = hasShapes ? "Shapes" : "Colours";
    byId("palette").replaceChildren(...this.buttons);
    byId("paint").onclick = () => this.#cross(false);
    byId("cross").onclick = () => this.#cross(true);
    this.#cross(false);
  }

  get mark() {
    return this.#crossing ? BLANK : this.colors[this.#color];
  }

  toggle() {
    this.#cross(!this.#crossing);
  }

  /** Picks a colour or a shape by its place in the palette, or else the next one. */
  pick(color = (this.#color + 1) % this.colors.length) {
    if (color >= this.colors.length) return;
    this.#color = color;
    this.buttons[color]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#cross(false);
  }

  /** @param {boolean} crossing */
  #cross(crossing) {
    this.#crossing = crossing;
    byId("paint").ariaPressed = String(!crossing);
    byId("cross").ariaPressed = String(crossing);
    const [swatch, paint] = [byId("swatch"), this.colors[this.#color]];
    swatch.style.setProperty("--paint", this.palette[paint] ?? null);
    if (isHalfCell(paint, this.palette)) swatch.dataset.half = paint;
    else delete swatch.dataset.half;
    this.buttons.forEach((button, i) => (button.ariaPressed = String(i === this.#color)));
  }
}

/** @type {(mark: string, place: number) => HTMLButtonElement} For a full cell or a half one. */
function shapeButtonOf(mark, place) {
  const key = String(place + 1);
  const name = capitalised(HALF_NAMES[mark] ?? "full cell");
  const names = { ariaLabel: name, title: `${name} (${key})`, ariaKeyShortcuts: key };
  const shape = mark in HALF_NAMES ? halfCell(mark) : make("i");
  return make("button", { ...names, className: "icon shape" }, shape);
}
