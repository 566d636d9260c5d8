"""How hard a puzzle is, on a defined scale."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.questions import ask_difficulty
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.puzzle import Puzzle

_LEVELS = tuple(Level)
FIGURES = ("sweeps", "first_sweep", "tightest", "effort", "minutes")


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
    effort: float | None = None
    """Orders puzzles by how long they should take a person. None without a level."""
    minutes: float | None = None
    """How long a practised player typically takes. None without a level, and for a variant."""

    def to_fields(self) -> dict[str, Any]:
        """The grading as `explain --json` writes it, where the level is called `grade`."""
        return {
            "verdict": self.verdict.value,
            "grade": self.level and self.level.value,
            **{name: getattr(self, name) for name in FIGURES},
        }


class Difficulty(NamedTuple):
    """Each field means what it does in a `Grading`."""

    level: Level | None = None
    effort: float | None = None
    minutes: float | None = None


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
    level, effort, minutes = difficulty_of(solver, result, limits)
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
        effort=effort,
        minutes=minutes,
    )


def solve_for_difficulty(puzzle: Puzzle, limits: Limits) -> Difficulty:
    """Spares the other figures of `grade`. It raises LimitError if a limit comes first."""
    with Solver(puzzle) as solver:
        result = solver.solve(limits)
        if result.stopped_by:
            raise LimitError(result.reason)
        return difficulty_of(solver, result, limits)


def difficulty_of(solver: Solver, result: Result, limits: Limits) -> Difficulty:
    """Only a unique puzzle has a difficulty. For any other, each field is None."""
    if result.verdict is not Verdict.UNIQUE:
        return Difficulty()
    rank, effort, minutes = ask_difficulty(solver, limits)
    return Difficulty(_LEVELS[rank], effort, minutes)
