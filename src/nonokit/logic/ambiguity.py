"""Every cell that is not the same in all of a puzzle's solutions."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from nonokit.engine.attempt import Attempt
from nonokit.engine.crew import Crew, Stopped
from nonokit.engine.options import Settings
from nonokit.errors import OutOfMemoryError
from nonokit.grid import UNKNOWN, Cell, Grid, differing_cells

# Most ambiguous pictures have only a few solutions, and listing them all is the quickest proof.
_LISTED = 16


class Ambiguity(NamedTuple):
    cells: tuple[Cell, ...]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def ambiguity_of(attempt: Attempt, crew: Crew) -> Ambiguity:
    """Goes on from an attempt that has found two solutions, within what is left of its time."""
    first, second = attempt.solutions
    varying = set(differing_cells(first, second))
    try:
        certain = attempt.solver.certain()
        attempt.settings = attempt.settings._replace(counting=True)
        for grid in islice(_solutions(attempt, crew), _LISTED):
            varying.update(differing_cells(first, grid))
        complete = attempt.exhausted or _try_each_cell(attempt, certain, varying, crew)
    except OutOfMemoryError:
        complete = False
    return Ambiguity(tuple(sorted(varying)), complete)


def _try_each_cell(attempt: Attempt, certain: Grid, varying: set[Cell], crew: Crew) -> bool:
    """Asks for a solution in which a cell differs, until each has been seen to or cannot."""
    puzzle, first, timeout = attempt.puzzle, attempt.solutions[0], attempt.settings.timeout
    known, narrowed = list(certain), dict(certain.narrowed)
    doubtful = [(r, c) for r, row in enumerate(known) for c, v in enumerate(row) if v == UNKNOWN]
    for seed, cell in enumerate(doubtful):
        if cell in varying:
            continue
        others = narrowed.pop(cell, puzzle.symbols).replace(first[cell], "")
        if len(others) == 1:
            givens = Grid(_with(known, cell, others), narrowed)
        else:
            givens = Grid(known, narrowed | {cell: others})
        # Each seed leads to a far-off solution, which settles many cells at once.
        left = None if timeout is None else timeout - attempt.seconds
        settings = Settings(first=True, timeout=left, seed=seed, memory=attempt.settings.memory)
        with Attempt(puzzle.replace(givens=givens), settings) as trial:
            if found := next(_solutions(trial, crew), None):
                varying.update(differing_cells(first, found))
            elif trial.exhausted:
                known = _with(known, cell, first[cell])
            else:
                return False
    return True


def _with(rows: list[str], cell: Cell, symbol: str) -> list[str]:
    r, c = cell
    return [*rows[:r], rows[r][:c] + symbol + rows[r][c + 1 :], *rows[r + 1 :]]


def _solutions(attempt: Attempt, crew: Crew) -> Iterator[Grid]:
    while not attempt.done:
        if crew.stopping:
            raise Stopped
        if attempt.step():
            yield attempt.checked(attempt.solver.solution())
