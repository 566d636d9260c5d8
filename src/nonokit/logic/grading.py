"""How hard a puzzle is, on a defined scale."""

from dataclasses import dataclass
from time import perf_counter

from nonokit.engine.crew import Crew
from nonokit.engine.options import SolveOptions, settings_from
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Status
from nonokit.engine.solving import solve
from nonokit.errors import LimitError, PuzzleError, quoted
from nonokit.logic.deducing import Deduction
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
    check_request(puzzle, timeout, budget)
    started = perf_counter()
    with Deduction(puzzle, timeout=timeout, budget=budget) as deduction:
        level = _line_level(deduction)
        if level:
            return _grading(deduction, Verdict.UNIQUE, level)
        result = solve(puzzle, timeout=time_left(timeout, started), budget=budget)
        if result.stopped_by:
            raise LimitError(f"the {result.stopped_by} ran out before the puzzle was graded")
        return _grading(deduction, result.verdict, _deep_level(deduction, result))


def grade_with(result: Result, timeout: float | None = None, crew: Crew | None = None) -> Grading:
    """Grades a puzzle that has been solved already, whatever its verdict."""
    with Deduction(result.puzzle, timeout=timeout, crew=crew) as deduction:
        by_lines = result.verdict is Verdict.UNIQUE and result.line_solvable
        level = _line_level(deduction) if by_lines else _deep_level(deduction, result)
        return _grading(deduction, result.verdict, level)


def check_request(puzzle: Puzzle, timeout: float | None, budget: int | None = None) -> None:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError(f"expected a Puzzle, not {quoted(puzzle)}")
    settings_from(SolveOptions(timeout=timeout, budget=budget))


def time_left(timeout: float | None, started: float) -> float | None:
    return None if timeout is None else max(0.0, timeout - (perf_counter() - started))


def _line_level(deduction: Deduction) -> Level | None:
    # A higher level can go on from where a lower one stopped, as rules only gain from knowing more.
    return next((level for level in LINE_LEVELS if deduction.apply(level) is Status.FOUND), None)


def _deep_level(deduction: Deduction, result: Result) -> Level | None:
    if result.verdict is not Verdict.UNIQUE:
        return None
    return Level.LOOKAHEAD if deduction.apply(Level.LOOKAHEAD) is Status.FOUND else Level.SEARCH


def _grading(deduction: Deduction, verdict: Verdict, level: Level | None) -> Grading:
    sweeps, first_sweep = deduction.sweeps()
    tightest = None if level is None else deduction.tightest(level) if level in LINE_LEVELS else 0
    return Grading(
        verdict=verdict, level=level, sweeps=sweeps, first_sweep=first_sweep, tightest=tightest
    )
