// Tells the player what a variant changes in the rules.

import { drawnClue } from "../board/clue-view.js";
import { make } from "../dom.js";
import { isFramed } from "../framing.js";
import { FILLED, UNKNOWN, variantOf } from "../puzzle.js";

/** @import {Block, Puzzle, Variant} from "../puzzle.js" */

/** @type {Record<Variant, {sample: Block, before: string, after: string}>} */
const RULES = {
  blots: {
    sample: [UNKNOWN, FILLED],
    before: "A blot ",
    after: " hides a number: its block may have any length from 1.",
  },
  triangles: {
    sample: "◢2◣",
    before: "A clue ",
    after: " shows a block’s shape, and counts its full cells. Blocks may touch at a triangle.",
  },
};

/** Fills each place that the page has for the rule, or empties it for an ordinary puzzle. */
export function showVariantRule(/** @type {Puzzle} */ puzzle) {
  const variant = variantOf(puzzle);
  for (const place of document.querySelectorAll(".variant-rule")) {
    place.replaceChildren(...(variant ? wordsOf(variant) : []));
  }
}

/** @param {Variant} variant */
function wordsOf(variant) {
  const { sample, before, after } = RULES[variant];
  const drawn = drawnClue([sample], "row", { triangles: variant === "triangles" });
  const words = [
    before,
    make("span", { className: "sample", ariaHidden: "true" }, ...drawn),
    after,
  ];
  const lesson = make("a", { href: `learn.html#${variant}`, target: "_blank" }, "Learn how");
  return isFramed ? words : [...words, " ", lesson];
}
