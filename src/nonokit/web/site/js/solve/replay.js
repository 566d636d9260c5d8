// Replays an explanation on the board, with a slider and a list of the steps.

import { byId, make, plural, ruleLink } from "../dom.js";
import { marksOf, marksOfStep, placesOf } from "../puzzle.js";

/** @import {Board} from "../board.js" */
/** @import {Step} from "../puzzle.js" */
/** @typedef {{start: string[], steps: (Step & {chain?: Step[]})[], text: string}} Explanation */

/**
 * The slider's stops are the start, each step, and the answer.
 * @param {Board} board
 * @param {Explanation} explanation
 * @param {() => void} showAnswer
 */
export function replay(board, { start, steps, text }, showAnswer) {
  const slider = byId("slider", HTMLInputElement);
  const list = byId("steps");
  const last = steps.length + 1;
  const changes = steps.map((step) => marksOfStep(board.puzzle, step));

  function go(/** @type {number} */ stop) {
    const at = Math.max(0, Math.min(last, stop));
    const step = steps[at - 1];
    slider.value = String(at);
    slider.ariaValueText = step ? `Step ${at} of ${steps.length}` : at ? "The answer" : "The start";
    const title = make("b", {}, slider.ariaValueText);
    if (step)
      byId("step").replaceChildren(make("p", {}, title, ...ruleOf(step)), ...reasonOf(step));
    else {
      const words = at ? text : "Move the slider, or press ›, to follow the reasoning.";
      byId("step").replaceChildren(make("p", {}, title), make("p", {}, words));
    }
    markInList(list, at - 1);
    if (at === last) return showAnswer();
    const marks = marksOf(start);
    for (const made of changes.slice(0, at)) made.forEach((mark, place) => (marks[place] = mark));
    const places = step ? placesOf(board.puzzle, step.cells) : [];
    board.show(marks);
    board.tagLines("wrong", []);
    board.tagLines("current", step ? [step] : []);
    board.outline(places);
    if (places.length) board.reveal(places[0]);
  }

  const items = steps.map((step, i) =>
    make(
      "li",
      {},
      make("button", { onclick: () => go(i + 1) }, step.text),
      ruleLink(step.technique),
    ),
  );
  list.replaceChildren(...items);
  byId("step-count").textContent = `List the ${plural(steps.length, "step")}`;
  slider.max = String(last);
  slider.oninput = () => go(slider.valueAsNumber);
  byId("back").onclick = () => go(slider.valueAsNumber - 1);
  // From the answer, going on starts the replay.
  byId("forward").onclick = () => go(slider.valueAsNumber < last ? slider.valueAsNumber + 1 : 1);
  byId("replay").hidden = false;
  go(last);
}

/** @param {Step} step */
function ruleOf(step) {
  return [ruleLink(step.technique), make("span", { className: "badge" }, step.level)];
}

/** @param {Step & {chain?: Step[]}} step */
function reasonOf({ text, chain }) {
  const links = (chain ?? []).map((link) => make("li", {}, link.text));
  return [make("p", {}, text), ...(links.length ? [make("ol", {}, ...links)] : [])];
}

/** @type {(list: HTMLElement, index: number) => void} */
function markInList(list, index) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[index];
  if (!(item instanceof HTMLElement)) return;
  item.ariaCurrent = "step";
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
