"""A puzzle, a grid or a result as a picture."""

from collections.abc import Collection
from typing import Protocol, runtime_checkable

from nonokit.drawing.layout import CELL, lay_out, side_by_side, starting_grid
from nonokit.drawing.svg import to_svg
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import Cell, Grid, differing_cells
from nonokit.puzzle import Puzzle, check_grid


@runtime_checkable
class Solved(Protocol):
    """A `Result`, which lies in a layer above this one."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def solutions(self) -> tuple[Grid, ...]: ...
    @property
    def partial(self) -> Grid | None: ...


def render(
    subject: Puzzle | Grid | Solved,
    grid: Grid | None = None,
    *,
    clues: bool = True,
    marked: Collection[Cell] = (),
    cell: float = CELL,
) -> str:
    """Draws a puzzle (with `grid` filled in, or else its givens), a bare grid, or a result."""
    puzzle, grids = _parts(subject, grid)
    if len(grids) == 2:
        marked = [*marked, *differing_cells(*grids)]
    drawing = side_by_side([lay_out(puzzle, one, clues=clues, marked=marked) for one in grids])
    return to_svg(drawing.scaled(cell / CELL), f"Nonogram, {grids[0].width}×{grids[0].height}")


def _parts(subject: object, grid: Grid | None) -> tuple[Puzzle | None, tuple[Grid, ...]]:
    if isinstance(subject, Puzzle):
        if grid is not None:
            check_grid(subject, grid, "drawn")
        return subject, (grid or starting_grid(subject),)
    if isinstance(subject, Grid):
        return None, (subject,)
    if isinstance(subject, Solved):
        puzzle = subject.puzzle
        return puzzle, subject.solutions or (subject.partial or starting_grid(puzzle),)
    raise PuzzleError(f"expected a Puzzle, a Grid or a Result, not {quoted(subject)}")


def notebook_svg(subject: Puzzle | Grid | Solved) -> str | None:
    """What Jupyter shows. None, for text instead, if a picture would stall the notebook."""
    _, (grid, *_) = _parts(subject, None)
    side = max(grid.width, grid.height)
    return render(subject, cell=max(6, min(CELL, 600 // side))) if side <= 200 else None
