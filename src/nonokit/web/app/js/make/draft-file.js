// A whole draft as a file. It is a puzzle in nonokit's JSON, so the command and the solve page open
// it too, and one more member holds what only the editor needs. docs/storage.md describes it.

import { saveFile } from "../save-file.js";
import { creditsOf, drawingIn, drawingOf, puzzleOf, versionFor } from "./drawing.js";
import { AIMS, creditsIn, loadUnderlay } from "./saved-drawings.js";

/** @import {Credits, Drawing} from "./drawing.js" */
/** @import {Workspace} from "./workspace.js" */
/** @typedef {{drawing: Drawing, credits: Credits, aim: string, jpeg?: string}} WholeDraft */
/** @typedef {Pick<Workspace, "id" | "drawing" | "credits" | "aim">} NamedDraft */

const MEMBER = "nonokit_draft";
const VERSIONS = [1, 2];
/** No draft comes near this size, so a larger file need not be read to find out. */
const MAX_BYTES = 5_000_000;

/**
 * Gives the text of a draft's file, whose name should end in `.json`.
 * @type {(draft: NamedDraft) => string}
 */
export function draftFile({ id, drawing, credits, aim }) {
  const { grid, palette, locked } = drawing;
  const underlay = drawing.underlay && { ...drawing.underlay, jpeg: loadUnderlay(id) };
  const file = {
    ...creditsOf(credits),
    ...puzzleOf(drawing),
    goal: grid,
    [MEMBER]: { version: versionFor(drawing), palette, locked, aim, underlay },
  };
  return `${JSON.stringify(file)}\n`;
}

/** @type {(draft: NamedDraft) => void} */
export const downloadDraft = (draft) => saveFile(draftFile(draft), draft.credits.title, ".json");

/**
 * Gives the text of an input that claims to be a draft's file.
 * @type {(input: string | File) => Promise<string | undefined>}
 */
export async function draftTextOf(input) {
  if (typeof input !== "string" && input.size > MAX_BYTES) return undefined;
  const text = typeof input === "string" ? input : await input.text();
  return text.includes(`"${MEMBER}"`) ? text : undefined;
}

/**
 * Reads a draft's file. It gives null unless all of it can be read, and its parts agree.
 * @type {(text: string) => WholeDraft | null}
 */
export function draftIn(text) {
  try {
    const { [MEMBER]: own, ...puzzle } = JSON.parse(text);
    if (!VERSIONS.includes(own.version) || !AIMS.includes(own.aim)) return null;
    const { jpeg, ...box } = own.underlay ?? {};
    const drawing = drawingIn({
      ...drawingOf(puzzle.goal, puzzle),
      palette: { ...own.palette, ...puzzle.palette },
      locked: own.locked,
      underlay: box,
    });
    if (!drawing || (jpeg !== undefined && typeof jpeg !== "string")) return null;
    const written = [puzzle.rows, puzzle.columns, puzzle.givens, own.locked, !own.underlay];
    const { rows, columns, givens } = puzzleOf(drawing);
    const read = [rows, columns, givens, drawing.locked, !drawing.underlay];
    if (JSON.stringify(read) !== JSON.stringify(written)) return null;
    return { drawing, credits: creditsIn(puzzle), aim: own.aim, jpeg };
  } catch {
    // The text is not JSON, or one of its members is of the wrong kind.
    return null;
  }
}
