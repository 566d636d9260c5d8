// The dialog in which the palette is changed.

import { button, byId, make, messageOf, plural } from "../../dom.js";
import { BLANK, marksOf } from "../../puzzle.js";
import { call } from "../../python.js";
import { OFFERED, PAPER, indistinctPairs, likenessOf, withColors } from "../colors.js";
import { LETTERS, painted, puzzleOf } from "../drawing.js";
import { CLASHES, clashIn, hasHalfCells } from "../half-cells.js";

/** @import {Pair} from "../colors.js" */
/** @import {Drawing} from "../drawing.js" */
/** @import {Workspace} from "../workspace.js" */
/** @import {Toolbox} from "../toolbox.js" */

const PAIRS_SHOWN = 3;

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

/**
 * Keeps the colour that has locked cells, or else the commoner.
 * @type {(drawing: Drawing, pair: Pair) => Drawing}
 */
function mergedPair(drawing, pair) {
  const marks = marksOf(drawing.grid);
  const weight = (/** @type {string} */ letter) =>
    drawing.locked.some((place) => marks[place] === letter)
      ? marks.length
      : marks.filter((mark) => mark === letter).length;
  const [kept, dropped] = pair.toSorted((one, other) => weight(other) - weight(one));
  return merged(drawing, dropped, kept);
}

/** @type {(drawing: Drawing, letter: string, color: string) => Drawing} */
function recolored(drawing, letter, color) {
  if (color === PAPER) throw new Error("A player could not tell white from a blank cell.");
  const twin = Object.keys(drawing.palette).find((other) => drawing.palette[other] === color);
  if (twin && twin !== letter) return merged(drawing, letter, twin);
  return withColors(drawing, { [letter]: color });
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
  const alike = make("ul", { id: "alike", className: "list", ariaLabel: "Colours too alike" });
  byId("color-list").before(alike);

  /** @param {(drawing: Drawing) => Drawing} change */
  function attempt(change) {
    try {
      workspace.edit((old) => {
        const changed = change(old);
        const clash = clashIn(changed, old);
        if (clash) throw new Error(clash);
        return changed;
      });
      list();
    } catch (error) {
      list();
      byId("color-fault").textContent = /** @type {Error} */ (error).message;
    }
  }

  async function setApart(/** @type {Pair} */ pair) {
    const { drawing } = workspace;
    try {
      const puzzle = { ...puzzleOf(drawing), goal: drawing.grid };
      /** @type {[string, string][]} */
      const moved = Object.entries(await call("separate", { puzzle }));
      const colors = Object.fromEntries(moved.filter(([letter]) => pair.includes(letter)));
      if (workspace.drawing === drawing) attempt((old) => withColors(old, colors));
    } catch (error) {
      byId("color-fault").textContent = messageOf(error);
    }
  }

  async function listAlike() {
    const { drawing } = workspace;
    const hadFocus = alike.contains(document.activeElement);
    alike.hidden = true;
    if (hadFocus) byId("color-list").querySelector("input")?.focus();
    // The verdict says so if the colours cannot be compared.
    const pairs = await indistinctPairs(drawing).catch(() => []);
    if (workspace.drawing !== drawing) return;
    const rows = pairs.slice(0, PAIRS_SHOWN).map((pair) => {
      const merge = button("Merge", () => attempt((old) => mergedPair(old, pair)));
      merge.hidden = pair.includes(BLANK);
      return make(
        "li",
        {},
        likenessOf(drawing, pair),
        merge,
        button("Set apart", () => setApart(pair)),
      );
    });
    alike.replaceChildren(...rows);
    alike.hidden = !rows.length;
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
    listAlike();
  }

  byId("add-color").onclick = () => {
    const spare = spareColor(workspace.drawing.palette);
    if (hasHalfCells(workspace.drawing)) {
      byId("color-fault").textContent = CLASHES.colorsOnHalves;
      return;
    }
    if (!spare) return;
    attempt((drawing) => recolored(drawing, ...spare));
    if (Object.hasOwn(workspace.drawing.palette, spare[0])) toolbox.pick(spare[0]);
  };
  byId("colors").onclick = () => {
    list();
    byId("colorer", HTMLDialogElement).showModal();
  };
}
