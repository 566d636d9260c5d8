// A puzzle as the fragment of a link, which a browser sends to no server.
// docs/web.md describes version 1. Links that people have shared must work for ever.

import { FILLED, MAX_NUMBER, MAX_SIDE, blockOf, colorOf, isGridOf, lengthOf } from "./puzzle.js";

/** @import {Clue, Puzzle} from "./puzzle.js" */

const VERSION = "1";

/** @param {Puzzle} puzzle */
export function fragmentOf({ rows, columns, palette, givens, title }) {
  const letters = Object.keys(palette ?? {});
  const clueCode = (/** @type {Clue} */ clue) => {
    const blocks = clue?.map((block) =>
      colorOf(block) === FILLED
        ? block
        : `${lengthOf(block)}-${letters.indexOf(colorOf(block)) + 1}`,
    );
    return blocks ? blocks.join(".") || "0" : "x";
  };
  const fields = new URLSearchParams({ v: VERSION });
  fields.set("rows", rows.map(clueCode).join("_"));
  fields.set("columns", columns.map(clueCode).join("_"));
  if (palette) fields.set("palette", letters.map((l) => l + palette[l].slice(1)).join(""));
  if (givens) fields.set("givens", givens.join(""));
  if (title) fields.set("title", title);
  return fields.toString();
}

/** What tells one puzzle from another, whatever it is called. */
export function identityOf(/** @type {Puzzle} */ puzzle) {
  return fragmentOf({ ...puzzle, title: undefined });
}

/**
 * The puzzle in a fragment, or null if it holds none. It throws if the link cannot be read.
 * @param {string} fragment
 * @returns {Puzzle | null}
 */
export function puzzleIn(fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) throw new Error("This link needs a newer version of nonokit");
  const palette = paletteIn(fields.get("palette"));
  const [rows, columns] = ["rows", "columns"].map((name) => {
    const codes = (fields.get(name) ?? "").split("_");
    if (codes.length > MAX_SIDE) throw damaged(`it has more than ${MAX_SIDE} ${name}`);
    return codes.map((code) => clueIn(code, Object.keys(palette ?? { [FILLED]: "" }), name));
  });
  /** @type {Puzzle} */
  const puzzle = { rows, columns };
  if (palette) puzzle.palette = palette;
  const givens = fields.get("givens");
  if (givens !== null) {
    puzzle.givens = givens.match(new RegExp(`.{1,${columns.length}}`, "gsu")) ?? [];
    if (!isGridOf(puzzle, puzzle.givens)) throw damaged("its given cells do not fit the grid");
  }
  const title = fields.get("title");
  return title ? { ...puzzle, title } : puzzle;
}

/** @param {string | null} code */
function paletteIn(code) {
  if (code === null) return null;
  const entries = [...code.matchAll(/([^\d\s.?])([\da-f]{6})/gu)];
  if (!code || entries.map(([whole]) => whole).join("") !== code) {
    throw damaged("its colours cannot be read");
  }
  return Object.fromEntries(entries.map(([, letter, color]) => [letter, `#${color}`]));
}

/** @type {(code: string, letters: string[], name: string) => Clue} */
function clueIn(code, letters, name) {
  if (code === "x") return null;
  if (code === "0") return [];
  return code.split(".").map((block) => {
    const [, length, place] = /^([1-9]\d*)(?:-(\d+))?$/.exec(block) ?? [];
    const color = place ? letters[Number(place) - 1] : FILLED;
    if (!(Number(length) <= MAX_NUMBER) || !letters.includes(color)) {
      throw damaged(`its ${name} cannot be read`);
    }
    return blockOf(Number(length), color);
  });
}

/** @param {string} cause */
function damaged(cause) {
  return new Error(`This link is damaged or cut short: ${cause}`);
}
