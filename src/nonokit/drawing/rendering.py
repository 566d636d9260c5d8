"""Renders a puzzle, a grid or a result as a picture."""

import math
from typing import Literal, Protocol, TypeAlias, get_args, overload, runtime_checkable

from nonokit.arguments import as_real
from nonokit.chosen_cells import Cells, cells_in
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.layout import hexagon_of, lay_out, side_by_side, starting_grid
from nonokit.drawing.pdf import PdfPage, to_pdf
from nonokit.drawing.pen import CELL
from nonokit.drawing.png import MAX_PIXELS, to_png
from nonokit.drawing.shapes import Drawing
from nonokit.drawing.svg import to_svg
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import OUTSIDE, Cell, Grid, GridLike, as_grid, differing_cells, is_meant_as_grid
from nonokit.hexagon import Hexagon
from nonokit.puzzle import Puzzle, check_grid, geometry_of

PictureFormat: TypeAlias = Literal["svg", "png", "pdf"]
FORMATS: tuple[PictureFormat, ...] = get_args(PictureFormat)
_PNG_CELL, _LARGEST_CELL = 30, 1_000
_LARGEST_PAGE = 14_400  # PDF readers crop a page whose side has more points than this.


@runtime_checkable
class Solved(Protocol):
    """Stands in for `Result`, which lies in a higher layer and so cannot be imported here."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def verdict(self) -> str: ...
    @property
    def solutions(self) -> tuple[Grid, ...]: ...
    @property
    def partial(self) -> Grid | None: ...


@overload
def render(
    subject: Puzzle | GridLike | Solved,
    grid: GridLike | None = ...,
    *,
    format: Literal["svg"] = ...,
    clues: bool = ...,
    marked: Cells = ...,
    cell: float | None = ...,
) -> str: ...
@overload
def render(
    subject: Puzzle | GridLike | Solved,
    grid: GridLike | None = ...,
    *,
    format: Literal["png", "pdf"],
    clues: bool = ...,
    marked: Cells = ...,
    cell: float | None = ...,
) -> bytes: ...
def render(
    subject: Puzzle | GridLike | Solved,
    grid: GridLike | None = None,
    *,
    format: PictureFormat = "svg",
    clues: bool = True,
    marked: Cells = (),
    cell: float | None = None,
) -> str | bytes:
    """Draws a puzzle (with `grid` filled in, or else its givens), a bare grid, or a result.

    SVG is returned as text, and PNG and PDF as bytes. The `marked` cells are outlined, as are those
    where a result's two solutions differ. `cell` is a row's height, in pixels or a PDF's points.
    """
    puzzle, grids = _puzzle_and_grids(subject, grid)
    outlined = marked_cells(marked, grids[0])
    if len(grids) == 2:
        outlined += differing_cells(*grids)
    drawing = side_by_side([lay_out(puzzle, one, clues=clues, marked=outlined) for one in grids])
    return encoded(drawing, format, cell, _label(puzzle, grids[0]), Fonts())


def marked_cells(marked: Cells, grid: Grid) -> list[Cell]:
    """Checks the cells that a caller wants outlined."""
    cells = cells_in(marked, grid.width, grid.height, "marked")
    outside = next((cell for cell in cells if grid[cell] == OUTSIDE), None)
    if outside and hexagon_of(grid):
        raise PuzzleError(f"the marked cell {outside} lies outside the triddler's hexagon")
    return cells


def notebook_svg(subject: Puzzle | Grid | Solved) -> str | None:
    """Returns the picture for Jupyter, or None if it is so large that text is better."""
    _, (grid, *_) = _puzzle_and_grids(subject, None)
    side = max(grid.width, grid.height)
    return render(subject, cell=max(6, min(CELL, 600 // side))) if side <= 200 else None


def encoded(
    drawing: Drawing, format: str, cell: float | None, label: str, fonts: Fonts
) -> str | bytes:
    """Writes a drawing in a format, scaled so that a cell's side is `cell`."""
    if format not in FORMATS:
        raise PuzzleError(f"the format must be 'svg', 'png' or 'pdf', not {quoted(format)}")
    side = _usual_cell(drawing, format) if cell is None else as_real(cell)
    if side is None or not (cell is None or 1 <= side <= _LARGEST_CELL):
        raise PuzzleError(f"cell must be from 1 to {_LARGEST_CELL:,}, not {quoted(cell)}")
    drawing = drawing.scaled(side / CELL)
    if format == "svg":
        return to_svg(drawing, label)
    return to_png(drawing, fonts) if format == "png" else to_pdf([PdfPage(drawing)], label, fonts)


def puzzle_of(subject: object) -> Puzzle:
    if isinstance(subject, Puzzle):
        return subject
    if isinstance(subject, Solved):
        return subject.puzzle
    raise PuzzleError(f"expected a Puzzle or a Result, not {quoted(subject)}")


def _label(puzzle: Puzzle | None, grid: Grid) -> str:
    geometry = geometry_of(puzzle) if puzzle else hexagon_of(grid)
    if isinstance(geometry, Hexagon):
        return f"Triddler, {geometry.inside.bit_count():,} cells"
    return f"Nonogram, {grid.width}×{grid.height}"


def _usual_cell(drawing: Drawing, format: str) -> float:
    """Returns the usual size of a cell, or less if the format could not hold the drawing."""
    if format == "png":
        scale = math.sqrt(0.99 * MAX_PIXELS / (drawing.width * drawing.height))
        return min(_PNG_CELL, max(int(CELL * scale), 1))
    if format == "pdf":
        return CELL * min(1, _LARGEST_PAGE / max(drawing.width, drawing.height))
    return CELL


def _puzzle_and_grids(
    subject: object, grid: GridLike | None
) -> tuple[Puzzle | None, tuple[Grid, ...]]:
    if is_meant_as_grid(subject) and grid is None:
        return None, (as_grid(subject),)
    puzzle = puzzle_of(subject)
    if grid is not None:
        return puzzle, (check_grid(puzzle, grid, "drawn"),)
    if isinstance(subject, Solved):
        return puzzle, subject.solutions or (subject.partial or starting_grid(puzzle),)
    return puzzle, (starting_grid(puzzle),)
