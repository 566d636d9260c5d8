export interface Hints {
  /** Each row's block lengths, from the top. An empty line is `[]` or `[0]`. */
  rowsHints: readonly (readonly number[])[];
  /** Each column's block lengths, from the left. */
  columnsHints: readonly (readonly number[])[];
}

export interface Options {
  /** Reject if line logic needs more sweeps, over every row and then every column, than this. */
  maxIterations?: number;
  /** Aborting rejects with the signal's reason, and stops the search. */
  signal?: AbortSignal;
}

/** The input is malformed, `solveNonogram` has no solution to give, or the solver cannot run. */
export class NonogramSolverError extends Error {}

/** One solution, as rows of cells that are true where filled. It works off the main thread. */
export function solveNonogram(hints: Hints, options?: Options): Promise<boolean[][]>;

/**
 * A length, or a length and a letter of the palette, as in `[3, "r"]`. The type is an array and not
 * a pair, so that a puzzle from a variable or a JSON file needs no cast.
 */
export type Block = number | readonly (number | string)[];
/** A line's blocks. Null is a withheld clue, which constrains nothing. */
export type Clue = readonly Block[] | null;
/** A string for each row: `#` filled or a colour's letter, `.` blank, `?` unknown. */
export type Grid = readonly string[];
export type Level = "easy" | "medium" | "hard" | "expert";
export type Grade = Level | "lookahead" | "search";

/** nonokit's JSON form. Other fields, such as a title, are ignored. */
export interface Puzzle {
  rows: readonly Clue[];
  columns: readonly Clue[];
  /** For each colour's letter, its `#rrggbb`. */
  palette?: Readonly<Record<string, string>>;
  /** Cells that are known at the start. */
  givens?: Grid;
  /** A player's marks, which `nextMove` takes if it is given none. */
  saved?: Grid;
}

export interface Analysis {
  verdict: "unique" | "multiple" | "none";
  /** Whether line logic alone solves it. */
  lineSolvable: boolean;
  /** One for `unique`, and two for `multiple`. */
  solutions: string[][];
  /** The row and column of each cell in which two solutions differ. */
  differing: [number, number][];
  /** Only a unique puzzle has one. */
  grade: Grade | null;
  /** Orders puzzles by the work that they need, and has no unit. It is null without a grade. */
  effort: number | null;
  /**
   * How long a practised player typically takes, going by times on griddlers.net. It is null without
   * a grade, and an extrapolation for `lookahead` and `search`.
   */
  minutes: number | null;
}

/** The verdict, the solutions and the difficulty. It works off the main thread. */
export function analyse(puzzle: Puzzle, options?: Pick<Options, "signal">): Promise<Analysis>;

export interface Move {
  /** `stuck` if line logic decides no other cell, or if the puzzle has no solution. */
  kind: "step" | "mistake" | "solved" | "stuck";
  /**
   * Row, column and value: what a step decides, or the marks that no solution has. A mistake has
   * none if its marks fail only together.
   */
  cells: [number, number, string][];
  /** A step has this, `line` and `level`. */
  axis?: "row" | "column";
  line?: number;
  level?: Level;
  /** False if checking the marks took too long. A step then holds only if they are right. */
  complete: boolean;
}

/** A mistake in the marks, or else the easiest step of line logic. */
export function nextMove(
  puzzle: Puzzle,
  marks?: Grid | null,
  options?: Pick<Options, "signal">,
): Promise<Move>;
