// A lesson from start to end: its example, its positions one after another, and the way onwards.

import { button, byId, make, messageOf, notice } from "../dom.js";
import { linkTo } from "../links.js";
import { bare, sizeText } from "../puzzle.js";
import { focusQuietly } from "../framing.js";
import { hasOwnPuzzles } from "../site.js";
import { call, warmUp } from "../python.js";
import { isDone, lessonAfter, showPips, tallyText } from "./contents.js";
import { setButton } from "./exercise-screen.js";
import { runDrill, runPicture } from "./first-lesson.js";
import { Practice } from "./practice.js";
import { noteSolved, noteVisit, progressIn } from "./progress.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Entry} from "./contents.js" */
/** @import {Drill, Picture} from "./first-lesson.js" */
/** @import {Exercise} from "./practice.js" */
/**
 * A lesson leads to one puzzle, or if it teaches a variant to that variant's shelf.
 * @typedef {{suggested: {number: number, puzzle: Puzzle}} | {shelf: string}} AnyLesson
 */
/** @typedef {AnyLesson & {drills: Drill[], picture: Picture}} FirstLesson */
/** @typedef {{text: string, svgs: string[]}} Illustration */
/**
 * @typedef {object} Technique
 * @property {string} topic
 * @property {string} description
 * @property {Illustration[]} example
 * @property {Exercise[]} stock These are the first positions. Python finds the rest.
 */
/** @typedef {AnyLesson & Technique} TechniqueLesson */

/** @param {Illustration} illustration */
function figureOf({ text, svgs }) {
  const parser = new DOMParser();
  const pictures = svgs.map((svg) => parser.parseFromString(svg, "image/svg+xml").documentElement);
  return make("figure", {}, ...pictures, make("figcaption", {}, text));
}

/** @param {"example" | "exercise" | "ending"} view */
function show(view) {
  for (const id of ["example", "exercise", "ending"]) byId(id).hidden = id !== view;
  scrollTo(0, 0);
}

/**
 * Gives the link to what can be played after a lesson.
 * @type {(lesson: AnyLesson) => {href: string, textContent: string}}
 */
function wayOnFrom(lesson) {
  // A site with its own puzzles does not have nonokit's pictures.
  if (hasOwnPuzzles) return { href: "play.html#daily", textContent: "Play today’s puzzle" };
  if ("shelf" in lesson) {
    return { href: `play.html#${lesson.shelf}`, textContent: `Play with ${lesson.shelf}` };
  }
  const { number, puzzle } = lesson.suggested;
  return {
    href: linkTo("play.html", bare(puzzle)),
    textContent: `Play No. ${number}, a ${sizeText(puzzle)} puzzle`,
  };
}

export class LessonScreen {
  /** Aborting this ends the position that shows. */
  #position = new AbortController();
  /** @type {Map<number, Promise<Exercise>>} */
  #coming = new Map();

  /**
   * @param {Entry} entry
   * @param {FirstLesson | TechniqueLesson} lesson
   * @param {AbortSignal} signal Ends the lesson.
   */
  constructor(entry, lesson, signal) {
    this.entry = entry;
    this.onwards = wayOnFrom(lesson);
    signal.addEventListener("abort", () => this.#position.abort());
    byId("title").textContent = entry.title;
    byId("lesson").classList.toggle("first", "drills" in lesson);
    // Whoever has learnt a variant's rule came to play it, and not for the next lesson.
    byId("suggested").classList.toggle("primary", "shelf" in lesson);
    byId("next-lesson").classList.toggle("primary", !("shelf" in lesson));
    noteVisit(entry.anchor);
    if ("drills" in lesson) this.#step(lesson, isDone(entry) ? 0 : progressIn(entry.anchor).found);
    else this.#begin(lesson);
  }

  #nextPosition() {
    this.#position.abort();
    this.#position = new AbortController();
    return this.#position.signal;
  }

  #showPips(found = progressIn(this.entry.anchor).found) {
    showPips(byId("pips"), found, this.entry.needed);
  }

  /** @type {(lesson: FirstLesson, number: number) => void} */
  #step(lesson, number) {
    const signal = this.#nextPosition();
    const solved = () => {
      noteSolved(this.entry.anchor, number, true);
      this.#showPips(number + 1);
    };
    const drill = lesson.drills[number];
    show("exercise");
    this.#showPips(number);
    if (drill)
      return runDrill(drill, { solved, next: () => this.#step(lesson, number + 1), signal });
    const next = () => this.#end("You know the rules", "Do it again", () => this.#step(lesson, 0));
    runPicture(lesson.picture, { solved, next, signal });
  }

  /** @param {TechniqueLesson} lesson */
  #begin(lesson) {
    byId("description").textContent = lesson.description;
    byId("drawn-example").replaceChildren(...lesson.example.map(figureOf));
    byId("reference", HTMLAnchorElement).href = `techniques.html#${this.entry.anchor}`;
    byId("reference").hidden = "shelf" in lesson;
    byId("cross").ariaPressed = "false";
    const showExample = () => {
      show("example");
      focusQuietly(byId("title"));
    };
    byId("see-example").onclick = () => {
      showExample();
      setButton("practise", "Back to the position", () => {
        show("exercise");
        dispatchEvent(new Event("resize"));
        byId("see-example").focus();
      });
    };
    setButton("practise", "Try it yourself", () => this.#practise(lesson));
    this.#showPips();
    showExample();
    warmUp();
    this.#exercise(lesson, progressIn(this.entry.anchor).next);
  }

  /** @type {(lesson: TechniqueLesson, number: number) => Promise<Exercise>} */
  #exercise({ topic, stock }, number) {
    if (number < stock.length) return Promise.resolve(stock[number]);
    let coming = this.#coming.get(number);
    if (!coming) {
      coming = call("practice", { topic, number });
      // The failure is told when the position is wanted, and the next call tries again.
      coming.catch(() => this.#coming.delete(number));
      this.#coming.set(number, coming);
    }
    return coming;
  }

  /** @param {TechniqueLesson} lesson */
  async #practise(lesson) {
    const { entry } = this;
    const signal = this.#nextPosition();
    const number = progressIn(entry.anchor).next;
    const wasDone = isDone(entry);
    const again = () => this.#practise(lesson);
    notice("position");
    byId("finding").hidden = false;
    try {
      const exercise = await this.#exercise(lesson, number);
      if (signal.aborted) return;
      const solved = (/** @type {boolean} */ counts) => {
        noteSolved(entry.anchor, number, counts);
        this.#showPips();
      };
      const next = () => {
        if (wasDone || !isDone(entry)) again();
        else this.#end(`${entry.title}: done`, "Practise more", again);
      };
      show("exercise");
      new Practice(lesson.topic, exercise, { solved, next, signal });
      this.#exercise(lesson, number + 1);
    } catch (error) {
      if (!signal.aborted) notice("position", messageOf(error), button("Try again", again));
    } finally {
      if (!signal.aborted) byId("finding").hidden = true;
    }
  }

  /** @type {(heading: string, againLabel: string, again: () => void) => void} */
  #end(heading, againLabel, again) {
    const following = lessonAfter(this.entry);
    this.#position.abort();
    byId("ending-heading").textContent = heading;
    byId("ending-words").textContent = `${tallyText()}.`;
    Object.assign(byId("next-lesson"), {
      href: following ? `#${following.anchor}` : "play.html",
      textContent: following ? `Next: ${following.title}` : "Pick any puzzle",
    });
    Object.assign(byId("suggested"), this.onwards);
    setButton("again", againLabel, again);
    show("ending");
    byId("ending-heading").focus();
  }
}
