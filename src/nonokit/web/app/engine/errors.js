export class NonogramSolverError extends Error {
  name = "NonogramSolverError";
}
