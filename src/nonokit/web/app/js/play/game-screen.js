// A game on the play page, where it can also be shared, printed, given up and reviewed.

import { button, byId, notice, setText, warnWhile } from "../dom.js";
import { linkTo } from "../links.js";
import { minutesNote, minutesText } from "../minutes.js";
import { Sequel } from "../new-puzzle/sequel.js";
import { setUpPrintout } from "../printout.js";
import { showLink, showSnippet } from "../share-link.js";
import { UNKNOWN, marksOf } from "../puzzle.js";
import { warmUp } from "../python.js";
import { reviewButton, setUpGivingUp } from "../review/opening.js";
import { Stage } from "./stage.js";
import { endingOf } from "./win.js";

/** @import {Puzzle} from "../puzzle.js" */
/** @import {Facts} from "../shelf/opening.js" */
/** @import {SavedGame} from "./saved-games.js" */

const UNSAVED = "This browser is not keeping your progress. Share gives a link that holds it.";

/** @param {Facts} facts */
function showEstimate({ grade, minutes }) {
  const isKnown = grade && minutes;
  const estimate = isKnown ? `Practised players take ${minutesText(minutes, grade)}.` : "";
  setText(byId("estimate"), estimate);
  setText(byId("estimate-in-full"), isKnown ? `${estimate} ${minutesNote([grade])}` : "");
}

export class GameScreen extends Stage {
  /** @type {Facts | undefined} */
  facts;

  /**
   * @param {Puzzle} puzzle
   * @param {SavedGame} save
   * @param {AbortSignal} signal Ends the game.
   */
  constructor(puzzle, save, signal) {
    super(puzzle, save, signal);
    this.day = save.day;
    setUpGivingUp(this.game, () => this.changed(), signal);
    this.reviewButton = reviewButton(this.game);
    this.sequel = new Sequel(puzzle, signal);
    // The title would give the picture away.
    setUpPrintout(
      () => ({ puzzle: { ...puzzle, title: this.name }, marks: this.game.marks }),
      signal,
    );
    byId("share").onclick = () => this.#openShareDialog();
    signal.addEventListener("abort", () => warnWhile("storage", false));
    this.changed();
    warmUp();
  }

  /** @type {(name: string, credits: Partial<Puzzle>, facts: Facts) => void} */
  describe(name, credits, facts) {
    this.name = name;
    this.credits = credits;
    this.facts = facts;
    if (facts.grade) this.sequel.takeGrade(facts.grade);
    showEstimate(facts);
    this.showOutcome();
  }

  /** Goes on from a link's marks, unless the player's own already have them all. */
  takeMarks(/** @type {string[]} */ grid) {
    const theirs = marksOf(grid);
    const { marks: mine, firmMarks, trial, givens } = this.game;
    if (theirs.every((mark, place) => mark === UNKNOWN || mark === mine[place])) return;
    this.game.replace(theirs);
    this.changed();
    if (mine.every((mark, place) => mark === givens[place] || mark === theirs[place])) return;
    const back = button("Back to mine", () => {
      this.game.replace(firmMarks);
      if (trial) this.game.beginTrial();
      this.game.set(new Map(mine.entries()));
      this.changed();
      notice("marks");
    });
    notice("marks", "These are the link’s marks. You had others, which Undo brings back.", back);
  }

  changed() {
    super.changed();
    if (!this.game.drawing) warnWhile("storage", !this.game.kept, UNSAVED);
  }

  /** @param {boolean} won */
  showWin(won) {
    super.showWin(won);
    byId("give-up").hidden = won;
  }

  ending() {
    return endingOf(this);
  }

  #openShareDialog() {
    const { trial } = this.game;
    // The library may know credits that the link lacks.
    const puzzle = { ...this.credits, ...this.game.puzzle };
    const marked = { ...puzzle, ...this.markedPuzzle };
    showLink("play-link", "copy-play", linkTo("play.html", puzzle, this.day));
    showLink("marks-link", "copy-marks", linkTo("play.html", marked, this.day));
    showSnippet(puzzle);
    byId("without-trial").hidden = !trial;
    byId("sharer", HTMLDialogElement).showModal();
  }
}
