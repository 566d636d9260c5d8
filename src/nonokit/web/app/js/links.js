// A puzzle as the fragment of a link, which a browser sends to no server. docs/storage.md describes
// each version. Links that people have shared must work for ever.
//
// formats/kinds/link.py is the other reader and writer. tests/formats/links.json holds both to one
// result.

import { CAPS, shapeIn } from "../engine/caps.js";
import {
  CREDITS,
  FILLED,
  MAX_NUMBER,
  MAX_SIDE,
  UNKNOWN,
  blockOf,
  colorOf,
  gridOf,
  isGridOf,
  sumOf,
  variantOf,
} from "./puzzle.js";

/** @import {Block, Clue, Puzzle} from "./puzzle.js" */

const GRIDS = /** @type {const} */ ([
  ["givens", "givens"],
  ["saved", "marks"],
]);

const NEWER = "This link needs a newer version of nonokit";
const BLOT = "q";
const CAP_CODES = "abcd";
const CAPPED = /^(?=.*[a-d])[a-d]?([1-9]\d*)?[a-d]?$/;
const AXES = /** @type {const} */ ({ rows: "row", columns: "column" });

/** @type {(text: string, from: string | string[], to: string | string[]) => string} */
const translated = (text, from, to) =>
  Array.from(text, (sign) => to[from.indexOf(sign)] ?? sign).join("");

/** @type {(puzzle: Puzzle, version: string) => URLSearchParams} */
function clueFields(puzzle, version) {
  const { rows, columns, palette } = puzzle;
  if (!columns) throw new Error("A link cannot hold a triddler");
  const letters = Object.keys(palette ?? {});
  const blockCode = (/** @type {Block} */ block) => {
    const color = colorOf(block);
    const code = translated(String([block].flat()[0]), [...CAPS, UNKNOWN], CAP_CODES + BLOT);
    return color === FILLED ? code : `${code}-${letters.indexOf(color) + 1}`;
  };
  const clueCode = (/** @type {Clue} */ clue) =>
    clue ? clue.map(blockCode).join(".") || "0" : "x";
  const variant = variantOf(puzzle);
  const fields = new URLSearchParams(variant ? { v: "3", variant } : { v: version });
  fields.set("rows", rows.map(clueCode).join("_"));
  fields.set("columns", columns.map(clueCode).join("_"));
  if (palette) fields.set("palette", letters.map((l) => l + palette[l].slice(1)).join(""));
  return fields;
}

/**
 * With `veiling`, the title is written in hex digits, so that it cannot be read by eye.
 * The link of a daily game has its day, in a field that other readers pass over.
 * @type {(puzzle: Puzzle, veiling?: boolean, day?: string | null) => string}
 */
export function fragmentOf({ title, ...puzzle }, veiling = false, day = null) {
  const fields = clueFields(puzzle, "2");
  for (const [name, key] of GRIDS) {
    const cells = puzzle[name]?.join("");
    if (!cells) continue;
    const runs = cells.replace(/(.)\1+/gsu, (run, sign) => [...run].length + sign);
    const hasCaps = fields.get("variant") === "triangles";
    fields.set(key, hasCaps ? translated(runs, CAPS, CAP_CODES) : runs);
  }
  if (title && veiling) fields.set("veiled", veiled(title));
  /** @type {Partial<Puzzle>} */
  const credits = veiling ? puzzle : { ...puzzle, title };
  for (const name of CREDITS) if (credits[name]) fields.set(name, credits[name]);
  if (day) fields.set("daily", day);
  return `${fields}&end`;
}

/**
 * A link to play veils the title, which would give the picture away.
 * @type {(page: string, puzzle: Puzzle, day?: string) => string}
 */
export const linkTo = (page, puzzle, day) =>
  new URL(
    `${page}#${fragmentOf(puzzle, ["play.html", "embed.html"].includes(page), day)}`,
    location.href,
  ).href;

const veiled = (/** @type {string} */ text) =>
  Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} code */
function unveiled(code) {
  if (!/^([\da-f]{2})*$/.test(code)) throw damaged("its title cannot be read");
  return new TextDecoder().decode(Uint8Array.from(code.match(/../g) ?? [], (x) => parseInt(x, 16)));
}

/**
 * Gives the key under which a puzzle's games are saved. It is a link without marks or credits, of
 * version 1 unless the puzzle needs version 3.
 */
export function identityOf(/** @type {Puzzle} */ { rows, columns, palette, givens }) {
  const fields = clueFields({ rows, columns, palette }, "1");
  if (fields.has("variant")) return fragmentOf({ rows, columns, palette, givens });
  if (givens) fields.set("givens", givens.join(""));
  return fields.toString();
}

/**
 * Reads the puzzle in a fragment, or gives null if it holds none. A damaged link throws.
 * @param {string} fragment
 * @returns {Puzzle | null}
 */
export function puzzleIn(fragment) {
  const fields = fieldsIn(fragment);
  const version = fields.get("v");
  if (version === null) return null;
  if (!["", "1", "2", "3"].includes(version)) throw new Error(NEWER);
  // A sentence's own punctuation may cling to the end.
  if (!(version === "1" ? fields.has("columns") : /&end\b/.test(fragment))) {
    throw new Error("This link is cut short, so copy the whole of it again");
  }
  const variant = version === "3" ? (fields.get("variant") ?? "") : "";
  if (version === "3" && !["blots", "triangles"].includes(variant)) throw new Error(NEWER);

  const palette = paletteIn(fields.get("palette"));
  if (palette && variant === "triangles") throw damaged("glued triangles cannot be in colour");
  const letters = Object.keys(palette ?? { [FILLED]: "" });
  const [rows, columns] = /** @type {const} */ (["rows", "columns"]).map((name) => {
    const codes = (fields.get(name) ?? "").split("_");
    if (codes.length > MAX_SIDE) throw damaged(`it has more than ${MAX_SIDE} ${name}`);
    return codes.map((code) => clueIn(code, letters, name, variant));
  });
  /** @type {Puzzle} */
  const puzzle = { rows, columns };
  if (variant && !variantOf(puzzle)) throw damaged(`its clues have no ${variant}`);
  if (palette) puzzle.palette = palette;
  const caps = variant === "triangles" ? CAPS : "";
  for (const [name, key] of GRIDS) {
    const code = fields.get(key);
    if (code === null) continue;
    puzzle[name] = gridIn(translated(code, CAP_CODES, caps), key, puzzle);
  }
  const title = unveiled(fields.get("veiled") ?? "");
  if (title) puzzle.title = title;
  for (const name of CREDITS) {
    const text = fields.get(name);
    if (text) puzzle[name] = text;
  }
  return puzzle;
}

/**
 * Gives a warning if a link of version 1 seems to be cut short. That version does not mark its end,
 * but a cut among the columns leaves them with fewer cells than the rows.
 */
export function doubtAbout(/** @type {string} */ fragment, /** @type {Puzzle} */ puzzle) {
  const fields = fieldsIn(fragment);
  if (fields.get("v") !== "1") return "";
  const [across, down] = [puzzle.rows, puzzle.columns].map(sumOf);
  const endsInColumns = [...fields.keys()].at(-1) === "columns";
  const isShort = down < across && !puzzle.columns.includes(null);
  if (!endsInColumns || !isShort) return "";
  return `This link may be cut short: its rows add up to ${across}, but its columns to only ${down}.`;
}

/** Gives the day whose daily puzzle a link claims to be, which may be untrue or no day at all. */
export const dayIn = (/** @type {string} */ fragment) => fieldsIn(fragment).get("daily");

const fieldsIn = (/** @type {string} */ fragment) =>
  new URLSearchParams(fragment.replace(/^#/, ""));

/** @param {string | null} code */
function paletteIn(code) {
  if (code === null) return null;
  const entries = [...code.matchAll(/([^\d\s.?])([\da-f]{6})/gu)];
  if (!code || entries.map(([whole]) => whole).join("") !== code) {
    throw damaged("its colours cannot be read");
  }
  return Object.fromEntries(entries.map(([, letter, color]) => [letter, `#${color}`]));
}

/** @type {(code: string, letters: string[], name: "rows" | "columns", variant: string) => Clue} */
function clueIn(code, letters, name, variant) {
  if (code === "x") return null;
  if (code === "0") return [];
  return code.split(".").map((block) => blockIn(block, letters, name, variant));
}

/** @type {(code: string, letters: string[], name: "rows" | "columns", variant: string) => Block} */
function blockIn(code, letters, name, variant) {
  const capped = variant === "triangles" && CAPPED.exec(code);
  if (capped && Number(capped[1] ?? 0) <= MAX_NUMBER) {
    const block = translated(code, CAP_CODES, CAPS);
    if (shapeIn(block, AXES[name])) return block;
  }
  const [, length, place] = /^([1-9]\d*|q)(?:-(\d+))?$/.exec(code) ?? [];
  const color = place ? letters[Number(place) - 1] : FILLED;
  if (letters.includes(color)) {
    if (length === BLOT && variant === "blots") return blockOf(UNKNOWN, color);
    if (Number(length) <= MAX_NUMBER) return blockOf(Number(length), color);
  }
  throw damaged(`its ${name} cannot be read`);
}

/** @type {(code: string, name: string, puzzle: Puzzle) => string[]} */
function gridIn(code, name, puzzle) {
  const runs = [...code.matchAll(/(\d{0,7})(.)/gsu)];
  const counts = runs.map(([, count]) => Number(count || 1));
  const width = puzzle.columns.length;
  if (counts.reduce((a, b) => a + b, 0) === width * puzzle.rows.length) {
    const cells = runs.flatMap(([, , sign], i) => Array(counts[i]).fill(sign));
    if (isGridOf(puzzle, gridOf(cells, width))) return gridOf(cells, width);
  }
  throw damaged(`its ${name} do not fit the grid`);
}

/** @param {string} cause */
function damaged(cause) {
  return new Error(`This link is damaged or cut short: ${cause}`);
}
