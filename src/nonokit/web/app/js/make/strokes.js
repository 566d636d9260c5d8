// What the setter's strokes do to the drawing.

import { byId, toast } from "../dom.js";
import { BLANK, isPaint, marksOf } from "../puzzle.js";
import { blotsToggled } from "./blots.js";
import { boxOf, isSame, painted, tagged, widthOf } from "./drawing.js";
import { CLASHES, clashIn, hasHalfCells } from "./half-cells.js";
import { Selection } from "./selection.js";
import { boxAround, lineOf, mirroredChanges, placesIn, regionOf } from "./shapes.js";

/** @import {StrokeEnd} from "../board/input.js" */
/** @import {Axis} from "../puzzle.js" */
/** @import {Box, Drawing} from "./drawing.js" */
/** @import {Workspace} from "./workspace.js" */
/** @import {DrawingBoard} from "./drawing-board.js" */
/** @import {Toolbox} from "./toolbox.js" */
/**
 * @typedef {object} Outcome What a stroke would do, if it ended here.
 * @property {(drawing: Drawing) => Drawing} change
 * @property {string} [label]
 * @property {Selection} [selection]
 * @property {string} [refusal] Why it would do nothing.
 */
/** @typedef {(towards: number) => Outcome} Stroke */

const LOCKED = "Locked cells stay as they are. The Lock tool frees them again.";
const HOLDS_LOCKED = "The selection has locked cells, so it stays as it is.";
const NO_BLOCK = "Only the number of a painted block can be blotted.";
const COVERS_LOCKED = "That would cover locked cells, so the selection stays as it is.";

export class Strokes {
  /** @type {Selection | undefined} */
  #selection;
  /** @type {{stroke: Stroke, outcome: Outcome, place: number} | undefined} */
  #drawn;
  #touchedLock = false;
  /** Is called when there is another selection, or none. */
  selected = () => {};

  /**
   * @param {Workspace} workspace
   * @param {Toolbox} toolbox
   * @param {DrawingBoard} drawingBoard
   * @param {() => void} beginning
   */
  constructor(workspace, toolbox, drawingBoard, beginning) {
    this.beginning = beginning;
    this.workspace = workspace;
    this.toolbox = toolbox;
    this.drawingBoard = drawingBoard;
    byId("flip-across").onclick = () => this.#changeSelection((old) => old.flipped("across"));
    byId("flip-down").onclick = () => this.#changeSelection((old) => old.flipped("down"));
    byId("erase").onclick = () => this.rubOut();
    byId("deselect").onclick = () => this.select();
  }

  get selection() {
    return this.#selection;
  }

  get isDrawing() {
    return Boolean(this.#drawn);
  }

  /** @type {(place: number, isBlanking: boolean) => boolean} */
  begin(place, isBlanking) {
    this.workspace.catchUp();
    this.beginning();
    this.#touchedLock = false;
    const stroke = this.#strokeFrom(place, isBlanking);
    this.#drawn = stroke && { stroke, outcome: stroke(place), place };
    if (this.#drawn) this.#sketch(this.#drawn.outcome);
    return Boolean(stroke);
  }

  /** @type {(towards: number) => StrokeEnd} */
  extend(towards) {
    const drawn = this.#drawn;
    if (drawn && towards !== drawn.place) {
      Object.assign(drawn, { outcome: drawn.stroke(towards), place: towards });
      this.#sketch(drawn.outcome);
    }
    return { place: towards, label: drawn?.outcome.label ?? "" };
  }

  end(/** @type {boolean} */ keep) {
    const outcome = keep ? this.#drawn?.outcome : undefined;
    this.#drawn = undefined;
    if (!outcome) return this.workspace.changed();
    if (outcome.refusal) {
      this.workspace.changed();
      return toast(outcome.refusal);
    }
    this.#selection = outcome.selection;
    this.workspace.edit(outcome.change);
    if (this.#touchedLock) toast(LOCKED);
  }

  /** @param {number} [place] The cell to rub out, unless there is a selection. */
  rubOut(place) {
    this.workspace.catchUp();
    const selection = this.#selection;
    this.select();
    if (selection) {
      this.workspace.edit(() => selection.under);
      if (selection.holdsLocked) toast(LOCKED);
    } else if (place !== undefined) {
      this.workspace.edit((old) => painted(old, [[place, BLANK]]));
      if (this.workspace.drawing.locked.includes(place)) toast(LOCKED);
    }
  }

  /**
   * Blots the number of the block through a cell, or shows it again.
   * @type {(axis: Axis, place?: number) => void}
   */
  toggleBlot(axis, place) {
    if (this.isDrawing) return;
    this.beginning();
    const { drawing } = this.workspace;
    if (hasHalfCells(drawing)) toast(CLASHES.blotsOnHalves);
    else if (place === undefined || !isPaint(marksOf(drawing.grid)[place])) toast(NO_BLOCK);
    else this.workspace.edit((old) => ({ ...old, blots: blotsToggled(old, axis, place) }));
  }

  point(/** @type {number} */ place) {
    this.drawingBoard.describe(place);
  }

  /** @param {Selection} [selection] */
  select(selection) {
    this.#selection = selection;
    this.drawingBoard.showSelection(selection?.box);
    byId("selected").hidden = !selection;
    this.selected();
  }

  /** Makes a selection's drawing the real one, as one step, and leaves it floating. */
  lay(/** @type {Selection} */ selection) {
    this.#selection = selection;
    this.workspace.edit(() => selection.drawing);
  }

  selectAll() {
    this.toolbox.take("select");
    this.select(Selection.of(boxOf(this.workspace.drawing), this.workspace.drawing));
  }

  /**
   * Moves the selection, and returns whether there is one.
   * @type {(across: number, down: number) => boolean}
   */
  nudge(across, down) {
    this.#changeSelection((old) => old.moved(across, down));
    return Boolean(this.#selection);
  }

  /** Call this after any change. It ends a stroke, and a selection whose drawing has changed. */
  refresh() {
    this.#drawn = undefined;
    const holds = this.#selection && isSame(this.#selection.drawing, this.workspace.drawing);
    this.select(holds && this.toolbox.tool === "select" ? this.#selection : undefined);
  }

  /** @type {(change: (old: Selection) => Selection) => void} */
  #changeSelection(change) {
    this.workspace.catchUp();
    if (!this.#selection) return;
    const changed = change(this.#selection);
    if (this.#selection.holdsLocked) toast(HOLDS_LOCKED);
    else if (changed.coversLocked) toast(COVERS_LOCKED);
    else this.lay(changed);
  }

  /** @param {Outcome} outcome */
  #sketch({ change, selection, refusal }) {
    const { drawing } = this.workspace;
    const changed = change(drawing);
    this.drawingBoard.sketch(clashIn(changed) ? drawing : changed);
    this.drawingBoard.showSelection(selection?.box, Boolean(refusal));
  }

  /** @type {(start: number, isBlanking: boolean) => Stroke | undefined} */
  #strokeFrom(start, isBlanking) {
    const { drawing } = this.workspace;
    const { tool, mirror } = this.toolbox;
    const width = widthOf(drawing);
    const mark = isBlanking ? BLANK : this.toolbox.mark;
    const marks = marksOf(drawing.grid);
    const locked = new Set(drawing.locked);
    /** @type {(changes: [number, string][]) => Outcome["change"]} */
    const painting = (changes) => {
      this.#touchedLock = changes.some(
        ([place, sign]) => locked.has(place) && marks[place] !== sign,
      );
      return (old) => painted(old, changes);
    };
    const both = (/** @type {number[]} */ places, sign = mark) =>
      mirroredChanges(places, sign, drawing, mirror);
    const boxTo = (/** @type {number} */ towards) => {
      const box = boxAround([start, towards], width);
      const label = towards === start ? "" : `${box.right - box.left}×${box.bottom - box.top}`;
      return { box, label, changes: both(placesIn(box, drawing)) };
    };

    if (tool === "pencil") {
      const trail = new Set([start]);
      let last = start;
      return (towards) => {
        for (const place of lineOf(last, towards, width)) trail.add(place);
        last = towards;
        const rubs = trail.size === 1 && marks[start] === mark;
        return { change: painting(both([...trail], rubs ? BLANK : mark)) };
      };
    }
    if (tool === "line") {
      return (towards) => {
        const places = lineOf(start, towards, width);
        return {
          change: painting(both(places)),
          label: towards === start ? "" : String(places.length),
        };
      };
    }
    if (tool === "fill") {
      return (towards) => ({
        change: painting(
          both([towards]).flatMap(([from, sign]) =>
            regionOf(from, drawing).map((place) => /** @type {[number, string]} */ ([place, sign])),
          ),
        ),
      });
    }
    if (tool === "select") return this.#selecting(start, boxTo);
    return (towards) => {
      const { changes, label } = boxTo(towards);
      if (tool === "rectangle") return { change: painting(changes), label };
      const places = changes.map(([place]) => place);
      const list = tool === "lock" ? "locked" : "given";
      const on = !isBlanking && !drawing[list].includes(start);
      return { change: (old) => tagged(old, list, places, on), label };
    };
  }

  /** @type {(start: number, boxTo: (towards: number) => {box: Box, label: string}) => Stroke | undefined} */
  #selecting(start, boxTo) {
    const { drawing } = this.workspace;
    const held = this.#selection;
    if (!held || !placesIn(held.box, drawing).includes(start)) {
      return (towards) => {
        const { box, label } = boxTo(towards);
        const dismisses = held && towards === start;
        return {
          change: (old) => old,
          label,
          selection: dismisses ? undefined : Selection.of(box, drawing),
        };
      };
    }
    if (held.holdsLocked) {
      toast(HOLDS_LOCKED);
      return undefined;
    }
    const width = widthOf(drawing);
    return (towards) => {
      const down = Math.floor(towards / width) - Math.floor(start / width);
      const selection = held.moved((towards % width) - (start % width), down);
      if (selection.coversLocked)
        return { change: (old) => old, selection, refusal: COVERS_LOCKED };
      return { change: () => selection.drawing, selection };
    };
  }
}
