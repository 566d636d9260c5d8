"""Every cell that is not the same in all of a puzzle's solutions."""

from typing import NamedTuple

from nonokit.engine.attempt import Attempt
from nonokit.engine.crew import Crew, Stopped
from nonokit.engine.native import NativeSolver
from nonokit.errors import OutOfMemoryError
from nonokit.grid import UNKNOWN, Cell, Grid, differing_cells


class Ambiguity(NamedTuple):
    cells: tuple[Cell, ...]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def ambiguity_of(attempt: Attempt, crew: Crew) -> Ambiguity:
    """Goes on from an attempt that has found two solutions, within what is left of its time."""
    solver, (first, second) = attempt.solver, attempt.solutions
    assert isinstance(solver, NativeSolver)
    attempt.settings = attempt.settings._replace(counting=True)
    agreed = list(first)
    found: Grid | None = second
    try:
        while found:
            for r, c in differing_cells(first, found):
                agreed[r] = agreed[r][:c] + UNKNOWN + agreed[r][c + 1 :]
            solver.differ_from(Grid(agreed))
            found = _next_solution(attempt, crew)
    except OutOfMemoryError:
        pass
    return Ambiguity(differing_cells(first, Grid(agreed)), attempt.exhausted)


def _next_solution(attempt: Attempt, crew: Crew) -> Grid | None:
    while not attempt.done:
        if crew.stopping:
            raise Stopped
        if attempt.step():
            return attempt.checked(attempt.solver.solution())
    return None
