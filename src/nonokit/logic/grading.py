"""How hard a puzzle is, on a defined scale."""

from dataclasses import dataclass

from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.logic.steps import LINE_LEVELS, Level
from nonokit.puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class Grading:
    verdict: Verdict
    level: Level | None
    """The lowest level that finishes the puzzle. Only a unique puzzle has one."""
    sweeps: int
    """How many sweeps of every row and then every column decide something."""
    first_sweep: int
    """How many cells are known after the first."""
    tightest: int | None
    """The fewest lines that offer a move at that level: 0 beyond line logic, None without one."""


def grade(puzzle: Puzzle, *, timeout: float | None = None, budget: int | None = None) -> Grading:
    """Grades a puzzle. Raises LimitError if the seconds or the work run out first."""
    check_puzzle(puzzle)
    limits = limits_from(timeout, budget)
    with Solver(puzzle) as solver:
        result = solver.solve(limits)
        if result.stopped_by:
            raise LimitError(f"the {result.stopped_by} ran out before the puzzle was graded")
        return grade_with(solver, result, limits)


def grade_with(solver: Solver, result: Result, limits: Limits) -> Grading:
    """Grades a puzzle with the solver that found its result, whatever the verdict."""
    level = level_with(solver, result, limits)
    sweeps, first_sweep = solver.sweeps(limits)
    tightest = None if level is None else 0
    if level in LINE_LEVELS:
        tightest = solver.tightest(level.rank, limits)
    return Grading(
        verdict=result.verdict,
        level=level,
        sweeps=sweeps,
        first_sweep=first_sweep,
        tightest=tightest,
    )


def level_with(solver: Solver, result: Result, limits: Limits) -> Level | None:
    """The level alone."""
    if result.verdict is not Verdict.UNIQUE:
        return None
    solver.forget_deductions()
    *tried, last = LINE_LEVELS if result.line_solvable else (Level.LOOKAHEAD, Level.SEARCH)
    # A higher level can go on from where a lower one stopped, as rules only gain from knowing more.
    finishing = (level for level in tried if solver.deduce(level.rank, limits) is Status.FOUND)
    return next(finishing, last)
