// A card for one clue: its numbers enlarged from the picture, and the ways to read them.

import { button, capitalised, make } from "../dom.js";
import { clueText, colorOf, colorsOf } from "../puzzle.js";
import { readBox } from "../solve/clue-parser.js";
import { contextOf } from "./decoding.js";
import { between, clueAt, endsOf } from "./overlay.js";

/** @import {Clue} from "../puzzle.js" */
/** @import {Doubt, Strip, Picture, Point, Scan} from "./overlay.js" */

const STRIP_PX = 64;

/**
 * @param {Picture} picture
 * @param {Scan} scan
 * @param {Strip} strip
 * @param {Doubt} doubt
 * @param {(clue: Clue) => void} chosen
 */
export function cardFor(picture, { puzzle }, strip, doubt, chosen) {
  const name = capitalised(`${strip.axis} ${strip.line + 1}`);
  const fault = make("p", { className: "faults", role: "alert" });
  const other = document.createElement("input");
  Object.assign(other, { placeholder: "or type it", ariaLabel: `${name}’s clue` });
  Object.assign(other, { autocomplete: "off", autocapitalize: "off", enterKeyHint: "done" });
  const clues = [doubt.clue, ...doubt.readings];
  const buttons = clues.map((clue) => button(clueText(clue), () => choose(clue, "")));
  const showChoice = () => {
    const text = clueText(clueAt(puzzle, strip));
    for (const one of buttons) one.ariaPressed = `${one.textContent === text}`;
  };

  /** @type {(clue: Clue, typed: string) => void} */
  function choose(clue, typed) {
    chosen(clue);
    other.value = typed;
    fault.textContent = "";
    card.classList.add("checked");
    showChoice();
  }
  other.onchange = () => {
    const [typed] = readBox(other.value, colorsOf(puzzle));
    if (!typed) return;
    const isKnown = typed.clue?.every((block) => colorsOf(puzzle).includes(colorOf(block))) ?? true;
    const letters = Object.keys(puzzle.palette ?? {}).join(", ");
    const wanted = letters ? `needs one of ${letters} after each number` : "takes no letters";
    if (typed.fault || !isKnown) fault.textContent = `${name} ${typed.fault ?? wanted}.`;
    else choose(typed.clue, other.value);
  };
  const choices = make("div", { className: "actions" }, ...buttons, other);
  const words = make("div", {}, make("p", {}, doubt.text), choices, fault);
  const card = make(
    "li",
    { ariaLabel: name },
    enlarged(picture, strip, inQuestion(strip, clues)),
    words,
  );
  showChoice();
  return card;
}

/**
 * Finds the two ends of the part of a clue in which its readings differ.
 * @type {(strip: Strip, clues: Clue[]) => Point[]}
 */
function inQuestion(strip, clues) {
  const [start, end] = endsOf(strip);
  const words = clues.map((clue) => clueText(clue).split(" "));
  const shared = (/** @type {string[][]} */ [first, ...rest]) =>
    Math.max(
      0,
      first.findIndex((word, i) => rest.some((other) => other[i] !== word)),
    );
  const before = shared(words);
  const after = shared(words.map((some) => some.toReversed()));
  const places = [start, ...strip.numbers, end];
  // A neighbour on each side shows where in the strip it is.
  const edge = (/** @type {Point[]} */ some, /** @type {number} */ alike) =>
    alike > 1 ? between(some[alike - 1], some[alike], 0.5) : some[0];
  if (before + after >= strip.numbers.length) return [start, end];
  return [edge(places, before), edge(places.toReversed(), after)];
}

/**
 * Cuts a clue out of the picture, enlarged and turned upright.
 * @type {(picture: Picture, strip: Strip, ends: Point[]) => HTMLCanvasElement}
 */
function enlarged({ canvas }, { axis, strip: [a, b, , d] }, [start, end]) {
  const side = axis === "row" ? d : b;
  const [x, y] = between(start, end, 0.5);
  const scale = STRIP_PX / (1.15 * Math.hypot(side[0] - a[0], side[1] - a[1]));
  const across = end[0] - start[0];
  const down = end[1] - start[1];
  const length = Math.max(STRIP_PX, Math.round(scale * Math.hypot(across, down)) + 12);
  const [width, height] = axis === "row" ? [length, STRIP_PX] : [STRIP_PX, length];
  const crop = make("canvas", { width, height, role: "img", ariaLabel: "The clue in the picture" });
  const context = contextOf(crop);
  context.imageSmoothingQuality = "high";
  context.translate(width / 2, height / 2);
  const along = axis === "row" ? b : d;
  context.rotate((axis === "row" ? 0 : Math.PI / 2) - Math.atan2(along[1] - a[1], along[0] - a[0]));
  context.scale(scale, scale);
  context.drawImage(canvas, -x, -y);
  return crop;
}
