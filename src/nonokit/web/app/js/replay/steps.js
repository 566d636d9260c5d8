// Replays an explanation on the board, with a slider and a list of the steps.

import { byId, make, plural } from "../dom.js";
import { UNKNOWN, marksOf } from "../puzzle.js";
import { Player } from "./player.js";

/** @import {Board} from "../board/board.js" */
/** @import {Mark, Step} from "../puzzle.js" */
/** @import {Scene} from "./player.js" */
/**
 * @typedef {object} Explanation
 * @property {string[]} start
 * @property {Mark[]} narrowed
 * @property {(Step & Pick<Scene, "focus"> & {scenes?: Scene[], drawn: boolean})[]} steps
 *   A step that is `drawn` has figures.
 * @property {string} text
 * @property {Record<string, string>} colors
 */
/**
 * @typedef {object} Host The parts that differ from page to page.
 * @property {(technique: string) => Node | string} name
 * @property {(step: number) => Promise<string[]>} figuresOf Gives the SVG for each of its scenes.
 * @property {() => void} [showAnswer]
 * @property {() => void} [stepping] Called before a step is drawn.
 */

const PLAYING_MS = 1200;

/**
 * The slider's stops are the start, each step, and the end. The buttons go a scene at a time.
 * @param {Board} board
 * @param {Explanation} explanation
 * @param {Host} host
 * @returns {(stop: number) => void} Goes to a stop.
 */
export function replay(board, explanation, host) {
  const { steps, text } = explanation;
  const slider = byId("slider", HTMLInputElement);
  const player = new Player(board, byId("words"), "current", byId("figure"));
  const last = steps.length + 1;
  let stop = 0;
  let scene = 0;
  let timer = 0;
  /** @type {{stop: number, figures: string[]}} */
  let fetched = { stop: 0, figures: [] };
  let isFetching = false;
  player.colors = explanation.colors;

  /** @type {(at: number) => Scene[]} */
  function scenesAt(at) {
    const step = steps[at - 1];
    if (step) return step.scenes ?? [{ ...step, lines: [step] }];
    return [{ text: at ? text : "Move the slider, or press ›, to follow the reasoning." }];
  }

  /** Asks for one step's figures at a time, so a slider that sweeps past others costs nothing. */
  async function fetchFigures() {
    if (isFetching || fetched.stop === stop || !steps[stop - 1]?.drawn) return;
    const wanted = stop;
    isFetching = true;
    // The words and the board still tell the step if its figure cannot be had.
    fetched = { stop: wanted, figures: await host.figuresOf(wanted - 1).catch(() => []) };
    isFetching = false;
    if (!board.table.isConnected) return;
    if (wanted === stop) player.showFigure(fetched.figures[scene]);
    else fetchFigures();
  }

  function go(/** @type {number} */ to, part = Infinity) {
    stop = Math.max(0, Math.min(last, to));
    const step = steps[stop - 1];
    const scenes = scenesAt(stop);
    scene = Math.min(part, scenes.length - 1);
    slider.value = String(stop);
    if (step) slider.ariaValueText = `Step ${stop} of ${steps.length}`;
    else if (stop === 0) slider.ariaValueText = "The start";
    else slider.ariaValueText = host.showAnswer ? "The answer" : "The end";
    const badge = scenes.length > 1 ? `${scene + 1} of ${scenes.length}` : step?.level;
    byId("title").replaceChildren(
      make("b", {}, slider.ariaValueText),
      ...(step ? [host.name(step.technique), make("span", { className: "badge" }, badge)] : []),
    );
    markInList(byId("steps"), stop - 1);
    byId("replay").classList.toggle("stepping", Boolean(step));
    if (step) host.stepping?.();
    const known = knownAfter(explanation, scene === scenes.length - 1 ? stop : stop - 1);
    board.show(known.map((value) => ([...value].length === 1 ? value : UNKNOWN)));
    byId("figure").hidden = !step?.drawn;
    const figure = fetched.stop === stop ? fetched.figures[scene] : "";
    player.show([...scenes.slice(0, scene), { ...scenes[scene], figure }], known);
    fetchFigures();
    if (stop < last) return;
    play(false);
    host.showAnswer?.();
  }

  /** Goes on by one scene. After the end, it starts again from the first step. */
  function forward() {
    if (scene < scenesAt(stop).length - 1) go(stop, scene + 1);
    else go(stop < last ? stop + 1 : 1, 0);
  }

  function play(/** @type {boolean} */ on) {
    clearInterval(timer);
    // A page hides the replay when its puzzle goes.
    const tick = () =>
      board.table.isConnected && !byId("replay").hidden ? forward() : play(false);
    timer = on ? setInterval(tick, PLAYING_MS) : 0;
    byId("playing").textContent = on ? "Pause" : "Play";
  }

  /** @type {(act: () => void) => () => void} */
  const byHand = (act) => () => {
    play(false);
    act();
  };
  const list = byId("step-list", HTMLDetailsElement);
  /** @type {(step: Step, i: number) => HTMLElement} */
  const item = ({ text, technique }, i) => {
    const onclick = byHand(() => go(i + 1, 0));
    const words = make("button", { onclick }, ...player.withSwatches(text));
    return make("li", {}, words, make("span", {}, host.name(technique)));
  };
  // A large puzzle has thousands of steps, so they wait until they are asked for.
  list.ontoggle = () => {
    byId("steps").replaceChildren(...(list.open ? steps.map(item) : []));
    markInList(byId("steps"), stop - 1);
  };
  list.dispatchEvent(new Event("toggle"));
  byId("step-count").textContent = `List the ${plural(steps.length, "step")}`;
  slider.max = String(last);
  slider.oninput = byHand(() => go(slider.valueAsNumber));
  byId("back").onclick = byHand(() => (scene ? go(stop, scene - 1) : go(stop - 1)));
  byId("forward").onclick = byHand(forward);
  byId("playing").onclick = () => {
    play(!timer);
    if (timer) forward();
  };
  byId("replay").hidden = false;
  return go;
}

/** Says what each cell may still be after a number of steps. */
function knownAfter(/** @type {Explanation} */ { start, narrowed, steps }, count = 0) {
  const known = marksOf(start);
  const width = known.length / start.length;
  for (const marks of [narrowed, ...steps.slice(0, count).map((step) => step.cells)]) {
    for (const [row, column, value] of marks) known[row * width + column] = value;
  }
  return known;
}

/** @type {(list: HTMLElement, index: number) => void} */
function markInList(list, index) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[index];
  if (!(item instanceof HTMLElement)) return;
  item.ariaCurrent = "step";
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
