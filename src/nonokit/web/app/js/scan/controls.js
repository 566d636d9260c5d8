// The small parts that cards are made of. A colour is always drawn, and never given by its letter.

import { make } from "../dom.js";
import { FILLED, UNKNOWN, blockOf, clueText, colorOf, isBlot, lengthOf } from "../puzzle.js";
import { tint } from "../thumbnail.js";

/** @import {Block, Clue} from "../puzzle.js" */
/** @import {Color, Review, Words} from "./fields.js" */

/** @type {(review: Review, block: Block) => Color} */
export const colorOfBlock = ({ colors }, block) =>
  colors.find(({ letter }) => letter === colorOf(block)) ?? colors[0];

/** @type {(block: Block) => number | "?"} */
export const numberOf = (block) => (isBlot(block) ? UNKNOWN : lengthOf(block));

/** @type {(block: Block) => string} */
export const nameOf = (block) => (isBlot(block) ? "blot" : `${lengthOf(block)}`);

/** @type {(block: Block) => Node | string} */
const signOf = (block) =>
  isBlot(block) ? make("i", { className: "blot", role: "img", ariaLabel: "blot" }) : nameOf(block);

/** @type {(rgb: string, sign?: Node | string) => HTMLElement} */
export function chip(rgb, sign = "") {
  const element = make("span", { className: "scan-chip" }, sign);
  tint(element, rgb);
  return element;
}

/** @type {(review: Review, block: Block) => HTMLElement} */
export function blockChip(review, block) {
  const { rgb, name } = colorOfBlock(review, block);
  const names = { role: "img", ariaLabel: `${nameOf(block)} ${name}` };
  return Object.assign(chip(rgb, signOf(block)), names);
}

/** @type {(clue: Clue) => string} */
export const numbersOf = (clue) =>
  clueText(clue && clue.map((block) => blockOf(numberOf(block), FILLED)));

/** @type {(review: Review, part: Words[number]) => (Node | string)[]} */
function drawnPart(review, part) {
  if (typeof part === "string") return [part];
  if ("rgb" in part) return [chip(part.rgb)];
  if (review.isColored && part.clue?.length) {
    return part.clue.map((block) => blockChip(review, block));
  }
  if (!part.clue?.some(isBlot)) return [numbersOf(part.clue)];
  const signs = part.clue.flatMap((block) => [" ", signOf(block)]).slice(1);
  return [make("span", {}, ...signs)];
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
