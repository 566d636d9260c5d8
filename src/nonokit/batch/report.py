"""What checking one puzzle finds out."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Literal

from nonokit.batch.duplicates import Duplicate, Fingerprint
from nonokit.bitsets import members
from nonokit.clues import clue_text, is_met_by
from nonokit.engine.limits import Limits
from nonokit.engine.reasons import plural
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, NonogramError, OutOfMemoryError, ParseError
from nonokit.grid import Cell, Grid, differing_cells
from nonokit.logic.ambiguity import Ambiguity, ambiguity_of
from nonokit.logic.grading import Difficulty, difficulty_of
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle, clues_drawn, lines_of
from nonokit.remedies import IN_PYTHON, Wording

Requirement = Literal["line", "unique"]

_CELLS_NAMED = 4
# Proving that no other cell varies can be a thousand times as hard as the verdict, and fails the
# puzzle either way. So it gets this much work for each second of the time limit.
_LISTING_WORK = 5_000


@dataclass(frozen=True, kw_only=True)
class Report:
    source: str | None
    """The file, or None for a puzzle that was given as an object."""
    index: int
    """The puzzle's place in its file, or among the objects, from 0."""
    result: Result | None = None
    error: NonogramError | None = None
    """Why there is no result: the input cannot be read, or the work on it failed."""
    problems: tuple[str, ...] = ()
    """A sentence for each reason why the puzzle did not pass."""
    grade: Level | None = None
    """Only a unique puzzle has one, and only if the time sufficed."""
    effort: float | None = None
    """This orders puzzles by how long they should take a person. It is None without a grade."""
    minutes: float | None = None
    """How long a practised player typically takes. None without a grade, and for a variant."""
    sweeps: int | None = None
    first_sweep: int | None = None
    ambiguous: tuple[Cell, ...] = ()
    """Each `(row, column)` that was seen to vary between solutions."""
    ambiguous_complete: bool = False
    """Whether it is proven that no other cell varies."""
    goal_fits: bool | None = None
    """Whether the stored picture meets the clues. None if there is none."""
    duplicate: Duplicate | None = None
    undecided: tuple[Cell, ...] | None = None
    """With `undecided=True`, the cells that line logic leaves open in a puzzle that failed.

    It is None if the puzzle passed or has no known solution, or if the time ran out.
    """
    require: Requirement = "line"
    """What the puzzle needed in order to pass."""
    digest: str | None = None
    """A hash of all in the puzzle that the report depends on. It is None without a result."""

    @property
    def passed(self) -> bool:
        return not self.problems

    @property
    def verdict(self) -> Verdict | None:
        return self.result.verdict if self.result else None

    def to_fields(self) -> dict[str, Any]:
        """The report as `check --json` writes it, and `undecided` if it has that."""
        fields = report_fields(self, IN_PYTHON)
        if self.undecided is not None:
            fields["undecided"] = list(map(list, self.undecided))
        return fields


def report_fields(report: Report, wording: Wording) -> dict[str, Any]:
    """Returns the fields of `check --json`, with the remedy of any error in that wording."""
    fields: dict[str, Any] = {"source": report.source, "index": report.index}
    if isinstance(error := report.error, ParseError):
        if isinstance(error, LimitError):
            # Whatever gave up is shown after its label, so the message need not name the file.
            message = error.in_source(None).worded(wording)
            return fields | {"error": message, "stopped_by": "timeout"}
        return fields | {"error": error.worded(wording)}
    if not report.result:
        cause = "memory" if isinstance(error, MemoryError) else "worker"
        return fields | {"error": str(error), "stopped_by": cause}
    return {
        **fields,
        **report.result.to_fields(),
        "grade": report.grade and report.grade.value,
        "effort": report.effort,
        "minutes": report.minutes,
        "sweeps": report.sweeps,
        "first_sweep": report.first_sweep,
        "passed": report.passed,
        "problems": list(report.problems),
        "ambiguous": list(map(list, report.ambiguous)),
        "ambiguous_complete": report.ambiguous_complete,
        "goal_fits": report.goal_fits,
        "duplicate": report.duplicate and report.duplicate._asdict(),
        "require": report.require,
        "digest": report.digest,
    }


def digest_of(puzzle: Puzzle, fingerprint: Fingerprint) -> str:
    """Returns a hash that changes with anything in the puzzle that its report depends on."""
    details = ascii(
        (fingerprint.orientation, puzzle.title, puzzle.palette, puzzle.goal and puzzle.goal.rows)
    )
    return blake2b(fingerprint.hash + details.encode(), digest_size=8).hexdigest()


def failure(source: str | None, index: int, require: Requirement, error: NonogramError) -> Report:
    return Report(source=source, index=index, require=require, error=error, problems=(str(error),))


def report_on(
    puzzle: Puzzle,
    fingerprint: Fingerprint,
    source: str | None,
    index: int,
    require: Requirement,
    timeout: float | None,
    limits: Limits,
    wants_undecided: bool = False,
) -> Report:
    """One thread does all the work, so that the answer is the same each time."""
    limits = limits.within(timeout)
    try:
        with Solver(puzzle) as solver:
            result = solver.solve(limits)
            goal_problem = _goal_problem(puzzle, puzzle.goal, result) if puzzle.goal else None
            passes = _meets(result, require) and not goal_problem
            undecided = None
            if wants_undecided and not passes:
                undecided = undecided_cells(solver, result, limits)
            difficulty, sweeps, first_sweep = _graded(solver, result, limits)
            ambiguity = Ambiguity((), complete=not result.stopped_by)
            if result.verdict is Verdict.MULTIPLE:
                ambiguity = ambiguity_within(solver, result, timeout, limits)
    except MemoryError as error:
        cause = OutOfMemoryError(str(error) or "there is not enough memory")
        return failure(source, index, require, cause)
    return Report(
        source=source,
        index=index,
        result=result,
        problems=tuple(filter(None, [_verdict_problem(result, ambiguity, require), goal_problem])),
        grade=difficulty.level,
        effort=difficulty.effort,
        minutes=difficulty.minutes,
        sweeps=sweeps,
        first_sweep=first_sweep,
        ambiguous=ambiguity.cells,
        ambiguous_complete=ambiguity.complete,
        goal_fits=not goal_problem if puzzle.goal else None,
        undecided=undecided,
        require=require,
        digest=digest_of(puzzle, fingerprint),
    )


def _graded(
    solver: Solver, result: Result, limits: Limits
) -> tuple[Difficulty, int | None, int | None]:
    try:
        return difficulty_of(solver, result, limits), *solver.sweeps(limits)
    except LimitError:
        return Difficulty(), None, None


def undecided_cells(solver: Solver, result: Result, limits: Limits) -> tuple[Cell, ...] | None:
    """Returns the cells that line logic leaves open, or None without a solution or enough time."""
    if not result.solutions:
        return None
    if result.line_solvable:
        return ()
    try:
        solver.deduce(Level.EXPERT.rank, limits)
    except LimitError:
        return None
    return tuple(divmod(cell, result.puzzle.width) for cell in members(solver.open_cells()))


def ambiguity_within(
    solver: Solver, result: Result, timeout: float | None, limits: Limits
) -> Ambiguity:
    work = None if timeout is None else int(min(timeout * _LISTING_WORK, 2**63))
    return ambiguity_of(solver, result, limits.within(budget=work))


def _meets(result: Result, require: Requirement) -> bool:
    return result.verdict is Verdict.UNIQUE and (require == "unique" or bool(result.line_solvable))


def _verdict_problem(result: Result, ambiguity: Ambiguity, require: Requirement) -> str | None:
    if _meets(result, require):
        return None
    match result.verdict:
        case Verdict.UNIQUE:
            return "Line logic alone does not solve it."
        case Verdict.NONE:
            return f"It has no solution. {result.reason}"
        case Verdict.UNKNOWN:
            return f"No solution was found, but there may be one. {result.reason}"
        case Verdict.SOLVED:
            return f"One solution was found, but there may be others. {result.reason}"
        case Verdict.MULTIPLE:
            cells = ambiguity.cells
            count = ("" if ambiguity.complete else "at least ") + plural(len(cells), "cell")
            return f"Its solutions differ in {count}{listing(cells)}."


def listing(cells: tuple[Cell, ...]) -> str:
    """Returns the end of the sentence about ambiguous cells, which a drawing can replace."""
    named = " ".join(f"r{r + 1}c{c + 1}" for r, c in cells[:_CELLS_NAMED])
    more = f" and {len(cells) - _CELLS_NAMED:,} more" if cells[_CELLS_NAMED:] else ""
    return f": {named}{more}" if cells else ""


def _goal_problem(puzzle: Puzzle, goal: Grid, result: Result) -> str | None:
    if goal in result.solutions or puzzle.is_solution(goal):
        return None
    if result.verdict is Verdict.UNIQUE:
        cells = differing_cells(goal, result.solution)
        return (
            f"The stored goal differs from the solution in {plural(len(cells), 'cell')},"
            f" from row {cells[0][0] + 1}, column {cells[0][1] + 1}."
        )
    for (line, clue, _), drawn in zip(lines_of(puzzle), clues_drawn(puzzle, goal), strict=True):
        if not is_met_by(clue, drawn):
            return (
                f"The stored goal does not fit the clues: {line} reads {clue_text(clue)},"
                f" but the goal has {clue_text(drawn)}."
            )
    return "The stored goal does not fit the given cells."
