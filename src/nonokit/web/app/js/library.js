// The puzzles that come with nonokit. The builder writes them to library.json.

import { identityOf } from "./links.js";

/** @import {Puzzle} from "./puzzle.js" */
/** @typedef {{grade: string, minutes: number, puzzle: Puzzle}} Picture */

/** @returns {Promise<Picture[]>} */
export async function loadLibrary() {
  const response = await fetch(new URL("library.json", import.meta.url)).catch(() => null);
  const library = response?.ok && (await response.json().catch(() => null));
  if (!Array.isArray(library)) throw new Error("The library could not be loaded");
  return library;
}

/** @type {(library: Picture[]) => Map<string, Picture>} */
export const picturesByIdentity = (library) =>
  new Map(library.map((picture) => [identityOf(picture.puzzle), picture]));
