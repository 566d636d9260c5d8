"""What must be known about a puzzle before it is printed."""

from typing import NamedTuple

from nonokit.batch.checking import TIMEOUT as CHECK_TIMEOUT
from nonokit.batch.report import ambiguity_within, undecided_cells
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import Cell
from nonokit.logic.grading import Difficulty, difficulty_of
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle


class Assessment(NamedTuple):
    """Each field means what it does in a `Report`."""

    result: Result
    grade: Level | None = None
    effort: float | None = None
    minutes: float | None = None
    ambiguous: tuple[Cell, ...] = ()
    undecided: tuple[Cell, ...] | None = None


def assess(puzzle: Puzzle, timeout: float, wants_undecided: bool) -> Assessment:
    """Solving gets `timeout` seconds, and all that follows it gets as many again."""
    with Solver(puzzle) as solver:
        result = solver.solve(Limits(timeout))
        limits = Limits(timeout)
        undecided = undecided_cells(solver, result, limits) if wants_undecided else None
        if result.verdict is Verdict.MULTIPLE:
            ambiguity = ambiguity_within(solver, result, CHECK_TIMEOUT, limits)
            return Assessment(result, ambiguous=ambiguity.cells, undecided=undecided)
        try:
            difficulty = difficulty_of(solver, result, limits)
        except LimitError:
            difficulty = Difficulty()
        return Assessment(result, *difficulty, undecided=undecided)
