// Which tool is in hand, with which colour or half cell, and whether strokes are mirrored.

import { CAPS } from "../../engine/caps.js";
import { HALF_NAMES, colorNames } from "../board/color-names.js";
import { byId, capitalised, make } from "../dom.js";
import { swatchOf } from "../thumbnail.js";
import { BLANK } from "../puzzle.js";
import { leavesHalfCells } from "./half-cells.js";

const TOOLS = /** @type {const} */ ([
  "pencil",
  "line",
  "rectangle",
  "fill",
  "select",
  "lock",
  "give",
]);
/** @typedef {typeof TOOLS[number]} Tool */

export class Toolbox {
  /** @type {Tool} */
  tool = "pencil";
  mark = "";
  mirror = { across: false, down: false };
  /** @type {Map<string, HTMLButtonElement>} */
  #swatches = new Map();
  #palette = "";
  /** @type {string[]} */
  #colors = [];
  /** @type {string[]} */
  #halves = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const tool of TOOLS) byId(tool).onclick = () => this.take(tool);
    for (const way of /** @type {const} */ (["across", "down"])) {
      byId(`mirror-${way}`).onclick = () => {
        this.mirror[way] = !this.mirror[way];
        byId(`mirror-${way}`).ariaPressed = String(this.mirror[way]);
        changed();
      };
    }
  }

  /** @param {Tool} tool */
  take(tool) {
    this.tool = tool;
    this.#showChoice();
    this.changed();
  }

  /** Picks a colour, or the eraser for BLANK. A tool that cannot paint gives way to the pencil. */
  pick(/** @type {string} */ mark) {
    this.mark = mark;
    this.#swatches.get(mark)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.take(["select", "lock", "give"].includes(this.tool) ? "pencil" : this.tool);
  }

  pickNext() {
    this.#pickNextOf(this.#colors);
  }

  pickNextHalf() {
    this.#pickNextOf(this.#halves);
  }

  /** @param {string[]} marks */
  #pickNextOf(marks) {
    if (marks.length) this.pick(marks[(marks.indexOf(this.mark) + 1) % marks.length]);
  }

  /** @param {Record<string, string>} palette */
  showPalette(palette) {
    if (this.#palette === JSON.stringify(palette)) return;
    this.#palette = JSON.stringify(palette);
    const eraser = make("button", {
      className: "icon eraser",
      ariaLabel: "Eraser",
      title: "Eraser",
    });
    eraser.ariaKeyShortcuts = "e";
    this.#swatches = new Map([[BLANK, eraser]]);
    const names = colorNames(palette);
    Object.entries(palette).forEach(([mark, color], i) =>
      this.#swatches.set(mark, swatchOf(color, names[mark], i)),
    );
    this.#colors = Object.keys(palette);
    this.#halves = leavesHalfCells(palette) ? CAPS : [];
    for (const cap of this.#halves) this.#swatches.set(cap, halfSwatchOf(cap));
    for (const [mark, swatch] of this.#swatches) swatch.onclick = () => this.pick(mark);
    byId("palette").replaceChildren(...this.#swatches.values());
    if (!this.#swatches.has(this.mark)) this.mark = Object.keys(palette)[0];
    this.#showChoice();
  }

  #showChoice() {
    for (const tool of TOOLS) byId(tool).ariaPressed = String(tool === this.tool);
    for (const [mark, swatch] of this.#swatches) swatch.ariaPressed = String(mark === this.mark);
  }
}

/** @param {string} cap */
function halfSwatchOf(cap) {
  const name = capitalised(HALF_NAMES[cap]);
  const swatch = make("button", { className: "icon half", ariaLabel: name, title: name });
  swatch.dataset.half = cap;
  return swatch;
}
