// What the setter's strokes do to the drawing.

import { byId, toast } from "../dom.js";
import { BLANK, marksOf } from "../puzzle.js";
import { boxOf, isSame, painted, tagged, widthOf } from "./drawing.js";
import { Selection } from "./selection.js";
import { boxAround, lineOf, mirrored, placesIn, regionOf } from "./shapes.js";

/** @import {Reach} from "../board/input.js" */
/** @import {Box, Drawing} from "./drawing.js" */
/** @import {Easel} from "./workspace.js" */
/** @import {Surface} from "./drawing-board.js" */
/** @import {Toolbox} from "./toolbox.js" */
/**
 * @typedef {object} Outcome What a stroke would do, if it ended here.
 * @property {(drawing: Drawing) => Drawing} change
 * @property {string} [label]
 * @property {Selection} [selection]
 */
/** @typedef {(towards: number) => Outcome} Stroke */

const LOCKED = "Locked cells stay as they are. The Lock tool frees them again.";

export class Hand {
  /** @type {Selection | undefined} */
  #selection;
  /** @type {{stroke: Stroke, outcome: Outcome, place: number} | undefined} */
  #drawn;
  #metLock = false;

  /**
   * @param {Easel} easel
   * @param {Toolbox} toolbox
   * @param {Surface} surface
   * @param {() => void} beginning
   */
  constructor(easel, toolbox, surface, beginning) {
    this.beginning = beginning;
    this.easel = easel;
    this.toolbox = toolbox;
    this.surface = surface;
    byId("flip-across").onclick = () => this.#rework((old) => old.flipped("across"));
    byId("flip-down").onclick = () => this.#rework((old) => old.flipped("down"));
    byId("duplicate").onclick = () => this.#rework((old) => old.copied(), true);
    byId("erase").onclick = () => this.rubOut();
    byId("deselect").onclick = () => this.select();
  }

  get isDrawing() {
    return Boolean(this.#drawn);
  }

  /** @type {(place: number, blanking: boolean) => boolean} */
  begin(place, blanking) {
    this.easel.catchUp();
    this.beginning();
    this.#metLock = false;
    const stroke = this.#strokeFrom(place, blanking);
    this.#drawn = stroke && { stroke, outcome: stroke(place), place };
    if (this.#drawn) this.#sketch(this.#drawn.outcome);
    return Boolean(stroke);
  }

  /** @type {(towards: number) => Reach} */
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
    if (!outcome) return this.easel.changed();
    this.#selection = outcome.selection;
    this.easel.edit(outcome.change);
    if (this.#metLock) toast(LOCKED);
  }

  /** @param {number} [place] It gives way to the selection. */
  rubOut(place) {
    const under = this.#selection?.under;
    this.select();
    if (under) this.easel.edit(() => under);
    else if (place !== undefined) this.easel.edit((old) => painted(old, [[place, BLANK]]));
  }

  point(/** @type {number} */ place) {
    this.surface.describe(place);
  }

  /** @param {Selection} [selection] */
  select(selection) {
    this.#selection = selection;
    this.surface.showSelection(selection?.box);
    byId("selected").hidden = !selection;
  }

  selectAll() {
    this.toolbox.take("select");
    this.select(Selection.of(boxOf(this.easel.drawing), this.easel.drawing));
  }

  /** @type {(across: number, down: number) => boolean} Whether there is a selection to move. */
  nudge(across, down) {
    this.#rework((old) => old.moved(across, down));
    return Boolean(this.#selection);
  }

  /** After any change. A selection holds only for the drawing that it made, as does a stroke. */
  refresh() {
    this.#drawn = undefined;
    const holds = this.#selection && isSame(this.#selection.drawing, this.easel.drawing);
    this.select(holds && this.toolbox.tool === "select" ? this.#selection : undefined);
  }

  /** @type {(change: (old: Selection) => Selection, sparing?: boolean) => void} */
  #rework(change, sparing = false) {
    this.easel.catchUp();
    if (!this.#selection || (!sparing && this.#isPinned())) return;
    const { drawing } = (this.#selection = change(this.#selection));
    this.easel.edit(() => drawing);
  }

  #isPinned() {
    if (this.#selection?.isLocked) toast("The selection has locked cells, so it stays as it is.");
    return this.#selection?.isLocked;
  }

  /** @param {Outcome} outcome */
  #sketch({ change, selection }) {
    this.surface.sketch(change(this.easel.drawing));
    this.surface.showSelection(selection?.box);
  }

  /** @type {(start: number, blanking: boolean) => Stroke | undefined} */
  #strokeFrom(start, blanking) {
    const { drawing } = this.easel;
    const { tool, mirror } = this.toolbox;
    const [width, mark] = [widthOf(drawing), blanking ? BLANK : this.toolbox.mark];
    const [marks, locked] = [marksOf(drawing.grid), new Set(drawing.locked)];
    /** @type {(places: number[], sign: string) => Outcome["change"]} */
    const painting = (places, sign) => {
      this.#metLock = places.some((place) => locked.has(place) && marks[place] !== sign);
      return (old) =>
        painted(
          old,
          places.map((place) => [place, sign]),
        );
    };
    const both = (/** @type {number[]} */ places) => mirrored(places, drawing, mirror);
    const boxTo = (/** @type {number} */ towards) => {
      const box = boxAround([start, towards], width);
      const label = towards === start ? "" : `${box.right - box.left}×${box.bottom - box.top}`;
      return { box, label, places: both(placesIn(box, drawing)) };
    };

    if (tool === "pencil") {
      const trail = new Set([start]);
      let last = start;
      return (towards) => {
        for (const place of lineOf(last, towards, width)) trail.add(place);
        last = towards;
        const rubs = trail.size === 1 && marks[start] === mark;
        return { change: painting(both([...trail]), rubs ? BLANK : mark) };
      };
    }
    if (tool === "line")
      return (towards) => {
        const places = lineOf(start, towards, width);
        return {
          change: painting(both(places), mark),
          label: towards === start ? "" : String(places.length),
        };
      };
    if (tool === "fill")
      return (towards) => ({
        change: painting(
          both([towards]).flatMap((place) => regionOf(place, drawing)),
          mark,
        ),
      });
    if (tool === "select") return this.#selecting(start, boxTo);
    return (towards) => {
      const { places, label } = boxTo(towards);
      if (tool === "rectangle") return { change: painting(places, mark), label };
      const list = tool === "lock" ? "locked" : "given";
      const on = !blanking && !drawing[list].includes(start);
      return { change: (old) => tagged(old, list, places, on), label };
    };
  }

  /** @type {(start: number, boxTo: (towards: number) => {box: Box, label: string}) => Stroke | undefined} */
  #selecting(start, boxTo) {
    const [{ drawing }, held] = [this.easel, this.#selection];
    if (!held || !placesIn(held.box, drawing).includes(start))
      return (towards) => {
        const { box, label } = boxTo(towards);
        const dismisses = held && towards === start;
        return {
          change: (old) => old,
          label,
          selection: dismisses ? undefined : Selection.of(box, drawing),
        };
      };
    if (this.#isPinned()) return;
    const width = widthOf(drawing);
    return (towards) => {
      const down = Math.floor(towards / width) - Math.floor(start / width);
      const selection = held.moved((towards % width) - (start % width), down);
      return { change: () => selection.drawing, selection };
    };
  }
}
