// Reads one box of typed clues as it is typed, a clue a line. The Python package reads any other
// layout, and whole files. tests/formats/clue_lines.json holds the two to the same answers.

import { CAPS, capsRule, shapeIn, spelled } from "../../engine/caps.js";
import { plural } from "../dom.js";
import {
  FILLED,
  MAX_NUMBER,
  MAX_SIDE,
  UNKNOWN,
  blockOf,
  blockText,
  colorOf,
  isBlot,
  isCapped,
  leastRoom,
  lengthOf,
} from "../puzzle.js";

/** @import {Axis, Block, Clue} from "../puzzle.js" */
/** @typedef {{clue: Clue, fault?: string, doubt?: string}} Typed Only a fault stops a solve. */

const SEPARATORS = `,;."'[](){}`;
/**
 * These must match the colours that the Python package gives to letters.
 * @type {Record<string, string>}
 */
const INITIALS = {
  r: "#d62828",
  g: "#2a9d3f",
  b: "#1d5fd1",
  y: "#f2c500",
  o: "#f77f00",
  p: "#8e44ad",
  c: "#17becf",
  m: "#d63fa6",
  n: "#8b5a2b",
  k: "#000000",
};

/**
 * Blank lines at the end do not count.
 * @type {(text: string, colors: string[], axis: Axis) => Typed[]}
 */
export function readBox(text, colors, axis) {
  const lines = text.trim() ? text.trimEnd().split("\n") : [];
  return lines.slice(0, MAX_SIDE + 1).map((line, number) => {
    if (number < MAX_SIDE) return readLine(line, colors, axis);
    return { clue: [], fault: `is past this page’s limit of ${MAX_SIDE}` };
  });
}

/** @type {(line: string, colors: string[], axis: Axis) => Typed} */
function readLine(line, colors, axis) {
  const bad = (/** @type {string} */ fault) => ({ clue: [], fault });
  const text = line
    .normalize("NFKC")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("、", ",")
    .trim();
  if (!text) return bad("is blank. Write 0 for an empty line");
  if (/^(-|none|empty|blank|nil)$/i.test(text)) return { clue: [] };
  if (text === UNKNOWN) return { clue: null };
  const words = wordsIn(text, colors);
  /** @type {Block[]} */
  const clue = [];
  for (const word of words) {
    const { block, fault } = readBlock(word, colors, axis);
    if (block === undefined) return bad(`has “${word.slice(0, 20)}”, ${fault}`);
    if (lengthOf(block) > MAX_NUMBER) return bad("has a number above a million");
    if (lengthOf(block)) clue.push(block);
    else if (words.length > 1) return bad("has a 0 beside other numbers");
  }
  return { clue };
}

/** @type {(word: string, colors: string[], axis: Axis) => {block?: Block, fault?: string}} */
function readBlock(word, colors, axis) {
  if (CAPS.some((cap) => word.includes(cap) && !colors.includes(cap))) {
    const shape = shapeIn(word, axis);
    return shape ? { block: spelled(shape) } : { fault: `but ${capsRule(axis)}` };
  }
  const [, length, color = FILLED] = /^(\d+|\?)(\D)?$/u.exec(word) ?? [];
  if (!length || !(color === FILLED || colors.includes(color) || /\p{L}/u.test(color))) {
    return { fault: "which is not a whole number" };
  }
  return { block: blockOf(length === UNKNOWN ? length : Number(length), color) };
}

/** @type {(text: string, colors: string[]) => string[]} */
function wordsIn(text, colors) {
  // Spreadsheets write the number 1 as 1.0, but 1.1 and 1-1 are two numbers with a separator.
  const plain = text.replace(/(?<![\d.])(\d+)\.0+(?![\d.])/g, "$1").replace(/(?<=\d)-(?=\d)/g, " ");
  const isSeparator = (/** @type {string} */ sign) =>
    SEPARATORS.includes(sign) && !colors.includes(sign);
  const spaced = [...plain].map((sign) => (isSeparator(sign) ? " " : sign)).join("");
  return spaced.split(/\s+/).filter(Boolean);
}

/**
 * Lists the letters that are used but that no palette names.
 * @type {(lines: Typed[], colors: string[]) => string[]}
 */
export function newColorsIn(lines, colors) {
  const used = new Set(lines.flatMap(({ clue }) => clue ?? []).map(colorOf));
  return [...used].filter((color) => color !== FILLED && !colors.includes(color)).sort();
}

/** Gives the colour that a letter suggests, or else an arbitrary one that is fixed for it. */
export function typedColor(/** @type {string} */ letter) {
  const mixed = Math.imul(letter.codePointAt(0) ?? 0, 0x9e3779) & 0xbfbfbf;
  return INITIALS[letter] ?? `#${mixed.toString(16).padStart(6, "0")}`;
}

/**
 * Marks a line as faulty if it uses one of these letters, which the other box never uses.
 * @type {(lines: Typed[], strays: string[]) => Typed[]}
 */
export function withoutStrays(lines, strays) {
  return lines.map((line) => {
    const stray = line.clue?.find((block) => strays.includes(colorOf(block)));
    if (!stray) return line;
    return { clue: [], fault: `has “${blockText(stray)}”, but the other list has no such colour` };
  });
}

/**
 * Marks each line that has a blot or a colour as faulty, for a puzzle that has glued triangles.
 * @type {(lines: Typed[]) => Typed[]}
 */
export function amongTriangles(lines) {
  return lines.map((line) => {
    const odd = line.clue?.find((block) => isBlot(block) || colorOf(block) !== FILLED);
    if (!odd) return line;
    const cause = isBlot(odd) ? "cannot go with blots" : "cannot be in colour";
    return { clue: [], fault: `has “${blockText(odd)}”, but glued triangles ${cause}` };
  });
}

/** @type {(lines: Typed[]) => boolean} */
export const hasTriangles = (lines) => lines.some(({ clue }) => clue?.some(isCapped));

/**
 * Notes each clue that overflows its line.
 * @type {(lines: Typed[], size: number, axis: Axis) => Typed[]}
 */
export function withDoubts(lines, size, axis) {
  return lines.map((line) => {
    const room = leastRoom(line.clue, axis);
    if (!size || room <= size) return line;
    return { ...line, doubt: `needs ${plural(room, "cell")}, but has only ${size}` };
  });
}
