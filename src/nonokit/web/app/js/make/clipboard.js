// Copying, cutting and pasting the selection, within a draft or from one to another.

import { CAPS } from "../../engine/caps.js";
import { byId, isDialogOpen, isTextField, toast } from "../dom.js";
import { BLANK, gridOf, isHalfCell, marksOf } from "../puzzle.js";
import { LETTERS, drawingIn, widthOf } from "./drawing.js";
import { CLASHES, hasHalfCells, leavesHalfCells } from "./half-cells.js";
import { Selection } from "./selection.js";
import { boxAround, placesIn } from "./shapes.js";

/** @import {Box, Drawing} from "./drawing.js" */
/** @import {Strokes} from "./strokes.js" */

/** The clipboard holds the cells under this type, and their grid as text for other programs. */
const TYPE = "application/x-nonokit-cells-1";

/**
 * Rewrites a piece in the letters of a drawing's palette, which gains the colours that it lacks.
 * @type {(piece: Drawing, drawing: Drawing) => Drawing | undefined}
 */
function inPaletteOf(piece, drawing) {
  const palette = { ...drawing.palette };
  const marks = marksOf(piece.grid);
  const letters = new Map();
  for (const mark of new Set(marks)) {
    if (mark === BLANK || isHalfCell(mark, piece.palette)) continue;
    const color = piece.palette[mark];
    const taken = Object.keys(palette);
    let letter = [mark, ...taken].find((each) => palette[each] === color);
    if (!letter && taken.length < LETTERS.length) {
      letter = [mark, ...LETTERS].find((each) => !taken.includes(each) && !CAPS.includes(each));
    }
    if (!letter) return undefined;
    palette[letter] = color;
    letters.set(mark, letter);
  }
  const renamed = marks.map((mark) => letters.get(mark) ?? mark);
  return { ...piece, grid: gridOf(renamed, widthOf(piece)), palette };
}

/** @type {(text: string) => Drawing | null} */
function pieceIn(text) {
  try {
    return drawingIn(JSON.parse(text));
  } catch {
    return null;
  }
}

/**
 * Returns a function that brings the Paste button up to date.
 * @type {(strokes: Strokes, open: (input: string | File) => void) => () => void}
 */
export function setUpClipboard(strokes, open) {
  const { workspace, toolbox, drawingBoard } = strokes;
  /**
   * This is what was last copied in this tab. A page may not read the clipboard without asking, so
   * the Paste button takes it from here.
   * @type {Selection | undefined}
   */
  let copied;

  /** A paste goes to a new selection, or else to the cursor if that has left the original. */
  function destination() {
    const { drawing } = workspace;
    const { selection } = strokes;
    if (selection && selection !== copied) return selection.box;
    const { cursor } = drawingBoard;
    if (copied && placesIn(copied.box, drawing).includes(cursor)) return copied.box;
    return boxAround([cursor], widthOf(drawing));
  }

  /** @type {(original: Drawing, corner: {left: number, top: number}) => void} */
  function paste(original, corner) {
    workspace.catchUp();
    const { drawing } = workspace;
    if (hasHalfCells(original) && !leavesHalfCells(drawing.palette)) {
      return toast(CLASHES.halvesOnColors);
    }
    const piece = inPaletteOf(original, drawing);
    if (!piece) return toast("This drawing has no room for more colours, so nothing is pasted.");
    const selection = Selection.pasted(piece, { ...drawing, palette: piece.palette }, corner);
    if (!selection) return toast("Locked cells leave no room for the copy.");
    toolbox.take("select");
    strokes.lay(selection);
    const overhangs = widthOf(piece) > widthOf(drawing) || piece.grid.length > drawing.grid.length;
    if (overhangs)
      toast("The copy is larger than the grid. Drag it to choose the part that stays.");
  }

  /** @param {Event} event */
  const isForBoard = ({ target }) => !isTextField(target) && !strokes.isDrawing && !isDialogOpen();

  document.oncopy = document.oncut = (event) => {
    const { selection } = strokes;
    if (!isForBoard(event)) return;
    if (!selection) {
      if (getSelection()?.isCollapsed) toast("Nothing is selected, so nothing is copied.");
      return;
    }
    event.preventDefault();
    event.clipboardData?.setData(TYPE, JSON.stringify(selection.piece));
    event.clipboardData?.setData("text/plain", `${selection.piece.grid.join("\n")}\n`);
    copied = selection;
    if (event.type === "cut") strokes.rubOut();
    else toast("The selection is copied.");
  };
  document.onpaste = (event) => {
    const { clipboardData, target } = event;
    if (!clipboardData || strokes.isDrawing) return;
    const piece = isForBoard(event) && pieceIn(clipboardData.getData(TYPE));
    if (piece) return paste(piece, destination());
    const input = clipboardData.files[0] ?? (!isTextField(target) && clipboardData.getData("text"));
    if (input) open(input);
  };
  byId("duplicate").onclick = () => {
    copied = strokes.selection;
    if (!copied) return;
    // Only this call lets a button put a type of its own on the clipboard in every browser.
    document.execCommand("copy");
    paste(copied.piece, { left: copied.box.left + 1, top: copied.box.top + 1 });
  };
  byId("paste").onclick = () => copied && paste(copied.piece, destination());
  return () => {
    byId("unselected").hidden = !copied || toolbox.tool !== "select" || Boolean(strokes.selection);
  };
}
