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

/** The input is malformed, there is no solution or puzzle to give, or the solver cannot run. */
export class NonogramSolverError extends Error {
  /** If `generate` found fewer puzzles than were asked for, these are the ones that it found. */
  puzzles?: GeneratedPuzzle[];
}

/** One solution, as rows of cells that are true where filled. It works off the main thread. */
export function solveNonogram(hints: Hints, options?: Options): Promise<boolean[][]>;

/**
 * A length, or a length and a letter of the palette, as in `[3, "r"]`. A blot, which may have any
 * length, is `["?", "#"]` or `["?", "r"]`, or just `"?"` beside other blocks. A block with glued
 * triangles is text, such as `"◢2◣"`, whose number counts only the full cells.
 *
 * The type has an array and not a pair, so that a puzzle from a variable or a JSON file needs no cast.
 */
export type Block = number | string | readonly (number | string)[];
/** A line's blocks. Null is a withheld clue, which constrains nothing. */
export type Clue = readonly Block[] | null;
/** A string for each row: `#` filled, a colour's letter or a half cell, `.` blank, `?` unknown. */
export type Grid = readonly string[];
export type Level = "easy" | "medium" | "hard" | "expert";
export type Grade = Level | "lookahead" | "search";

/** nonokit's JSON form. Other fields, such as a title, are ignored. A triddler is refused. */
export interface Puzzle {
  rows: readonly Clue[];
  columns: readonly Clue[];
  /** For each colour's letter, its `#rrggbb`. */
  palette?: Readonly<Record<string, string>>;
  /** Cells that are known at the start. */
  givens?: Grid;
  /** A player's marks, which `nextMove` and `hint` take if they are given none. */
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
   * a grade, and with blots or glued triangles. It is an extrapolation for `lookahead` and `search`.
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

export type Axis = "row" | "column";
/** Rows and columns count from 0. */
export interface Line {
  axis: Axis;
  line: number;
}
/** In colour or with triangles, a step's value may be the several characters that the cell can still take. */
export type Mark = [row: number, column: number, value: string];

export type Technique =
  | "simple boxes"
  | "finished line"
  | "punctuating"
  | "glue"
  | "simple spaces"
  | "forcing"
  | "joining"
  | "splitting"
  | "mercury"
  | "every arrangement"
  | "edge logic"
  | "internal edge logic"
  | "two-way logic"
  | "smile logic"
  | "summing"
  | "lookahead";

/** A form of reasoning on one line. Each technique has one or more. */
export type Rule =
  | "no blocks"
  | "all filled"
  | "no cell to spare"
  | "slack"
  | "overlap"
  | "full length"
  | "glue"
  | "join"
  | "split"
  | "pull away"
  | "too long"
  | "short gap"
  | "short outer gap"
  | "short inner gap"
  | "last block"
  | "out of reach"
  | "color reach"
  | "every arrangement";

/** In every arrangement, the block starts somewhere from `first` to `last`. */
export interface Extent {
  block: number;
  first: number;
  last: number;
  /** For each of the two, the filled cell that stops the block there, if any. */
  held_by: [number | null, number | null];
}

/** Why a run can belong to no other blocks than its owners. */
export type Ownership = "rest" | "length" | "first" | "last" | "fit";

/** Neighbouring cells that are known to have one colour. */
export interface Run {
  start: number;
  length: number;
  color: string;
  /** One of these blocks covers the run. There are none if it does not matter which. */
  owners: number[];
  because: Ownership | null;
}

/** What a step's words are made from. Blocks count along the clue, and cells along the line. */
export interface Facts {
  rule: Rule;
  blocks: Extent[];
  runs: Run[];
  /** The colours that the rule counts or rules out. */
  colors: string[];
  /** The end of the line that the rule looks towards. */
  side: "start" | "end" | null;
  /** The cells that the step leans on because they cannot be blank. */
  filled: number[];
  /** Those that it leans on because they stop a block. The line's ends are -1 and its length. */
  walls: number[];
  /** The blocks that are set aside, as every cell between them and an end is decided. */
  done: number[];
  /** Whether the blocks had to cover the filled cells, and not only avoid the walls. */
  covers_filled: boolean;
  /** Their number, up to a million, if the step goes through them all. */
  arrangements: number | null;
  /** Whether the step marks only a part of what its rule decides. */
  partial: boolean;
}

/** A case supposes some cells, and follows where that leads. */
export interface Case {
  supposed: Mark[];
  follows: (Line & { cells: Mark[] })[];
  /** The line that could then no longer meet its clue. */
  broken: Line | null;
  text: string;
}

/** The reasoning of a step that uses several lines. */
export interface Argument {
  /** The lines that are tried or summed. */
  lines: Line[];
  /** The tried block's place in its clue. */
  block: number | null;
  /** The character of the summed cells. */
  color: string | null;
  cases: Case[];
}

export interface Step extends Line {
  technique: Technique;
  level: Level | "lookahead";
  /** The cells that it newly decides. */
  cells: Mark[];
  text: string;
  /** A step on one line has facts. */
  facts?: Facts;
  /** A step that uses several lines has an argument. */
  argument?: Argument;
  /** Only the technique `lookahead` has an assumption, which `chain` shows to fail. */
  assumed?: Mark;
  chain?: (Step | Contradiction)[];
}

/** The end of a chain: a line that can no longer meet its clue. */
export interface Contradiction extends Line, Pick<Step, "level" | "text"> {
  technique: "contradiction";
  cells: [];
}

interface HintFields {
  /** What a step decides, or the marks that no solution has. */
  cells: Mark[];
  /** The stages in one text. */
  text: string;
  /** For a step: where to look, the reason, and the cells. Any other hint has one stage. */
  stages: string[];
  /** False if the time ran out before the marks were checked, or before a step was found. */
  complete: boolean;
}

export interface StepHint extends HintFields {
  kind: "step";
  step: Step;
  /** Earlier steps that it relies on, such as those that only rule colours out. */
  reasons?: Step[];
  /** The obvious crosses that were taken as made. */
  understood?: Mark[];
}

export interface MistakeHint extends HintFields {
  kind: "mistake";
  /** If no one mark is wrong, `cells` is empty, and no solution has these marks together. */
  conflict?: Mark[];
}

export interface SolvedHint extends HintFields {
  kind: "solved";
  /** The crosses that are still undrawn. */
  understood?: Mark[];
}

/** Going on takes search or a free choice, there is no solution, or the time ran out. */
export interface StuckHint extends HintFields {
  kind: "stuck";
}

/** The fields of `nonokit hint --json`. */
export type Hint = StepHint | MistakeHint | SolvedHint | StuckHint;

export interface HintOptions extends Pick<Options, "signal"> {
  /** Takes the obvious crosses as made, such as those of finished lines. */
  skipObvious?: boolean;
  /** The seconds for all the hints, once Python has loaded. By default each has 10. */
  timeout?: number;
}

/** Up to `count` hints in a row, each from the marks that the last one leaves. */
export function hint(
  puzzle: Puzzle,
  marks: Grid | null | undefined,
  options: HintOptions & { count: number },
): Promise<Hint[]>;
/** A mistake in the marks, or else the easiest step, with its words. The first call loads Python. */
export function hint(puzzle: Puzzle, marks?: Grid | null, options?: HintOptions): Promise<Hint>;

export interface GenerateOptions extends Pick<Options, "signal"> {
  /** Up to 50 cells a side. The default is 15, or what `minutes` needs. */
  size?:
    | number
    | readonly [width: number, height: number]
    | { width: number; height: number }
    | `${number}x${number}`;
  /** How many different puzzles. The default is 1. */
  count?: number;
  /** Exactly this grade. The default is any from `easy` to `expert`. */
  grade?: Grade;
  /** A seed gives the puzzles that the command gives for it. Without one, each call gives others. */
  seed?: number;
  /** Exactly this many colours, up to 8. The default is 1, which is black and white. */
  colors?: number;
  /** Rounded figures, which is the default, or cells filled by chance. */
  style?: "shapes" | "random";
  /** Exactly this share of the cells is filled, as in 0.45. */
  density?: number;
  /** Each puzzle's steps use this technique, and none that is taught after it. */
  technique?: Technique;
  /** The puzzles' minutes rise evenly, by ratio, from the first number to the last. */
  minutes?: number | readonly [first: number, last: number] | `${number}-${number}`;
  /** Allows an empty row or column at the border. */
  margins?: boolean;
}

/** A puzzle with one solution, as `nonokit generate` writes it. */
export interface GeneratedPuzzle extends Puzzle {
  rows: (number | [length: number, color: string])[][];
  columns: (number | [length: number, color: string])[][];
  /** Only a puzzle in colour has one. */
  palette?: Record<string, string>;
  /** The solution. */
  goal: string[];
  /** It depends on the picture alone. */
  id: string;
  grade: Grade;
  effort: number;
  minutes: number;
}

/** Different puzzles, made to order. The first call loads Python. */
export function generate(options?: GenerateOptions): Promise<GeneratedPuzzle[]>;
