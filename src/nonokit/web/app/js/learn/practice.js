// A practice position: the player marks cells, and Check has Python answer the try.

import { byId, messageOf } from "../dom.js";
import { BLANK, UNKNOWN, gridOf, placesOf } from "../puzzle.js";
import { call, isReady } from "../python.js";
import { Attempt } from "./attempt.js";
import { ExerciseScreen, setButton } from "./exercise-screen.js";

/** @import {Line, Puzzle} from "../puzzle.js" */
/** @import {Scene} from "../replay/player.js" */
/** @import {Answer, ReadyAnswer} from "./exercise-screen.js" */
/**
 * @typedef {object} Exercise
 * @property {Puzzle} puzzle Its givens are the position.
 * @property {string} task
 * @property {Line[]} lines The lines that the task names.
 * @property {Scene[]} scenes These show the move, and the last has its cells.
 * @property {Record<string, string>} colors
 * @property {ReadyAnswer[]} answers These are for the exact moves.
 */
/** @typedef {{solved: (counts: boolean) => void, next: () => void, signal: AbortSignal}} Course */

const LOADING = "Checking… The answers are still loading, but Show me works meanwhile.";
const NOT_COUNTED = "You were shown these cells, so try the next one by yourself.";

export class Practice {
  #wasShown = false;
  /** Aborting this drops the answer that is on its way. */
  #asking = new AbortController();

  /**
   * @param {string} topic
   * @param {Exercise} exercise
   * @param {Course} course
   */
  constructor(topic, exercise, course) {
    this.topic = topic;
    this.exercise = exercise;
    this.course = course;
    this.attempt = new Attempt(exercise.puzzle);
    // Most lessons want the same mark each time, so the choice of Cross lasts.
    const wasCrossing = byId("cross").ariaPressed === "true";
    byId("tools").hidden = false;
    this.screen = new ExerciseScreen(this.attempt, exercise, () => this.#marked(), course.signal);
    const isAllPaint = exercise.scenes.at(-1)?.cells?.every(([, , mark]) => mark !== BLANK);
    if (wasCrossing && !isAllPaint) this.screen.tools.toggle();
    course.signal.addEventListener("abort", () => this.#asking.abort());
    setButton("check", "Check", () => this.#check());
    this.#offerToShow();
  }

  #marked() {
    if (byId("reply").dataset.outcome === "waiting") this.screen.hush();
    this.#asking.abort();
    this.#offerToShow();
  }

  async #check() {
    const { attempt, exercise, screen, topic } = this;
    const { puzzle } = exercise;
    const known = screen.readyAnswer(exercise.answers);
    this.#asking.abort();
    if (known) return this.#answer(known);
    const { signal } = (this.#asking = new AbortController());
    if (!isReady()) screen.tell([{ text: LOADING }], "waiting");
    const marks = gridOf(attempt.marks, puzzle.columns.length);
    try {
      // Python gets no signal, since abandoning a call may start it afresh, and this one is short.
      const answer = await call("judge", { topic, puzzle, marks });
      if (!signal.aborted) this.#answer(answer);
    } catch (error) {
      if (!signal.aborted) screen.tell([{ text: `${messageOf(error)} Show me still works.` }]);
    }
  }

  /** @param {Answer} answer */
  #answer(answer) {
    const { screen, course } = this;
    const [first, ...reasons] = answer.scenes;
    if (answer.outcome !== "found") {
      screen.answer(answer);
      if (reasons.length) setButton("show", "Why?", () => this.#go(reasons, 0));
      else this.#offerToShow();
      return;
    }
    // An answer that comes in the middle of a stroke is about the marks before it.
    this.attempt.cancel();
    this.attempt.isAccepted = true;
    screen.refresh();
    const text = this.#wasShown ? `Right. ${NOT_COUNTED}` : first.text;
    screen.answer({ ...answer, scenes: [{ ...first, text }] });
    course.solved(!this.#wasShown);
    this.#offerToShow();
    setButton("check", "Next", course.next);
  }

  #offerToShow() {
    setButton("show", "Show me", () => {
      const { attempt, exercise } = this;
      // The reason speaks of the position as it was set, so only the move's own marks may stay.
      const cells = exercise.scenes.at(-1)?.cells ?? [];
      const move = new Map(placesOf(exercise.puzzle, cells).map((at, i) => [at, cells[i][2]]));
      attempt.replace(attempt.marks.map((mark, at) => (move.get(at) === mark ? mark : UNKNOWN)));
      this.screen.refresh();
      this.#asking.abort();
      this.#go(exercise.scenes, 0);
    });
  }

  /** @type {(scenes: Scene[], index: number) => void} */
  #go(scenes, index) {
    const isTheMove = scenes === this.exercise.scenes;
    const left = scenes.length - 1 - index;
    this.screen.tell(scenes.slice(0, index + 1));
    if (!left) {
      this.#wasShown ||= isTheMove;
      return this.#offerToShow();
    }
    const label = isTheMove && left === 1 ? "Which cells?" : "Go on";
    setButton("show", label, () => this.#go(scenes, index + 1));
  }
}
