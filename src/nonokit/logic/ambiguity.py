"""Every cell that is not the same in all of a puzzle's solutions."""

from contextlib import suppress
from typing import NamedTuple

from nonokit.bitsets import in_several, members, set_of
from nonokit.engine.limits import Limits
from nonokit.engine.parts import part_alone, together, varied_solutions, widening
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, OutOfMemoryError
from nonokit.grid import Cell, to_planes


class Ambiguity(NamedTuple):
    cells: tuple[Cell, ...]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def ambiguity_of(solver: Solver, result: Result, limits: Limits) -> Ambiguity:
    """Goes on with a solver that has just found a second solution."""
    puzzle, complete = result.puzzle, False
    first, second = (to_planes(solution, puzzle.symbols) for solution in result.solutions)
    seen = together(first, second)
    with suppress(LimitError, OutOfMemoryError):
        *smaller, largest = solver.parts(limits)
        options = solver.deduced_planes()
        for part in smaller:
            for found in varied_solutions(part_alone(puzzle, options, first, part), limits):
                seen = together(seen, found)
        # The largest part keeps the search that has already learnt about it.
        area = puzzle.width * puzzle.height
        elsewhere = (1 << area) - 1 ^ set_of(largest, area)
        for found in widening(solver, tuple(cells | elsewhere for cells in seen), limits):
            seen = together(seen, found)
        complete = True
    cells = tuple(divmod(cell, puzzle.width) for cell in members(in_several(seen)))
    return Ambiguity(cells, complete)
