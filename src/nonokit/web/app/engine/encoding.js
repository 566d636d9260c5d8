// Checks a caller's puzzle, and turns it into the numbers that core/nonokit.h describes.

import { CAPS, capsRule, hasCaps, shapeIn } from "./caps.js";
import { NonogramSolverError } from "./errors.js";
import { isTriddler, phraseOf } from "./variants.js";

/**
 * @typedef {object} Encoded
 * @property {number} width
 * @property {number} height
 * @property {string[]} symbols Blank, and then each colour or half cell.
 * @property {Int32Array} numbers For nk_new.
 * @property {Int32Array} lengths For nk_meets_clues, as are the letters.
 * @property {Int32Array} letters
 */
/** @typedef {[number, string][] | null} Blocks Each is a length, as the core has it, and a letter. */
/** @typedef {import("./caps.js").Axis} Axis */

export const UNDECIDED = 255;
const [LONGEST_SIDE, LARGEST_NUMBER, MOST_COLORS, COLOR_SHIFT] = [1000, 1_000_000, 63, 24];
/** A blot has the largest length there is, and the caps of a block lie above that. */
const CAP_SHIFT = 20;
const BLOTTED = (1 << CAP_SHIFT) - 1;
/** The numbers before the clues. */
const HEAD = 3;

/** @type {(cause: string) => never} */
function refuse(cause) {
  throw new NonogramSolverError(cause);
}

/**
 * @param {any} puzzle In nonokit's JSON form.
 * @param {string} [suffix] What the caller's names for the rows and the columns end in.
 * @returns {Encoded}
 */
export function encoded(puzzle, suffix = "") {
  if (isTriddler(puzzle)) refuse("nonokit.mjs cannot take a triddler, but the nonokit command can");
  const colors = lettersOf(puzzle?.palette ?? {});
  const [rows, columns] = /** @type {const} */ (["row", "column"]).map((axis) =>
    checkedClues(puzzle?.[`${axis}s${suffix}`], `${axis}s${suffix}`, axis, colors),
  );
  const clues = [...rows, ...columns];
  const grids = [puzzle.givens, puzzle.saved].filter(Array.isArray);
  const usesBlack =
    !colors.length ||
    clues.some((clue) => clue?.some(([, color]) => color === "#")) ||
    grids.some((grid) => grid.join("").includes("#"));
  const symbols = [".", ...(usesBlack && !colors.includes("#") ? ["#"] : []), ...colors];
  if (hasTriangles(clues, puzzle.palette)) symbols.push(...CAPS);
  if (symbols.length > MOST_COLORS + 1) refuse(`A puzzle has at most ${MOST_COLORS} colours`);

  const shape = { width: columns.length, height: rows.length, symbols };
  const numbers = [shape.width, shape.height, symbols.length - 1];
  const [lengths, letters] = /** @type {number[][]} */ ([[], []]);
  for (const clue of clues) {
    for (const [length, color] of [
      ...(clue ?? []),
      /** @type {const} */ ([0, clue ? "\n" : "?"]),
    ]) {
      const code = length ? symbols.indexOf(color) - 1 : clue ? 0 : MOST_COLORS;
      numbers.push(length + (code << COLOR_SHIFT));
      lengths.push(length);
      letters.push(color.codePointAt(0) ?? 0);
    }
  }
  const givens = puzzle.givens ? [1, ...givenPlanes(puzzle, shape)] : [0];
  return {
    ...shape,
    numbers: Int32Array.from(numbers.concat(givens)),
    lengths: Int32Array.from(lengths),
    letters: Int32Array.from(letters),
  };
}

/**
 * @type {(before: Encoded, after: Encoded) => Int32Array | null} For nk_change_clues. Null if
 * their sizes or their numbers of colours differ, or either has given cells.
 */
export function changedClues(before, after) {
  const [old, fresh] = [before, after].map(({ numbers, lengths }) => ({
    head: String([...numbers.subarray(0, HEAD), numbers[HEAD + lengths.length]]),
    clues: cut(numbers.subarray(HEAD), lengths),
  }));
  if (old.head !== fresh.head || after.numbers[HEAD + after.lengths.length]) return null;
  const changed = fresh.clues.flatMap((clue, line) =>
    String(clue) === String(old.clues[line]) ? [] : [line, ...clue],
  );
  return Int32Array.from(changed);
}

/** @type {(numbers: Int32Array, lengths: Int32Array) => Int32Array[]} A clue for each line. */
function cut(numbers, lengths) {
  const ends = [...lengths.keys()].filter((i) => !lengths[i]);
  return ends.map((end, line) => numbers.subarray(line ? ends[line - 1] + 1 : 0, end + 1));
}

/** @param {object} palette */
function lettersOf(palette) {
  const letters = Object.keys(palette);
  const strange = letters.find((letter) => !/^[^\d\s.?]$/u.test(letter));
  if (strange === undefined) return letters;
  refuse(`The palette has "${strange}", but a colour is one character, not a digit, "." or "?"`);
}

/**
 * It refuses triangles together with blots or with colours.
 * @type {(clues: Blocks[], palette?: Record<string, string>) => boolean}
 */
function hasTriangles(clues, palette) {
  if (!clues.some((clue) => clue?.some(([length]) => length > BLOTTED))) return false;
  if (clues.some((clue) => clue?.some(([length]) => length === BLOTTED)))
    refuse(`A puzzle with blots cannot also be ${phraseOf("triangles")}`);
  if (Object.entries(palette ?? {}).some(([letter, color]) => letter + color !== "##000000"))
    refuse("Glued triangles cannot be in colour");
  return true;
}

/** @type {(clues: unknown, name: string, axis: Axis, colors: string[]) => Blocks[]} */
function checkedClues(clues, name, axis, colors) {
  if (!Array.isArray(clues) || clues.length === 0 || clues.length > LONGEST_SIDE)
    refuse(`${name} must be an array of 1 to ${LONGEST_SIDE} clues`);
  return Array.from(clues, (clue, i) => {
    const place = `${name}[${i}]`;
    if (clue === null) return null;
    if (!Array.isArray(clue)) return malformed(place);
    if (clue.length === 1 && clue[0] === 0) return [];
    if (clue.length === 1 && clue[0] === "?")
      refuse(`${place} is ["?"]: write [["?", "#"]] for one blot, or null for a withheld clue`);
    return Array.from(clue, (block) =>
      typeof block === "string" && hasCaps(block)
        ? [cappedLength(block, axis, place), "#"]
        : checkedBlock(block, colors, place),
    );
  });
}

/** @type {(place: string) => never} */
function malformed(place) {
  refuse(`${place} must be an array of whole numbers from 1 to ${LARGEST_NUMBER}, or [] or [0]`);
}

/** @type {(block: any, colors: string[], place: string) => [number, string]} */
function checkedBlock(block, colors, place) {
  const [length, color] = Array.isArray(block) && block.length === 2 ? block : [block, "#"];
  const isNumber = Number.isInteger(length) && length > 0 && length <= LARGEST_NUMBER;
  if (!isNumber && length !== "?") malformed(place);
  if (color !== "#" && !colors.includes(color))
    refuse(`${place} has the colour "${color}", which is not in the palette`);
  return [isNumber ? length : BLOTTED, color];
}

/** @type {(block: string, axis: Axis, place: string) => number} */
function cappedLength(block, axis, place) {
  const shape = shapeIn(block, axis) ?? refuse(`${place} has "${block}", but ${capsRule(axis)}`);
  const caps = [shape.opening, shape.closing].filter(Boolean);
  const length = shape.full + caps.length;
  if (length > LARGEST_NUMBER) malformed(place);
  return caps.reduce((code, cap) => code + (1 << (CAP_SHIFT + CAPS.indexOf(cap))), length);
}

/** @typedef {Pick<Encoded, "width" | "height" | "symbols">} Shape */

/**
 * For each cell of a grid, the number of its symbol or UNDECIDED.
 * @type {(grid: unknown, name: string, shape: Shape) => Uint8Array}
 */
export function cellsIn(grid, name, { width, height, symbols }) {
  if (!Array.isArray(grid) || grid.length !== height)
    refuse(`${name} must be an array of ${height} strings, one for each row`);
  const cells = new Uint8Array(width * height);
  for (const [r, row] of grid.entries()) {
    const signs = typeof row === "string" ? [...row] : [];
    if (signs.length !== width) refuse(`${name}[${r}] must be a string of ${width} characters`);
    signs.forEach((sign, c) => {
      if (sign !== "?" && !symbols.includes(sign))
        refuse(`${name}[${r}] has "${sign}", which is none of "${symbols.join("")}?"`);
      cells[r * width + c] = sign === "?" ? UNDECIDED : symbols.indexOf(sign);
    });
  }
  return cells;
}

/** @type {(cells: Uint8Array, shape: Shape) => string[]} */
export const rowsOf = (cells, { width, height, symbols }) =>
  Array.from({ length: height }, (_, r) =>
    Array.from(cells.subarray(r * width, (r + 1) * width), (n) => symbols[n] ?? "?").join(""),
  );

/** @type {(shape: Shape, allows: (place: number, color: number) => boolean) => Int32Array} */
export function planesOf({ width, height, symbols }, allows) {
  const words = Math.ceil((width * height) / 32);
  const planes = new Int32Array(words * symbols.length);
  for (let color = 0; color < symbols.length; color++)
    for (let place = 0; place < width * height; place++)
      if (allows(place, color)) planes[color * words + (place >> 5)] |= 1 << (place & 31);
  return planes;
}

/** @type {(puzzle: any, shape: Shape) => Int32Array} */
function givenPlanes({ givens, narrowed }, shape) {
  const cells = cellsIn(givens, "givens", shape);
  /** @type {Map<number, string>} */
  const options = new Map();
  for (const cell of [narrowed?.givens ?? []].flat()) {
    const [r, c, signs] = Array.isArray(cell) ? cell : [];
    if (typeof signs !== "string" || !(c >= 0 && c < shape.width && r * shape.width + c in cells))
      refuse('narrowed.givens must be an array of cells such as [0, 2, ".r"]');
    options.set(r * shape.width + c, signs);
  }
  return planesOf(shape, (place, color) =>
    cells[place] === UNDECIDED
      ? (options.get(place)?.includes(shape.symbols[color]) ?? true)
      : cells[place] === color,
  );
}
