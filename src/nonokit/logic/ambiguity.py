"""Every cell that is not the same in all of a puzzle's solutions."""

from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

from nonokit.engine.attempt import Attempt
from nonokit.engine.crew import Crew, Stopped
from nonokit.engine.options import Settings
from nonokit.engine.result import Limit
from nonokit.errors import LimitError, OutOfMemoryError
from nonokit.grid import UNKNOWN, Cell, Grid, differing_cells
from nonokit.logic.deducing import Deduction
from nonokit.logic.steps import Level

# Most ambiguous pictures have only a few solutions, and listing them all is the quickest proof.
_LISTED = 16
_FIRST_BUDGET = 10_000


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
    except (LimitError, OutOfMemoryError):
        complete = False
    return Ambiguity(tuple(sorted(varying)), complete)


def _try_each_cell(attempt: Attempt, known: Grid, varying: set[Cell], crew: Crew) -> bool:
    """Asks for a solution in which a cell differs, until each has been seen to or cannot."""
    puzzle, first = attempt.puzzle, attempt.solutions[0]
    known = _deduced(attempt, known, crew)
    cells = [(r, c) for r, row in enumerate(known) for c, v in enumerate(row) if v == UNKNOWN]
    Random(0).shuffle(cells)  # cells that lie far apart tell more than neighbours do
    doubtful, budget = deque(cells), _FIRST_BUDGET
    for seed in count():
        while doubtful and (doubtful[0] in varying or known[doubtful[0]] != UNKNOWN):
            doubtful.popleft()
        if not doubtful:
            break
        cell = doubtful.popleft()
        others = known.narrowed.get(cell, puzzle.symbols).replace(first[cell], "")
        settings = Settings(first=True, timeout=_time_left(attempt), budget=budget, seed=seed)
        with Attempt(puzzle.with_givens(_narrowed(known, cell, others)), settings) as trial:
            found = next(_solutions(trial, crew), None)
        if found:
            varying.update(differing_cells(first, found))
        elif trial.stopped_by is Limit.TIMEOUT:
            return False
        elif trial.exhausted:
            known = _deduced(attempt, _narrowed(known, cell, first[cell]), crew)
        else:
            # It can wait: settling the easy cells often settles the hard ones.
            doubtful.append(cell)
            budget += budget // 16
    return True


def _deduced(attempt: Attempt, known: Grid, crew: Crew) -> Grid:
    puzzle = attempt.puzzle.with_givens(known)
    with Deduction(puzzle, timeout=_time_left(attempt), crew=crew) as deduction:
        deduction.apply(Level.LOOKAHEAD)
        return deduction.known


def _time_left(attempt: Attempt) -> float | None:
    timeout = attempt.settings.timeout
    return None if timeout is None else timeout - attempt.seconds


def _narrowed(grid: Grid, cell: Cell, options: str) -> Grid:
    rows, narrowed, (r, c) = list(grid), {**grid.narrowed, cell: options}, cell
    if len(options) == 1:
        rows[r] = rows[r][:c] + narrowed.pop(cell) + rows[r][c + 1 :]
    return Grid(rows, narrowed)


def _solutions(attempt: Attempt, crew: Crew) -> Iterator[Grid]:
    while not attempt.done:
        if crew.stopping:
            raise Stopped
        if attempt.step():
            yield attempt.checked(attempt.solver.solution())
