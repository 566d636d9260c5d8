// The course's front page: the lessons, how far each has come, and where to carry on.

import { byId, make } from "../dom.js";
import { progressIn } from "./progress.js";

/**
 * @typedef {object} Entry
 * @property {string} anchor
 * @property {string} title
 * @property {number} needed The lesson is done once so many of its moves are found.
 * @property {HTMLAnchorElement} link
 */

/** @type {Entry[]} The builder has written the lessons into the page, in order. */
export const ENTRIES = [...byId("contents").querySelectorAll("a")]
  .filter((link) => link.dataset.needed)
  .map((link) => ({
    anchor: link.hash.slice(1),
    title: link.children[0].textContent,
    needed: Number(link.dataset.needed),
    link,
  }));

export const isDone = (/** @type {Entry} */ { anchor, needed }) =>
  progressIn(anchor).found >= needed;

export const tallyText = () => `${ENTRIES.filter(isDone).length} of ${ENTRIES.length} lessons done`;

/** Finds the first lesson after this one that is not done, and failing that one before it. */
export function lessonAfter(/** @type {Entry} */ entry) {
  const place = ENTRIES.indexOf(entry);
  return [...ENTRIES.slice(place + 1), ...ENTRIES.slice(0, place)].find((each) => !isDone(each));
}

/** @type {(element: Element, found: number, needed: number) => void} */
export function showPips(element, found, needed) {
  const pips = Array.from({ length: needed }, (_, i) =>
    make("i", { className: i < found ? "on" : "" }),
  );
  element.replaceChildren(...pips);
  element.role = "img";
  element.ariaLabel = found < needed ? `${found} of ${needed} done` : "Done";
}

export function showContents() {
  for (const entry of ENTRIES) {
    showPips(entry.link.children[2], progressIn(entry.anchor).found, entry.needed);
    entry.link.classList.toggle("done", isDone(entry));
  }
  const [latest] = ENTRIES.toSorted(
    (a, b) => progressIn(b.anchor).time - progressIn(a.anchor).time,
  );
  const hasBegun = progressIn(latest.anchor).time > 0;
  const next = isDone(latest) ? lessonAfter(latest) : latest;
  const carryOn = byId("carry-on", HTMLAnchorElement);
  carryOn.href = next ? `#${next.anchor}` : "play.html";
  if (!hasBegun) carryOn.textContent = "Start: it takes 2 minutes";
  else carryOn.textContent = next ? `Carry on: ${next.title}` : "Pick a puzzle";
  byId("tally").textContent = hasBegun ? tallyText() : "";
}
