"""Every cell that is not the same in all of a puzzle's solutions."""

from typing import NamedTuple

from nonokit.engine.limits import Limits
from nonokit.engine.questions import varying_cells
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.grid import Cell


class Ambiguity(NamedTuple):
    cells: tuple[Cell, ...]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def ambiguity_of(solver: Solver, result: Result, limits: Limits) -> Ambiguity:
    """Goes on with a solver that has just found a second solution."""
    cells, complete = varying_cells(solver, result.solutions, limits)
    return Ambiguity(tuple(divmod(cell, result.puzzle.width) for cell in cells), complete)
