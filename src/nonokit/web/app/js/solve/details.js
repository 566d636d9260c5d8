// What a puzzle has beside its clues: credits, colours, given cells and marks. They belong to the
// clues that came with them, and not to another puzzle that is typed in their place. A given cell
// or a mark goes wherever its row and its column go.

import { hasCaps } from "../../engine/caps.js";
import { button, byId, make, plural } from "../dom.js";
import {
  CREDITS,
  FILLED,
  UNKNOWN,
  clueText,
  colorOf,
  gridOf,
  isHalfCell,
  isPaint,
  sizeText,
  sumOf,
  variantOf,
} from "../puzzle.js";
import { completed, survivors } from "./alignment.js";

/** @import {Axis, Clue, Line, Mark, Puzzle} from "../puzzle.js" */
/** @import {Origins} from "./alignment.js" */
/** @typedef {Partial<Pick<Puzzle, (typeof CREDITS)[number]>>} Credits */
/**
 * @typedef {object} Inheritance What typed clues get from the puzzle that was opened.
 * @property {Partial<Puzzle>} details
 * @property {Record<Axis, Origins> | null} origins This is null if they are another puzzle's clues.
 * @property {Line[]} missed The opened lines that are gone, and had given cells or marks.
 */

export const AXES = /** @type {const} */ (["row", "column"]);
const GRIDS = /** @type {const} */ (["givens", "saved"]);
const GRID_NOUNS = { givens: "given cell", saved: "mark" };

/** @type {(puzzle: Credits) => Credits} */
export const creditsOf = (puzzle) =>
  Object.fromEntries(CREDITS.flatMap((name) => (puzzle[name] ? [[name, puzzle[name]]] : [])));

/** @type {(puzzle: Puzzle, axis: Axis) => string[]} */
const textsOf = (puzzle, axis) => puzzle[`${axis}s`].map(clueText);

/**
 * @param {Puzzle} opened
 * @param {Puzzle} typed
 * @param {Record<Axis, Origins>} known The origins that the caret has told.
 * @param {boolean} keepsCells Whether given cells and marks stay even under other clues.
 * @returns {Inheritance}
 */
export function inherited(opened, typed, known, keepsCells) {
  const isSame = isSamePuzzle(opened, typed, known);
  if (!isSame && !keepsCells) {
    const palette = usedColors(opened.palette, [...typed.rows, ...typed.columns]);
    return { details: { palette }, origins: null, missed: [] };
  }
  const cells = GRIDS.flatMap((name) => cellsIn(opened, name));
  /** @type {Line[]} */
  const missed = [];
  const [row, column] = AXES.map((axis, coordinate) => {
    const old = textsOf(opened, axis);
    const counts = old.map(() => 0);
    for (const cell of cells) counts[Number(cell[coordinate])]++;
    const origins = completed(known[axis], old, textsOf(typed, axis), counts);
    counts.forEach((count, line) => {
      if (count && !origins.includes(line)) missed.push({ axis, line });
    });
    return origins;
  });
  const origins = { row, column };
  const credits = isSame ? creditsOf(opened) : {};
  const details = { ...credits, ...movedGrids(opened, origins), palette: opened.palette };
  return { details, origins, missed };
}

/**
 * Lists the cells of which a grid tells anything. In colour, that may be a choice of signs.
 * @type {(puzzle: Partial<Puzzle>, name: (typeof GRIDS)[number]) => Mark[]}
 */
export function cellsIn(puzzle, name) {
  const decided = (puzzle[name] ?? []).flatMap((signs, r) =>
    [...signs].map((sign, c) => /** @type {Mark} */ ([r, c, sign])),
  );
  return [...decided.filter(([, , sign]) => sign !== UNKNOWN), ...(puzzle.narrowed?.[name] ?? [])];
}

/** @type {(opened: Puzzle, origins: Record<Axis, Origins>) => Partial<Puzzle>} */
function movedGrids(opened, { row, column }) {
  /** @type {Partial<Puzzle>} */
  const moved = {};
  for (const name of GRIDS) {
    const cells = cellsIn(opened, name)
      .map(([r, c, signs]) => /** @type {Mark} */ ([row.indexOf(r), column.indexOf(c), signs]))
      .filter(([r, c]) => r >= 0 && c >= 0);
    if (!cells.length) continue;
    const marks = Array(row.length * column.length).fill(UNKNOWN);
    const narrowed = [];
    for (const cell of cells) {
      const [r, c, signs] = cell;
      if ([...signs].length === 1) marks[r * column.length + c] = signs;
      else narrowed.push(cell);
    }
    moved[name] = gridOf(marks, column.length);
    if (narrowed.length) moved.narrowed = { ...moved.narrowed, [name]: narrowed };
  }
  return moved;
}

/**
 * Counts in words the given cells and marks that one puzzle has more than another, if it has any.
 * @type {(before: Partial<Puzzle>, after: Partial<Puzzle>) => string}
 */
export function cellsLost(before, after) {
  return GRIDS.flatMap((name) => {
    const count = cellsIn(before, name).length - cellsIn(after, name).length;
    return count > 0 ? plural(count, GRID_NOUNS[name]) : [];
  }).join(" and ");
}

/** @type {(palette: Puzzle["palette"], clues: Clue[]) => Puzzle["palette"]} */
function usedColors(palette = {}, clues) {
  const used = new Set(clues.flatMap((clue) => clue ?? []).map(colorOf));
  const colors = Object.entries(palette).filter(([letter]) => used.has(letter));
  return colors.some(([letter]) => letter !== FILLED) ? Object.fromEntries(colors) : undefined;
}

/**
 * It counts as the same puzzle if a few typos could explain the changes, or if most of its rows and
 * most of its columns are as they were, or were only mended one at a time.
 * @type {(opened: Puzzle, typed: Puzzle, known: Record<Axis, Origins>) => boolean}
 */
function isSamePuzzle(opened, typed, known) {
  const lists = AXES.map((axis) => {
    const [old, now] = [textsOf(opened, axis), textsOf(typed, axis)];
    const followed = now.filter((_, line) => typeof known[axis][line] === "number").length;
    const kept = Math.max(followed, survivors(old, now));
    return { kept, changed: Math.max(old.length, now.length) - kept };
  });
  const lines = opened.rows.length + opened.columns.length;
  const few = Math.max(lines > 4 ? 2 : 1, lines / 5);
  const isBarelyChanged = lists[0].changed + lists[1].changed <= few;
  return isBarelyChanged || lists.every(({ kept, changed }) => kept > changed);
}

/** @type {(puzzle: Puzzle, forget: () => void) => void} */
export function showDetails(puzzle, forget) {
  for (const name of CREDITS) {
    const field = byId(`credit-${name}`, HTMLInputElement);
    if (field.value !== (puzzle[name] ?? "")) field.value = puzzle[name] ?? "";
  }
  const { palette, givens, saved } = puzzle;
  const colors = palette && `colours ${Object.keys(palette).join(" ")}`;
  const parts = [colors, givens && "some cells given", saved && "saved marks"].filter(Boolean);
  byId("details").hidden = !parts.length;
  byId("details").replaceChildren(
    make("span", {}, parts.join(" · ")),
    givens || saved ? button("Forget", forget, "quiet") : "",
  );
}

/**
 * Says what the opened puzzle had and the typed one lacks, and offers the way back.
 * @param {Puzzle} opened
 * @param {Inheritance} inheritance
 * @param {Credits} typedCredits
 * @param {{keepCredits: (credits: Credits) => void, keepCells: () => void,
 *   putBack: () => void}} actions
 */
export function showLeftOff(opened, { details, missed }, typedCredits, actions) {
  /** @type {(id: string, isShown: boolean, text: string, way: HTMLElement) => void} */
  function offer(id, isShown, text, way) {
    byId(id).hidden = !isShown;
    byId(id).replaceChildren(make("span", {}, text), way);
  }
  const credits = Object.entries(creditsOf(opened)).filter(
    ([name]) => !(name in details || name in typedCredits),
  );
  offer(
    "left-off",
    credits.length > 0,
    "These are other clues, so the opened puzzle’s credits are left off.",
    button("Keep them", () => actions.keepCredits(Object.fromEntries(credits)), "quiet"),
  );
  const lost = cellsLost(opened, details);
  if (missed.length) {
    const [{ axis, line }] = missed;
    const isOne = missed.length === 1;
    const lines = isOne ? `${axis} ${line + 1}` : plural(missed.length, "line");
    const putBack = button(isOne ? "Put it back" : "Put them back", actions.putBack, "quiet");
    offer("cells-left-off", true, `${lost} went with the opened puzzle’s ${lines}.`, putBack);
  } else {
    const text = `These are other clues, so they do not get the opened puzzle’s ${lost}.`;
    offer("cells-left-off", Boolean(lost), text, button("Keep them", actions.keepCells, "quiet"));
  }
}

/** An edit may make or unmake a puzzle's triangles, while it keeps its given cells and marks. */
export function misfitIn(/** @type {Puzzle} */ puzzle) {
  const signs = [...cellsIn(puzzle, "givens"), ...cellsIn(puzzle, "saved")].flatMap(
    ([, , value]) => [...value],
  );
  const remedy = "Mend the clues, or press Forget.";
  if (variantOf(puzzle) !== "triangles") {
    const hasHalves = signs.some((sign) => isHalfCell(sign, puzzle.palette));
    return hasHalves
      ? `Some given cells or marks are half cells, but no clue has one. ${remedy}`
      : "";
  }
  const isColored = signs.some((sign) => isPaint(sign) && sign !== FILLED && !hasCaps(sign));
  return isColored
    ? `Some given cells or marks are in colour, and glued triangles cannot be. ${remedy}`
    : "";
}

/** @param {Puzzle} puzzle */
export function showTotals(puzzle) {
  const { rows, columns } = puzzle;
  const [across, down] = [rows, columns].map(sumOf);
  const hasBlots = variantOf(puzzle) === "blots";
  const isWhole = rows.length && columns.length && ![...rows, ...columns].includes(null);
  let className = "";
  if (isWhole && !hasBlots) className = across === down ? "equal" : "unequal";
  byId("totals").replaceChildren(
    make("b", {}, sizeText(puzzle)),
    make(
      "span",
      { className },
      hasBlots ? "With blots, the totals need not agree" : `Rows total ${across}, columns ${down}`,
    ),
  );
}
