// The drawing that is being worked on, and what can be undone. It draws nothing.
//
// Each edit is made on the draft as it is saved at that moment, so that tabs add to each other.
// Work that could not be saved is the exception: it becomes a draft of its own.

import {
  USUAL_AIM,
  discardDraft,
  isSaved,
  loadDraft,
  loadSteps,
  saveDraft,
  saveSteps,
  saveUnderlay,
  splitOff,
  stampOf,
  unsavedIds,
} from "./saved-drawings.js";
import { warnAfterEdit } from "../keeping/storage-warning.js";
import { newId } from "../storage.js";
import { blankGrid, drawingOf, isSame, sizeOf, widthOf } from "./drawing.js";
import { clashIn } from "./half-cells.js";
import { saveAgain } from "./storage/unsaved.js";

/** @import {Draft, Steps} from "./saved-drawings.js" */
/** @import {Credits, Drawing} from "./drawing.js" */

const STEPS_KEPT = 1000;

export class Workspace {
  id = "";
  drawing = drawingOf(blankGrid(20, 20));
  /** @type {Credits} */
  credits = {};
  aim = USUAL_AIM;
  /** @type {Steps} */
  steps = { past: [], future: [] };
  /**
   * This is what storage held when this tab last read or wrote.
   * @type {string | null}
   */
  #seen = null;

  /**
   * @param {() => void} changed
   * @param {() => void} parted Is called when unsaved work has become a draft of its own.
   * @param {(reason: string) => void} refused Is called when an edit would leave no puzzle.
   */
  constructor(changed, parted, refused) {
    this.refused = refused;
    this.changed = changed;
    this.parted = parted;
  }

  /** Goes on with a draft, and says whether there is one. */
  open(/** @type {string} */ id) {
    const draft = loadDraft(id);
    if (!draft) return false;
    if (id !== this.id) this.#leave();
    this.id = id;
    this.steps = loadSteps(id);
    this.#adopt(draft);
    return true;
  }

  /** @type {(drawing: Drawing, more?: {credits?: Credits, aim?: string, jpeg?: string}) => void} */
  start(drawing, { credits = {}, aim = USUAL_AIM, jpeg } = {}) {
    const id = newId();
    saveDraft(id, { drawing, credits, aim });
    saveUnderlay(id, jpeg);
    this.open(id);
  }

  /** Takes in what another tab has saved, as a step that can be undone. */
  catchUp() {
    for (const id of unsavedIds()) this.#keepApart(id);
    const draft = this.#seen !== stampOf(this.id) && loadDraft(this.id);
    if (!draft) return;
    if (isSame(draft.drawing, this.drawing)) draft.drawing = this.drawing;
    else this.#remember();
    this.#adopt(draft);
  }

  /** Tries again to save the drafts that storage refused. */
  saveAgain() {
    this.catchUp();
    saveAgain();
    this.#seen = stampOf(this.id);
    this.changed();
  }

  /**
   * Changes the drawing, as one step that can be undone.
   * @type {(change: (drawing: Drawing) => Drawing) => void}
   */
  edit(change) {
    const size = sizeOf(this.drawing);
    this.catchUp();
    // If another tab has resized the drawing, the change would land on the wrong cells.
    const changed = sizeOf(this.drawing) === size ? change(this.drawing) : this.drawing;
    const clash = clashIn(changed, this.drawing);
    if (clash || isSame(changed, this.drawing)) {
      this.changed();
      if (clash) this.refused(clash);
      return;
    }
    this.#remember();
    this.drawing = changed;
    this.#save();
    if (isSaved(this.id)) warnAfterEdit(this.steps.past.length);
  }

  /** Changes the credits or the aim. They are no part of the picture, so Undo leaves them alone. */
  note(/** @type {{credits?: Credits, aim?: string}} */ { credits, aim }) {
    this.catchUp();
    this.credits = { ...this.credits, ...credits };
    this.aim = aim ?? this.aim;
    this.#save();
  }

  undo() {
    this.#stepInto("past");
  }

  redo() {
    this.#stepInto("future");
  }

  #stepInto(/** @type {keyof Steps} */ to) {
    this.catchUp();
    const drawing = this.steps[to].pop();
    if (!drawing) return;
    this.steps[to === "past" ? "future" : "past"].push(this.drawing);
    this.drawing = drawing;
    this.#save();
  }

  /** @param {string} id */
  #keepApart(id) {
    const own = splitOff(id);
    if (!own) return;
    if (id === this.id) {
      this.id = own;
      this.#seen = stampOf(own);
    }
    this.changed();
    this.parted();
  }

  #remember() {
    this.steps = { past: [...this.steps.past.slice(1 - STEPS_KEPT), this.drawing], future: [] };
  }

  /** @param {Draft} draft */
  #adopt({ drawing, credits, aim }) {
    Object.assign(this, { drawing, credits, aim });
    this.#seen = stampOf(this.id);
    this.changed();
  }

  #save() {
    saveDraft(this.id, this);
    saveSteps(this.id, this.steps);
    this.#seen = stampOf(this.id);
    this.changed();
  }

  /** A grid that nobody has touched would only clutter the list. */
  #leave() {
    const { drawing, credits, steps } = this;
    const isFresh = isSame(drawing, drawingOf(blankGrid(widthOf(drawing), drawing.grid.length)));
    const traces = [...steps.past, ...steps.future, ...Object.values(credits)];
    if (isFresh && !traces.some(Boolean) && this.#seen === stampOf(this.id)) discardDraft(this.id);
  }
}
