"""Every cell that is not the same in all of a puzzle's solutions."""

from contextlib import suppress
from operator import or_
from typing import NamedTuple

from nonokit.bitsets import in_several, members
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, OutOfMemoryError
from nonokit.grid import Cell, Grid, to_planes


class Ambiguity(NamedTuple):
    cells: tuple[Cell, ...]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def ambiguity_of(solver: Solver, result: Result, limits: Limits) -> Ambiguity:
    """Goes on with a solver that has just found a second solution."""
    symbols, complete = result.puzzle.symbols, False
    seen = to_planes(result.solutions[0], symbols)
    found: Grid | None = result.solutions[1]
    with suppress(LimitError, OutOfMemoryError):
        while found:
            seen = tuple(map(or_, seen, to_planes(found, symbols)))
            solver.differ_from(seen)
            found = solver.next_solution(limits)
        complete = True
    cells = tuple(divmod(cell, result.puzzle.width) for cell in members(in_several(seen)))
    return Ambiguity(cells, complete)
