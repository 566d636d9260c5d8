"""Cells that a repair must leave alone, and the cases in which they leave it nothing to do."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, groupby, product

from nonokit.author.draft import Changes, Draft
from nonokit.author.shape import Shape
from nonokit.chosen_cells import Cells, cells_in
from nonokit.clues import Clue, clue_of
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, ParseError
from nonokit.formats.reading import read
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid, cut_into_rows, to_planes
from nonokit.puzzle import Puzzle

# If the free cells can be painted in at most this many ways, all of them are tried.
_FEW_WAYS = 2048
_OTHER_SOLUTIONS, _OTHER_SOLUTIONS_WORK = 50, 200_000


def read_locks(
    path: str | os.PathLike[str], puzzle: Puzzle, encoding: str | None = None
) -> list[Cell]:
    """Returns the cells that are `#` in a grid of the puzzle's size."""
    name, grid = os.fspath(path), read(path, "grid", encoding=encoding).goal
    assert grid
    if (grid.width, grid.height) != (puzzle.width, puzzle.height):
        sizes = f"{grid.width}×{grid.height}, but the puzzle is {puzzle.width}×{puzzle.height}"
        raise ParseError(f"the grid of locks is {sizes}", None, name)
    if strange := set("".join(grid)) - {FILLED, *puzzle.symbols}:
        key = f"write {FILLED} for a locked cell and {BLANK} for a free one"
        raise ParseError(f"{min(strange)!r} means nothing here; {key}", None, name)
    return [(r, c) for r, row in enumerate(grid) for c, sign in enumerate(row) if sign == FILLED]


def numbered(locked: Cells, puzzle: Puzzle) -> frozenset[int]:
    """Checks a caller's cells, and returns the numbers that a draft gives them."""
    cells = cells_in(locked, puzzle.width, puzzle.height, "locked")
    return frozenset(r * puzzle.width + c for r, c in cells)


def has_few_ways(draft: Draft) -> bool:
    free = len(draft.cells) - len(draft.fixed)
    return bool(draft.locked) and len(draft.symbols) ** min(free, 64) <= _FEW_WAYS


def fewest_changes(draft: Draft, shape: Shape | None, level: int) -> Changes | None:
    """Tries every way to paint the free cells, and returns None if `level` finishes none."""
    free = [cell for cell in range(len(draft.cells)) if cell not in draft.fixed]
    colors = range(len(draft.symbols))
    for count in range(len(free) + 1):
        for cells in combinations(free, count):
            others = ([color for color in colors if color != draft.cells[cell]] for cell in cells)
            for painted in product(*others):
                changes = dict(zip(cells, painted, strict=True))
                if draft.mirrored(changes) != changes or (
                    shape and not shape.allows(draft, changes)
                ):
                    continue
                if not draft.stuck_after(changes, level):
                    return changes
    return None


def ambiguous_lock(draft: Draft) -> int | None:
    """Looks for a locked cell that is ambiguous however the free cells are painted.

    That is so if another solution differs only deep inside the locks, and each unbroken
    stretch of locked cells has the same blocks in both.
    """
    picture, width, size = draft.grid(), draft.width, len(draft.cells)

    def is_deep(cell: int) -> bool:
        around = [cell, cell - width, cell + width]
        if cell % width > 0:
            around.append(cell - 1)
        if cell % width < width - 1:
            around.append(cell + 1)
        return all(other in draft.fixed for other in around if 0 <= other < size)

    signs = "".join(picture)
    loosened = "".join(UNKNOWN if is_deep(cell) else sign for cell, sign in enumerate(signs))
    limits = draft.limits.share_of_time(1 / 8).within(budget=_OTHER_SOLUTIONS_WORK)
    with suppress(LimitError), Solver(draft.puzzle()) as solver:
        solver.assume(to_planes(cut_into_rows(loosened, width), draft.symbols))
        for _ in range(_OTHER_SOLUTIONS):
            if not (other_solution := solver.next_solution(limits)):
                break
            if other_solution != picture and [*_stretches(other_solution, draft)] == [
                *_stretches(picture, draft)
            ]:
                return next(
                    cell for cell, sign in enumerate("".join(other_solution)) if sign != signs[cell]
                )
    return None


def _stretches(grid: Grid, draft: Draft) -> Iterator[Clue]:
    signs = "".join(grid)
    for line in draft.lines():
        for is_fixed, cells in groupby(line, draft.fixed.__contains__):
            if is_fixed:
                yield clue_of("".join(signs[cell] for cell in cells))
