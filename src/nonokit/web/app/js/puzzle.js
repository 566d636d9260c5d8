// A puzzle, in nonokit's JSON format, and plain arithmetic on its clues. Nothing here deduces.

import { CAPS, CLOSING, OPENING, shapeIn, spelled, withCapsTransposed } from "../engine/caps.js";
import { cellAt, cellsAlong, everyLine } from "../engine/geometry.js";

/**
 * @typedef {number | [number | "?", string] | string} Block
 *   A blot is `["?", colour]`, and a block with caps is text, such as `"◢2◣"`.
 */
/** @typedef {import("../engine/caps.js").Shape} Shape */
/** @typedef {import("../engine/variants.js").Variant} Variant */
/** @typedef {Block[] | null} Clue Null is a withheld clue. */
/** @typedef {import("../engine/geometry.js").Line} Line */
/** @typedef {Line["axis"]} Axis */
/**
 * @typedef {object} Puzzle
 * @property {Clue[]} rows
 * @property {Clue[]} columns
 * @property {Record<string, string>} [palette]
 * @property {string[]} [givens]
 * @property {string[]} [saved]
 * @property {string[]} [goal]
 * @property {Record<string, Mark[]>} [narrowed]
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [copyright]
 * @property {string} [license]
 */
/** @typedef {[number, number, string]} Mark In colour, it may list all that a cell can be. */
/** @typedef {Line & {technique: string, level: string, text: string, cells: Mark[]}} Step */

export const FILLED = "#";
export const BLANK = ".";
export const UNKNOWN = "?";
/** The page draws an element for each cell, so it takes less than the command does. */
export const MAX_SIDE = 150;
export const MAX_NUMBER = 1_000_000;
export const CREDITS = /** @type {const} */ (["title", "author", "copyright", "license"]);

/** @type {(block: Block) => boolean} */
export const isBlot = (block) => Array.isArray(block) && block[0] === UNKNOWN;

/** @type {(block: Block) => block is string} */
export const isCapped = (block) => typeof block === "string";

/** @type {(block: Block) => number} Its caps count too, and a blot counts as 1, which is its least. */
export function lengthOf(block) {
  if (typeof block === "number") return block;
  if (isCapped(block)) return Number(block.replace(/\D/g, "")) + block.replace(/\d/g, "").length;
  return block[0] === UNKNOWN ? 1 : block[0];
}

/** @type {(block: Block) => string} */
export const colorOf = (block) => (Array.isArray(block) ? block[1] : FILLED);

/** @type {(length: number | "?", color: string) => Block} */
export const blockOf = (length, color) =>
  color === FILLED && length !== UNKNOWN ? length : [length, color];

/** @type {(block: Block, axis: Axis) => Shape} A lone cap opens or closes, as its axis has it. */
export const shapeOf = (block, axis) =>
  (isCapped(block) && shapeIn(block, axis)) || { opening: "", full: lengthOf(block), closing: "" };

/** @type {(block: Block) => string} */
export const blockText = (block) =>
  Array.isArray(block) ? block[0] + (block[1] === FILLED ? "" : block[1]) : String(block);

/** `?` alone is a withheld clue, so a lone black blot is `?#`. */
export function clueText(/** @type {Clue} */ clue) {
  if (!clue) return UNKNOWN;
  const text = clue.map(blockText).join(" ") || "0";
  return text === UNKNOWN ? UNKNOWN + FILLED : text;
}

/** @type {(puzzle: Pick<Puzzle, "rows" | "columns">) => Variant | null} */
export function variantOf({ rows, columns }) {
  const clues = [...rows, ...columns];
  if (clues.some((clue) => clue?.some(isCapped))) return "triangles";
  return clues.some((clue) => clue?.some(isBlot)) ? "blots" : null;
}

/** @type {(clue: Clue) => number} */
const totalOf = (clue) => (clue ?? []).map(lengthOf).reduce((a, b) => a + b, 0);

/** @type {(clues: Clue[]) => number} */
export const sumOf = (clues) => totalOf(clues.flatMap((clue) => clue ?? []));

/** @type {(puzzle: Puzzle) => string} */
export const sizeText = (puzzle) => `${puzzle.columns.length}×${puzzle.rows.length}`;

/** @type {(credits: Partial<Puzzle>) => string} */
export const bylineOf = ({ author, copyright, license }) =>
  [author && `By ${author}`, copyright, license].filter(Boolean).join(" · ");

/** @type {(puzzle: Puzzle) => number} */
export const sideOf = ({ rows, columns }) => Math.max(rows.length, columns.length);

/** @type {(puzzle: Puzzle) => Puzzle} Only what it takes to play it. */
export const bare = ({ rows, columns, palette, givens }) => ({ rows, columns, palette, givens });

/** @type {(puzzle: Puzzle) => string[]} */
export const colorsOf = (puzzle) => Object.keys(puzzle.palette ?? { [FILLED]: "" });

/** @type {(puzzle: Puzzle) => string[]} What a cell can be painted with: a colour, or a half cell. */
export const paintsOf = (puzzle) =>
  variantOf(puzzle) === "triangles" ? [FILLED, ...CAPS] : colorsOf(puzzle);

/** @type {(mark: string) => boolean} */
export const isPaint = (mark) => mark !== BLANK && mark !== UNKNOWN;

/** @type {(mark: string, palette: Puzzle["palette"]) => boolean} One in a palette is a colour. */
export const isHalfCell = (mark, palette) => CAPS.includes(mark) && !palette?.[mark];

/**
 * How many cells a clue needs. Blocks may touch if their colours differ, or if either has a cap at
 * the end where they meet.
 * @type {(clue: Clue, axis: Axis) => number}
 */
export function leastRoom(clue, axis) {
  const blocks = clue ?? [];
  const gaps = blocks.slice(1).filter((block, i) => {
    const mayTouch = shapeOf(blocks[i], axis).closing || shapeOf(block, axis).opening;
    return !mayTouch && colorOf(block) === colorOf(blocks[i]);
  });
  return totalOf(clue) + gaps.length;
}

/** A line's painted runs. Unmarked cells count as blank. */
export function clueOf(/** @type {string[]} */ marks) {
  /** @type {[number, string][]} */
  const runs = [];
  marks.forEach((mark, i) => {
    if (!isPaint(mark)) return;
    if (mark === marks[i - 1]) runs[runs.length - 1][0] += 1;
    else runs.push([1, mark]);
  });
  return runs.map((run) => blockOf(...run));
}

/**
 * The same for a line whose half cells are caps. Each block is as long as it can be.
 * @type {(marks: string[], axis: Axis) => Block[]}
 */
export function cappedClueOf(marks, axis) {
  const [opens, closes] = [OPENING, CLOSING].map((caps) => `([${caps[axis].join("")}]?)`);
  const runs = marks.join("").matchAll(new RegExp(`(?=[^.?])${opens}(#*)${closes}`, "g"));
  return Array.from(runs, ([, opening, { length: full }, closing]) =>
    opening || closing ? spelled({ opening, full, closing }) : full,
  );
}

/**
 * The clues that describe a picture, which may have half cells.
 * @type {(grid: string[], palette?: Puzzle["palette"]) => {rows: Block[][], columns: Block[][]}}
 */
export function cluesOfPicture(grid, palette) {
  const rows = grid.map((row) => [...row]);
  const columns = rows[0].map((_, c) => rows.map((row) => row[c]));
  const isInHalves = CAPS.some(
    (cap) => isHalfCell(cap, palette) && grid.some((row) => row.includes(cap)),
  );
  const describe = isInHalves ? cappedClueOf : clueOf;
  return {
    rows: rows.map((marks) => describe(marks, "row")),
    columns: columns.map((marks) => describe(marks, "column")),
  };
}

// Marks are one flat list of characters, row by row. A grid is a list of strings.

/** @type {(grid: string[]) => string[]} */
export const marksOf = (grid) => [...grid.join("")];

/** @type {(marks: string[], width: number) => string[]} */
export const gridOf = (marks, width) =>
  Array.from({ length: marks.length / width }, (_, r) =>
    marks.slice(r * width, (r + 1) * width).join(""),
  );

/** @type {(puzzle: Puzzle) => string[]} */
export const startingMarks = ({ rows, columns, givens }) =>
  givens ? marksOf(givens) : Array(rows.length * columns.length).fill(UNKNOWN);

/** @type {(puzzle: Puzzle, marks: string[]) => boolean} */
export const hasMarks = (puzzle, marks) =>
  startingMarks(puzzle).some((given, place) => marks[place] !== given);

/** @type {(some: string[], others: string[]) => number[]} The places where the marks differ. */
export const differing = (some, others) =>
  [...some.keys()].filter((place) => some[place] !== others[place]);

/** @type {(marks: string[], places: number[]) => string} */
export const signsAt = (marks, places) => places.map((place) => marks[place]).join("");

/** @type {(marks: string[], places: number[], signs: string) => void} */
export function writeSigns(marks, places, signs) {
  [...signs].forEach((sign, i) => (marks[places[i]] = sign));
}

/** @type {(puzzle: Puzzle) => Puzzle} With its rows for columns. */
export function transposed(puzzle) {
  const turn = variantOf(puzzle) === "triangles" ? withCapsTransposed : String;
  const turnClue = (/** @type {Clue} */ clue) =>
    clue && clue.map((block) => (isCapped(block) ? turn(block) : block));
  const [rows, columns] = [puzzle.columns, puzzle.rows].map((clues) => clues.map(turnClue));
  const turned = { ...puzzle, rows, columns };
  for (const name of /** @type {const} */ (["givens", "saved", "goal"])) {
    const cells = puzzle[name]?.map((row) => [...turn(row)]);
    if (cells) turned[name] = cells[0].map((_, c) => cells.map((row) => row[c]).join(""));
    const options = puzzle.narrowed?.[name];
    if (options)
      turned.narrowed = {
        ...turned.narrowed,
        [name]: options.map(([r, c, signs]) => [c, r, turn(signs)]),
      };
  }
  return turned;
}

/** Whether a value is a grid of this puzzle's size and characters. */
export function isGridOf(/** @type {Puzzle} */ puzzle, /** @type {unknown} */ grid) {
  const symbols = [BLANK, UNKNOWN, ...paintsOf(puzzle)];
  const isRow = (/** @type {unknown} */ row) =>
    typeof row === "string" &&
    [...row].length === puzzle.columns.length &&
    [...row].every((mark) => symbols.includes(mark));
  return Array.isArray(grid) && grid.length === puzzle.rows.length && grid.every(isRow);
}

/** @type {(puzzle: Puzzle) => {width: number, height: number}} */
export const sizeOf = ({ rows, columns }) => ({ width: columns.length, height: rows.length });

/** @type {(puzzle: Puzzle, at: Line) => number[]} The places of its cells, in the flat list. */
export const cellsOf = (puzzle, at) => cellsAlong(sizeOf(puzzle), at);

/** @returns {(Line & {clue: Clue})[]} Each row and then each column. */
export function linesOf(/** @type {Puzzle} */ puzzle) {
  const clues = [...puzzle.rows, ...puzzle.columns];
  return everyLine(sizeOf(puzzle)).map((at, number) => ({ ...at, clue: clues[number] }));
}

/**
 * Gives a function that describes any line of these marks, as a clue would.
 * @type {(puzzle: Puzzle, marks: string[]) => (at: Line) => Block[]}
 */
export function describer(puzzle, marks) {
  const describe = variantOf(puzzle) === "triangles" ? cappedClueOf : clueOf;
  return (at) =>
    describe(
      cellsOf(puzzle, at).map((place) => marks[place]),
      at.axis,
    );
}

/**
 * This does not ask the core, since a game must be won whether or not that has loaded.
 * @type {(puzzle: Puzzle, marks: string[]) => (at: Line & {clue: Clue}) => boolean}
 */
function clueChecker(puzzle, marks) {
  const runsIn = describer(puzzle, marks);
  return ({ clue, ...at }) => {
    if (!clue) return true;
    const runs = runsIn(at);
    return runs.length === clue.length && runs.every((run, i) => isMetBy(clue[i], run));
  };
}

/** @type {(block: Block, run: Block) => boolean} */
function isMetBy(block, run) {
  if (isCapped(block) || isCapped(run)) return block === run;
  return colorOf(block) === colorOf(run) && (isBlot(block) || lengthOf(block) === lengthOf(run));
}

/**
 * Whether a blot could still grow into an unmarked cell, in a line that meets its clue.
 * @type {(clue: Block[], marks: string[]) => boolean}
 */
function hasOpenBlot(clue, marks) {
  let end = 0;
  return clueOf(marks).some((run, i) => {
    const start = marks.indexOf(colorOf(run), end);
    end = start + lengthOf(run);
    return isBlot(clue[i]) && [marks[start - 1], marks[end]].includes(UNKNOWN);
  });
}

/**
 * Lists the lines whose clues these marks meet. One cell meets a blot, so a line with one is not
 * finished until both its ends are closed.
 * @type {(puzzle: Puzzle, marks: string[]) => Line[]}
 */
export function linesFinished(puzzle, marks) {
  const mayGrow = (/** @type {Line & {clue: Clue}} */ { clue, ...at }) =>
    clue?.some(isBlot) &&
    hasOpenBlot(
      clue,
      cellsOf(puzzle, at).map((place) => marks[place]),
    );
  return linesOf(puzzle)
    .filter(clueChecker(puzzle, marks))
    .filter((at) => !mayGrow(at));
}

/** @type {(puzzle: Puzzle, marks: string[]) => boolean} */
export const meetsClues = (puzzle, marks) => linesOf(puzzle).every(clueChecker(puzzle, marks));

/** The places that a list of `[row, column, ...]` stands for. */
export function placesOf(/** @type {Puzzle} */ puzzle, /** @type {any[][]} */ cells) {
  return cells.map(([row, column]) => cellAt(sizeOf(puzzle), row, column));
}
