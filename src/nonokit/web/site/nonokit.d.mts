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

/** The hints are empty or malformed, there is no solution, or `maxIterations` is too few. */
export class NonogramSolverError extends Error {}

/** One solution, as rows of cells that are true where filled. It works off the main thread. */
export function solveNonogram(hints: Hints, options?: Options): Promise<boolean[][]>;
