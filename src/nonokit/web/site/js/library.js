// The puzzles that come with nonokit. The builder writes them to library.json.

/** @import {Puzzle} from "./puzzle.js" */
/** @typedef {{grade: string, puzzle: Puzzle}} Picture */

/** @returns {Promise<Picture[]>} */
export async function loadLibrary() {
  const response = await fetch("library.json").catch(() => null);
  if (!response?.ok) throw new Error("The library could not be loaded");
  return response.json();
}
