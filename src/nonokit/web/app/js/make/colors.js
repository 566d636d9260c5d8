// The colours that the editor offers, and those of a drawing that a player cannot tell apart.
// The rule for that is Python's, in author/colors.py.

import { make } from "../dom.js";
import { BLANK, FILLED, marksOf } from "../puzzle.js";
import { call } from "../python.js";
import { tint } from "../thumbnail.js";
import { BLACK } from "./half-cells.js";

/** @import {Drawing} from "./drawing.js" */
/** @typedef {[string, string]} Pair Two colours' letters. The first is BLANK for the paper. */

export const PAPER = "#ffffff";
/**
 * A test holds these to the rule, so a drawing in them has its verdict without waiting for Python.
 * Their letters are those that typed clues use.
 */
export const OFFERED = {
  r: "#d93636",
  b: "#2b6fd6",
  y: "#f2c522",
  g: "#3a9d47",
  n: "#8a5528",
  o: "#f28c1e",
  p: "#8c3caa",
  c: "#7fd4ee",
  m: "#f79ac4",
  s: "#969696",
  [FILLED]: BLACK,
};

/**
 * This is Python's answer for each palette, unused colours and all, so that no stroke waits for it.
 * @type {Map<string, Promise<Pair[]>>}
 */
const answers = new Map();

/** @type {(drawing: Drawing) => Promise<Pair[]>} Only the colours that are in use count. */
export async function indistinctPairs({ grid, palette }) {
  const used = new Set([BLANK, ...marksOf(grid)]);
  const colors = Object.keys(palette).flatMap((letter) =>
    used.has(letter) ? palette[letter] : [],
  );
  const offered = Object.values(OFFERED).filter((color) => colors.includes(color));
  if (offered.length === colors.length) return [];
  const key = JSON.stringify(palette);
  const answer = answers.get(key) ?? call("indistinct", { palette });
  answers.set(key, answer);
  try {
    return /** @type {Pair[]} */ (await answer).filter((pair) =>
      pair.every((letter) => used.has(letter)),
    );
  } catch (error) {
    answers.delete(key);
    throw error;
  }
}

/** @type {(drawing: Drawing, colors: Record<string, string>) => Drawing} */
export const withColors = (drawing, colors) => ({
  ...drawing,
  palette: { ...drawing.palette, ...colors },
});

/**
 * Says that two colours look alike. Their swatches have the numbers that the toolbox gives them.
 * @type {(drawing: Drawing, pair: Pair) => HTMLElement}
 */
export function likenessOf({ palette }, [one, other]) {
  const swatch = (/** @type {string} */ letter) => {
    const number = Object.keys(palette).indexOf(letter) + 1;
    const names = { role: "img", ariaLabel: `Colour ${number}`, title: palette[letter] };
    const element = make("b", { ...names, className: "color-sample" }, String(number));
    tint(element, palette[letter]);
    return element;
  };
  if (one === BLANK) return make("span", {}, swatch(other), " looks like a blank cell");
  return make("span", {}, swatch(one), " and ", swatch(other), " look alike");
}
