// The dialog in which the palette is changed.

import { button, byId, make, plural } from "../../dom.js";
import { BLANK, FILLED, marksOf } from "../../puzzle.js";
import { BLACK, painted } from "../drawing.js";

/** @import {Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */
/** @import {Toolbox} from "../toolbox.js" */

/** These are easy to tell apart on paper. Their letters are those that typed clues use. */
const OFFERED = {
  r: "#d93636",
  b: "#2b6fd6",
  y: "#f2c522",
  g: "#3a9d47",
  n: "#8a5528",
  o: "#f28c1e",
  p: "#8c3caa",
  c: "#7fd4ee",
  m: "#f79ac4",
  s: "#969696",
  [FILLED]: BLACK,
};
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WHITE = "#ffffff";

/**
 * Repaints the cells of one colour in another, and takes the first out of the palette.
 * @type {(drawing: Drawing, from: string, to: string) => Drawing}
 */
function merged(drawing, from, to) {
  const marks = marksOf(drawing.grid);
  const places = [...marks.keys()].filter((place) => marks[place] === from);
  if (drawing.locked.some((place) => marks[place] === from)) {
    throw new Error("Some cells of that colour are locked.");
  }
  const palette = Object.fromEntries(Object.entries(drawing.palette).filter(([l]) => l !== from));
  return {
    ...painted(
      drawing,
      places.map((place) => [place, to]),
    ),
    palette,
  };
}

/** @type {(drawing: Drawing, letter: string, color: string) => Drawing} */
function recolored(drawing, letter, color) {
  if (color === WHITE) throw new Error("A player could not tell white from a blank cell.");
  const twin = Object.keys(drawing.palette).find((other) => drawing.palette[other] === color);
  if (twin && twin !== letter) return merged(drawing, letter, twin);
  return { ...drawing, palette: { ...drawing.palette, [letter]: color } };
}

/** @type {(palette: Record<string, string>) => [string, string] | undefined} */
function spareColor(palette) {
  const used = Object.values(palette);
  const [name, color] = Object.entries(OFFERED).find(([, each]) => !used.includes(each)) ?? [
    "a",
    `#${(0x100000 + ((used.length * 0x3779b1) % 0xd00000)).toString(16)}`,
  ];
  const letter = [name, ...LETTERS].find((each) => !Object.hasOwn(palette, each));
  return letter && used.length < LETTERS.length ? [letter, color] : undefined;
}

/** @type {(workspace: Workspace, toolbox: Toolbox) => void} */
export function setUpPaletteDialog(workspace, toolbox) {
  /** @param {(drawing: Drawing) => Drawing} change */
  function attempt(change) {
    try {
      workspace.edit(change);
      list();
    } catch (error) {
      list();
      byId("color-fault").textContent = /** @type {Error} */ (error).message;
    }
  }

  function list() {
    const { palette, grid } = workspace.drawing;
    const counts = Map.groupBy(marksOf(grid), (mark) => mark);
    const focused = document.activeElement?.ariaLabel;
    const all = Object.entries(palette);
    byId("color-list").replaceChildren();
    for (const [i, [letter, value]] of all.entries()) {
      const well = Object.assign(document.createElement("input"), { type: "color", value });
      well.ariaLabel = `Change colour ${i + 1}`;
      well.onchange = () => attempt((drawing) => recolored(drawing, letter, well.value));
      const remove = button("Remove", () => attempt((old) => merged(old, letter, BLANK)), "quiet");
      remove.ariaLabel = `Remove colour ${i + 1}`;
      remove.disabled = all.length < 2;
      const count = plural(counts.get(letter)?.length ?? 0, "cell");
      const name = make("span", {}, `Colour ${i + 1}`, make("small", {}, count));
      byId("color-list").append(make("li", {}, well, name, remove));
      if (well.ariaLabel === focused) well.focus();
    }
    byId("color-fault").textContent = "";
    byId("add-color", HTMLButtonElement).disabled = !spareColor(palette);
  }

  byId("add-color").onclick = () => {
    const spare = spareColor(workspace.drawing.palette);
    if (!spare) return;
    attempt((drawing) => recolored(drawing, ...spare));
    if (Object.hasOwn(workspace.drawing.palette, spare[0])) toolbox.pick(spare[0]);
  };
  byId("colors").onclick = () => {
    list();
    byId("colorer", HTMLDialogElement).showModal();
  };
}
