// One game: the marks, the stroke being drawn, and what can be undone. It draws nothing.
//
// Each move is made on the game as it is saved at that moment, so that tabs add to each other.

import {
  BLANK,
  UNKNOWN,
  differing,
  gridOf,
  hasMarks,
  linesFinished,
  marksOf,
  meetsClues,
  signsAt,
  startingMarks,
  writeSigns,
} from "../puzzle.js";
import { attemptFrom, leadingTo } from "./attempt-log.js";
import { Stopwatch } from "./stopwatch.js";
import { StraightStroke } from "./straight-stroke.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Attempt, Kind} from "./attempt-log.js" */
/** @import {SavedGame} from "./saved-games.js" */
/** @typedef {{marks: string[], ticks: string[]}} SavedPoint Its marks are a grid. */
/**
 * @typedef {object} Notes What a game has besides its marks.
 * @property {string[]} ticks The numbers that were ticked by hand, each as `LINE.BLOCK`.
 * @property {SavedPoint | null} trial The point from which the trial began, if there is one.
 * @property {Attempt} attempt
 */
/**
 * @typedef {{places: number[], from: string, to: string, swaps?: Partial<Notes>}} Move
 *   The texts have a mark for each place. Making or undoing it exchanges its `swaps` for the game's.
 */
/** @typedef {Notes & {marks: string[], past: Move[], future: Move[]}} Progress */

export class Game {
  /** @type {Progress} */
  #progress;
  /** @type {StraightStroke | null} */
  #stroke = null;
  /** A win is asked about several times after each move. */
  #judged = { marks: /** @type {string[]} */ ([]), won: false };
  /** This is false if the last move could not be saved. */
  kept = true;
  /**
   * These cells have no mark, but the aids show them as crossed.
   * @type {Set<number>}
   */
  automatic = new Set();
  stopwatch = new Stopwatch();

  /**
   * @param {Puzzle} puzzle
   * @param {SavedGame} save
   */
  constructor(puzzle, save) {
    this.puzzle = puzzle;
    this.save = save;
    this.givens = startingMarks(puzzle);
    this.#progress = { marks: this.givens, past: [], future: [], ...this.#freshNotes() };
    this.catchUp();
  }

  /** These include a trial's marks, and the stroke that is being drawn. */
  get marks() {
    const changes = this.#stroke?.changes;
    const { marks } = this.#progress;
    return changes ? marks.map((mark, place) => changes.get(place) ?? mark) : marks;
  }

  /** These are what the board shows: the marks, and the automatic crosses. */
  get shownMarks() {
    const marks = [...this.marks];
    for (const place of this.automatic) if (marks[place] === UNKNOWN) marks[place] = BLANK;
    return marks;
  }

  /** These leave a trial out. */
  get firmMarks() {
    return this.trial ? marksOf(this.trial.marks) : this.marks;
  }

  get ticks() {
    return this.#progress.ticks;
  }

  get trial() {
    return this.#progress.trial;
  }

  /** These are the moves that have been made since the trial began. */
  get trialMoves() {
    const { past, trial } = this.#progress;
    return trial ? past.slice(past.findLastIndex(({ swaps }) => swaps?.trial === null) + 1) : [];
  }

  get attempt() {
    return this.#progress.attempt;
  }

  /** This is the time played, up to now. */
  get ms() {
    return this.attempt.ms + this.stopwatch.ms;
  }

  get lastPlace() {
    return this.#progress.past.findLast(({ places }) => places.length)?.places.at(-1);
  }

  get canUndo() {
    return this.#progress.past.length > 0;
  }

  get canRedo() {
    return this.#progress.future.length > 0;
  }

  get drawing() {
    return this.#stroke !== null;
  }

  /** Any grid that fits the clues wins. */
  get won() {
    const { marks } = this;
    if (marks !== this.#judged.marks) this.#judged = { marks, won: meetsClues(this.puzzle, marks) };
    return this.#judged.won;
  }

  finishedLines() {
    return linesFinished(this.puzzle, this.shownMarks);
  }

  /** Takes in what another tab has saved, and says whether there was any. */
  catchUp() {
    const saved = this.save.readIfChanged();
    if (!saved) return false;
    const { puzzle, givens } = this;
    const marks = givens.map((given, i) => (given === UNKNOWN ? saved.marks[i] : given));
    const attempt = leadingTo(puzzle, saved.attempt ?? attemptFrom(puzzle, marks), marks);
    this.#progress = { ...saved, marks, attempt };
    // The other tab has counted the same time.
    this.stopwatch.take();
    return true;
  }

  /** Starts a stroke. */
  begin(/** @type {number} */ start, /** @type {string} */ mark) {
    this.#stroke = new StraightStroke(this.#ground(), start, mark);
  }

  /** Stretches the stroke towards a cell, and gives the cells that it covers, from its start. */
  extend(/** @type {number} */ towards) {
    return this.#stroke?.extend(this.#ground(), towards) ?? [];
  }

  finish() {
    const changes = this.#stroke?.changes;
    if (changes) this.set(changes);
  }

  cancel() {
    this.#stroke = null;
  }

  /**
   * Changes some cells, as one move.
   * @type {(changes: Map<number, string>, kind?: Kind) => void}
   */
  set(changes, kind = "move") {
    this.#settle();
    const marks = this.marks.map((mark, place) => changes.get(place) ?? mark);
    this.#make(this.#moveTo(marks), kind);
    if (this.trial && this.won) this.keepTrial();
  }

  /** Puts marks from elsewhere in place of all others, which undo brings back. */
  replace(/** @type {string[]} */ marks) {
    this.discardTrial();
    this.#make(this.#moveTo(marks), "link");
  }

  /** Clears the board and the clock, as one move. It says whether there was anything to clear. */
  restart() {
    this.#settle();
    const isClear = !hasMarks(this.puzzle, this.marks) && !this.ticks.length && !this.trial;
    if (isClear) return false;
    const notes = this.#freshNotes();
    // A player who gave up may have seen the solution, so the next win is no best time either.
    const givingUp = this.attempt.log.find(({ kind }) => kind === "give-up");
    if (givingUp && !this.won) notes.attempt.log.push({ ...givingUp, ms: 0 });
    this.#make(this.#moveTo(this.givens, notes));
    return true;
  }

  /** @param {string} name */
  toggleTick(name) {
    this.#settle();
    const others = this.ticks.filter((tick) => tick !== name);
    const ticks = this.ticks.includes(name) ? others : [...others, name];
    this.#make(this.#moveTo(this.marks, { ticks }));
  }

  beginTrial() {
    this.#settle();
    if (this.trial || this.won) return;
    const trial = { marks: gridOf(this.marks, this.puzzle.columns.length), ticks: this.ticks };
    this.#make(this.#moveTo(this.marks, { trial }));
  }

  /** Makes the trial's marks firm, so that one undo takes them all back. */
  keepTrial() {
    this.#settle();
    const { past, trial } = this.#progress;
    if (!trial) return;
    const { places, from: to, to: from } = this.#moveTo(marksOf(trial.marks));
    past.splice(-this.trialMoves.length - 1);
    if (places.length || String(trial.ticks) !== String(this.ticks)) {
      past.push({ places, from, to, swaps: { ticks: trial.ticks } });
    }
    Object.assign(this.#progress, { trial: null, future: [] });
    this.#log("keep");
    this.#keep();
  }

  /** Goes back to where the trial began, as one move, so that one undo brings the trial back. */
  discardTrial() {
    this.#settle();
    if (!this.trial) return;
    const { marks, ticks } = this.trial;
    this.#make(this.#moveTo(marksOf(marks), { trial: null, ticks }));
  }

  undo() {
    this.#replay("undo");
  }

  redo() {
    this.#replay("redo");
  }

  /** Logs something that changes no mark. */
  note(/** @type {Kind} */ kind) {
    this.#settle();
    this.#log(kind);
    this.#keep();
  }

  /** Saves the time played, unless the player has only looked at the puzzle. */
  keepTime() {
    this.catchUp();
    if (this.attempt.log.length && this.stopwatch.ms) this.#keep();
  }

  #ground() {
    const { givens, automatic } = this;
    return { width: this.puzzle.columns.length, marks: this.#progress.marks, givens, automatic };
  }

  #settle() {
    this.cancel();
    this.catchUp();
  }

  /** @returns {Notes} */
  #freshNotes() {
    return { ticks: [], trial: null, attempt: attemptFrom(this.puzzle, this.givens) };
  }

  /** @type {(marks: string[], swaps?: Partial<Notes>) => Move} */
  #moveTo(marks, swaps) {
    const places = differing(this.marks, marks).filter((place) => this.givens[place] === UNKNOWN);
    return { places, from: signsAt(this.marks, places), to: signsAt(marks, places), swaps };
  }

  /** @type {(move: Move, kind?: Kind) => void} */
  #make(move, kind = "move") {
    if (!move.places.length && !move.swaps) return;
    this.#progress.past.push(move);
    this.#progress.future = [];
    this.#apply(move, move.to, kind);
  }

  /** @param {"undo" | "redo"} kind */
  #replay(kind) {
    this.#settle();
    const { past, future } = this.#progress;
    const [source, target] = kind === "undo" ? [past, future] : [future, past];
    const move = source.pop();
    if (!move) return;
    target.push(move);
    this.#apply(move, kind === "undo" ? move.from : move.to, kind);
  }

  /** @type {(move: Move, signs: string, kind: Kind) => void} */
  #apply(move, signs, kind) {
    this.#addTime();
    const before = this.#progress;
    this.#progress = { ...before, ...move.swaps, marks: [...before.marks] };
    writeSigns(this.#progress.marks, move.places, signs);
    if (move.swaps) {
      const names = /** @type {(keyof Notes)[]} */ (Object.keys(move.swaps));
      move.swaps = Object.fromEntries(names.map((name) => [name, before[name]]));
    }
    // Another attempt has its own log, which already leads to these marks.
    if (this.attempt === before.attempt) {
      if (this.trial && !before.trial) this.#log("try");
      if (before.trial && !this.trial) this.#log("discard", move.places, signs);
      else if (move.places.length) this.#log(kind, move.places, signs);
    }
    this.#keep();
  }

  /** @type {(kind: Kind, places?: number[], to?: string) => void} */
  #log(kind, places = [], to = "") {
    this.#addTime();
    this.attempt.log.push({ ms: this.attempt.ms, kind, places, to });
  }

  #addTime() {
    this.attempt.ms += this.stopwatch.take();
  }

  #keep() {
    this.#addTime();
    this.kept = this.save.keep(this.#progress, this.won);
  }
}
