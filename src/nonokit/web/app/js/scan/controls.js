// The small parts that cards are made of. A colour is always drawn, and never given by its letter.

import { make } from "../dom.js";
import { clueText, colorOf, lengthOf } from "../puzzle.js";
import { tint } from "../thumbnail.js";

/** @import {Block, Clue} from "../puzzle.js" */
/** @import {Color, Review, Words} from "./fields.js" */

/** @type {(review: Review, block: Block) => Color} */
export const colorOfBlock = ({ colors }, block) =>
  colors.find(({ letter }) => letter === colorOf(block)) ?? colors[0];

/** @type {(rgb: string, text?: string) => HTMLElement} */
export function chip(rgb, text = "") {
  const element = make("span", { className: "scan-chip" }, text);
  tint(element, rgb);
  return element;
}

/** @type {(review: Review, block: Block) => HTMLElement} */
export function blockChip(review, block) {
  const { rgb, name } = colorOfBlock(review, block);
  const names = { role: "img", ariaLabel: `${lengthOf(block)} ${name}` };
  return Object.assign(chip(rgb, `${lengthOf(block)}`), names);
}

/** @type {(clue: Clue) => string} */
export const numbersOf = (clue) => clueText(clue && clue.map(lengthOf));

/** @type {(review: Review, part: Words[number]) => (Node | string)[]} */
function drawnPart(review, part) {
  if (typeof part === "string") return [part];
  if ("rgb" in part) return [chip(part.rgb)];
  if (!review.isColored || !part.clue?.length) return [numbersOf(part.clue)];
  return part.clue.map((block) => blockChip(review, block));
}

/** @type {(review: Review, words: Words) => (Node | string)[]} */
export const drawn = (review, words) => words.flatMap((part) => drawnPart(review, part));

/**
 * Makes one of several buttons, of which one may be chosen.
 * @type {(isChosen: boolean, onclick: () => void, ...content: (Node | string)[]) => HTMLButtonElement}
 */
export const choice = (isChosen, onclick, ...content) =>
  make("button", { type: "button", onclick, ariaPressed: `${isChosen}` }, ...content);

/** @type {(color: Color, label: string, isChosen: boolean, onclick: () => void) => HTMLButtonElement} */
export function swatch({ rgb }, label, isChosen, onclick) {
  const names = { ariaLabel: label, title: label, className: "icon" };
  return Object.assign(choice(isChosen, onclick, chip(rgb)), names);
}

/** @type {(label: string, ...controls: (Node | string)[]) => HTMLElement} */
export const group = (label, ...controls) =>
  make("div", { className: "actions", role: "group", ariaLabel: label }, ...controls);

/** @type {(key: string, name: string, isOpen: boolean, ...parts: Element[]) => HTMLElement} */
export function card(key, name, isOpen, ...parts) {
  const element = make("li", { ariaLabel: name, className: isOpen ? "" : "checked" }, ...parts);
  element.dataset.key = key;
  return element;
}
