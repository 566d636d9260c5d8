// The Size panel.

import { button, byId, capitalised, make, toast } from "../../dom.js";
import { isPaint, marksOf } from "../../puzzle.js";
import { MAX_SIDE, boxOf, erased, reframed, sizeOf, widthOf } from "../drawing.js";
import { boxAround, placesIn } from "../shapes.js";

/** @import {Box, Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */

const OUTWARDS = /** @type {const} */ ({ top: -1, bottom: 1, left: -1, right: 1 });

/**
 * Returns a function that brings the panel up to date.
 * @type {(workspace: Workspace) => () => void}
 */
export function setUpSizePanel(workspace) {
  const [width, height] = ["width", "height"].map((id) => byId(id, HTMLInputElement));

  /** @param {(drawing: Drawing) => Box} boxFor */
  const reframe = (boxFor) =>
    workspace.edit((drawing) => {
      const box = boxFor(drawing);
      const sides = [box.right - box.left, box.bottom - box.top];
      const fits = sides.every((side) => side >= 1 && side <= MAX_SIDE);
      const changed = fits ? reframed(drawing, box) : drawing;
      if (!fits) toast(`A side has from 1 to ${MAX_SIDE} cells.`);
      if (changed.locked.length === drawing.locked.length) return changed;
      toast("That would cut off locked cells.");
      return drawing;
    });

  for (const [name, outwards] of Object.entries(OUTWARDS)) {
    const side = /** @type {keyof Box} */ (name);
    const line = side === "top" || side === "bottom" ? "row" : "column";
    const [less, more] = [-1, 1].map((step) => {
      const move = (/** @type {Box} */ box) => ({ ...box, [side]: box[side] + step * outwards });
      const stepper = button(
        step > 0 ? "+" : "−",
        () => reframe((old) => move(boxOf(old))),
        "icon",
      );
      stepper.ariaLabel = `${step > 0 ? "Add" : "Remove"} a ${line} at the ${side}`;
      return stepper;
    });
    byId("sides").append(make("div", {}, make("span", {}, capitalised(side)), less, more));
  }
  byId("resizer").onsubmit = (event) => {
    event.preventDefault();
    reframe(() => ({ left: 0, top: 0, right: width.valueAsNumber, bottom: height.valueAsNumber }));
  };
  byId("trim").onclick = () =>
    reframe((drawing) => {
      const inked = marksOf(drawing.grid).flatMap((mark, place) => (isPaint(mark) ? place : []));
      return inked.length ? boxAround(inked, widthOf(drawing)) : boxOf(drawing);
    });
  byId("wipe").onclick = () => {
    workspace.edit((old) => erased(old, placesIn(boxOf(old), old)));
    toast("The grid is cleared. Undo brings the picture back.");
  };
  let shown = "";
  return () => {
    // A size that is being typed stays, until there is another size to show.
    const { id, drawing } = workspace;
    if (shown === `${id} ${sizeOf(drawing)}`) return;
    shown = `${id} ${sizeOf(drawing)}`;
    width.value = width.defaultValue = String(widthOf(drawing));
    height.value = height.defaultValue = String(drawing.grid.length);
  };
}
