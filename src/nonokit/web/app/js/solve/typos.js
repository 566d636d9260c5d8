// The likely typos, each with the picture that mending it gives.

import { button, byId, make, plural } from "../dom.js";
import { pictureOf } from "../thumbnail.js";
import { marksOf } from "../puzzle.js";

/** @import {Line, Puzzle} from "../puzzle.js" */
/**
 * @typedef {object} Mending One fix, or two that go together.
 * @property {string[]} texts
 * @property {Line[]} lines The typed lines that it changes.
 * @property {string} verdict
 * @property {string[]} solution
 * @property {Puzzle} puzzle
 */

const FIRST_SHOWN = 3;
const MORE_SHOWN = 12;

/** Words the first of an impossible puzzle's mendings for its banner. */
export function likeliest(/** @type {Mending[]} */ [first, ...others]) {
  if (!first) return "No small change to one or two clues was found that mends it.";
  let lead = first.texts.length > 1 ? "The likeliest typos:" : "The likeliest typo:";
  if (others.length) lead = "Several fixes would work. The likeliest:";
  return [lead, ...first.texts].join(" ");
}

/**
 * @param {Mending[]} mendings The likeliest first.
 * @param {boolean} isMistyped If not, the clues have a solution, and may have no typo at all.
 * @param {(puzzle: Puzzle) => void} apply
 */
export function showTypos(mendings, isMistyped, apply) {
  const advice = [
    isMistyped ? "" : "If the puzzle should have one solution, a typo may be why it does not.",
    isMistyped && mendings[0]?.lines.length ? "The likeliest is marked in red." : "",
    "These are guesses, so check the clue against your paper before you apply one.",
  ];
  byId("typo-advice").textContent = advice.join(" ").trim();
  const more = byId("more-fixes");
  const show = (/** @type {number} */ count) => {
    const left = mendings.length - count;
    byId("fixes").replaceChildren(...mendings.slice(0, count).map((each) => itemOf(each, apply)));
    more.hidden = left <= 0;
    more.textContent = `Show more (${plural(left, "other")})`;
    more.onclick = () => show(count + MORE_SHOWN);
  };
  show(FIRST_SHOWN);
  byId("typos").hidden = !mendings.length;
}

/** @type {(mending: Mending, apply: (puzzle: Puzzle) => void) => HTMLElement} */
function itemOf({ texts, verdict, solution, puzzle }, apply) {
  const outcome = verdict === "multiple" ? "That leaves several solutions." : "";
  return make(
    "li",
    {},
    pictureOf(puzzle, marksOf(solution), "The picture that it would give"),
    make("div", {}, ...texts.map((text) => make("p", {}, text)), make("small", {}, outcome)),
    button("Apply", () => apply(puzzle)),
  );
}
