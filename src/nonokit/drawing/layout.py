"""Lays out a puzzle's clues, cells and grid lines. Every picture format draws this one layout."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle, groupby, pairwise
from typing import NamedTuple

from nonokit.caps import CAPS
from nonokit.clues import Line
from nonokit.drawing.clue_layout import ClueLayout
from nonokit.drawing.hexagon_layout import hexagon_shapes, hexagon_size, lane_reach, lane_shapes
from nonokit.drawing.pen import (
    CELL,
    MARGIN,
    MARK_COLOR,
    USUAL_PEN,
    Pen,
    cross,
    edge_of,
    is_pale,
    outline,
    strip,
)
from nonokit.drawing.shapes import WHITE, Box, Drawing, Shape, Stroke
from nonokit.drawing.silhouettes import half_cell, shapes_left
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED, OUTSIDE, UNKNOWN, Cell, Grid, symbols_in
from nonokit.hexagon import Hexagon
from nonokit.puzzle import Puzzle, geometry_of

_SPARE_COLORS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442")


class Reach(NamedTuple):
    """How far the clues reach beyond each side of the box round a grid."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


def lay_out(
    puzzle: Puzzle | None,
    grid: Grid,
    *,
    clues: bool = True,
    marked: Collection[Cell] = (),
    pen: Pen = USUAL_PEN,
    bands: Mapping[Line, str] | None = None,
) -> Drawing:
    """Draws a grid, `CELL` units to a cell, with the puzzle's colours and clues if it has one.

    `bands` gives some lines' clues a tint of their own.
    """
    colors = {FILLED: pen.paint, **(puzzle.palette if puzzle else _spare_colors(grid))}
    reach = clue_reach(puzzle, pen) if puzzle and clues else Reach()
    left, top = MARGIN + reach.left, MARGIN + reach.top
    shapes: list[Shape] = []
    geometry = geometry_of(puzzle) if puzzle else hexagon_of(grid)
    if isinstance(geometry, Hexagon):
        inside = [*lane_shapes(puzzle, geometry, pen, bands or {})] if puzzle and clues else []
        inside += hexagon_shapes(geometry, grid, colors, marked, pen)
        board = Drawing(*hexagon_size(geometry), inside)
    else:
        if puzzle and clues:
            shapes += ClueLayout(puzzle, pen).shapes(left, top, bands or {})
        board = _squares(grid, colors, marked, pen)
    shapes += board.placed(left, top)
    right, bottom = left + board.width + reach.right, top + board.height + reach.bottom
    return Drawing(right + MARGIN, bottom + MARGIN, shapes)


def clue_reach(puzzle: Puzzle, pen: Pen = USUAL_PEN) -> Reach:
    if isinstance(geometry := geometry_of(puzzle), Hexagon):
        return Reach(*lane_reach(puzzle, geometry))
    return Reach(*ClueLayout(puzzle, pen).room())


def clue_room(puzzle: Puzzle, pen: Pen = USUAL_PEN) -> tuple[float, float]:
    """Returns what the clues add to the grid's width and to its height."""
    left, top, right, bottom = clue_reach(puzzle, pen)
    return left + right, top + bottom


def grid_sides(puzzle: Puzzle) -> tuple[float, float]:
    """Returns the width and the height of the box round a puzzle's grid, counted in `CELL`s."""
    if isinstance(geometry := geometry_of(puzzle), Hexagon):
        return hexagon_size(geometry)[0] / CELL, puzzle.height
    return puzzle.width, puzzle.height


def starting_grid(puzzle: Puzzle) -> Grid:
    """Returns the grid that a player is handed, which has only the given cells."""
    empty = Grid([UNKNOWN * puzzle.width] * puzzle.height)
    return puzzle.givens or geometry_of(puzzle).outlined(empty)


def side_by_side(drawings: Sequence[Drawing], width: float = math.inf) -> Drawing:
    """Sets drawings side by side, and starts a new row wherever they would be too wide."""
    shapes: list[Shape] = []
    x = y = right = bottom = 0.0
    for drawing in drawings:
        if x and x + drawing.width > width:
            x, y = 0, bottom + CELL / 2
        shapes += drawing.placed(x, y)
        right, bottom = max(right, x + drawing.width), max(bottom, y + drawing.height)
        x += drawing.width + CELL
    return Drawing(right, bottom, shapes, drawings[0].background)


def _spare_colors(grid: Grid) -> dict[str, str]:
    """Picks colours for a grid that comes without its puzzle, and so has no palette."""
    letters = symbols_in(grid) - {BLANK, FILLED, UNKNOWN, *CAPS}
    return dict(zip(sorted(letters), cycle(_SPARE_COLORS)))


def hexagon_of(grid: Grid) -> Hexagon | None:
    """A grid that comes without its puzzle is a triddler's if its spaces leave a hexagon."""
    if OUTSIDE not in symbols_in(grid):
        return None
    try:
        hexagon = Hexagon.around(grid)
        return hexagon if hexagon.laid_out(grid.rows, "drawn") == list(grid.rows) else None
    except PuzzleError:
        return None


def _squares(grid: Grid, colors: Mapping[str, str], marked: Collection[Cell], pen: Pen) -> Drawing:
    shapes = [*_cells(grid, colors, pen), *_grid_lines(grid, pen)]
    if not pen.is_ruled:
        shapes += _edges_on_paper(grid, colors, pen.thin)
    for r, c in marked:
        box = c * CELL + 2, r * CELL + 2, CELL - 4, CELL - 4
        shapes += outline(*box, pen.mark_weight, MARK_COLOR)
    return Drawing(grid.width * CELL, grid.height * CELL, shapes)


def _cells(grid: Grid, colors: Mapping[str, str], pen: Pen) -> Iterator[Shape]:
    """A cap is a half cell, unless the palette makes it the letter of a colour."""
    crossed, weight = pen.always_crosses or not grid.complete, pen.cross_weight
    caps = set(CAPS).intersection(symbols_in(grid)) - set(colors)
    for r, row in enumerate(grid):
        x, y = 0, r * CELL
        for symbol, run in groupby(row):
            places = range(x, x + len(list(run)) * CELL, CELL)
            if symbol == BLANK:
                for place in places if crossed else ():
                    yield from cross(place + CELL / 2, y + CELL / 2, 3, weight, pen.cross)
            elif symbol in caps:
                yield from (half_cell(Box(at, y, CELL, CELL, pen.paint), symbol) for at in places)
            elif symbol != UNKNOWN:
                yield Box(x, y, places.stop - x, CELL, colors[symbol])
                for place in places if is_pale(colors[symbol]) else ():
                    yield from _pale_mark(Box(place, y, CELL, CELL, colors[symbol]), pen)
            x = places.stop
    for (r, c), options in grid.narrowed.items():
        if caps:
            cell = Box(c * CELL, r * CELL, CELL, CELL, "")
            yield from shapes_left(cell, options, pen.cross, pen.thin)
        else:
            paints = [colors.get(option, WHITE) for option in options]
            yield from strip(c * CELL + 3, r * CELL + CELL - 8, CELL - 6, paints, pen.thin)


def _pale_mark(cell: Box, pen: Pen) -> Iterator[Stroke]:
    """Marks a cell as painted. A plain picture is small, so there it is hatched."""
    ink = edge_of(cell.color) or pen.ink
    if pen.is_ruled:
        yield from outline(*cell.inset(4)[:4], pen.thin, ink)
    else:
        x, y, width, height, _ = cell.inset(5)
        yield Stroke(x, y + height, x + width, y, pen.thin, ink)


def _edges_on_paper(grid: Grid, colors: Mapping[str, str], weight: float) -> Iterator[Stroke]:
    """Draws a line wherever a light colour meets the paper."""
    edges = {symbol: edge_of(color) for symbol, color in colors.items()}
    if not any(edges.values()):
        return
    for is_across, lines in (True, [*grid]), (False, [*zip(*grid, strict=True)]):
        for number, (before, after) in enumerate(pairwise(lines), 1):
            inks = (
                edges.get(one if other == BLANK else other) if BLANK in (one, other) else None
                for one, other in zip(before, after, strict=True)
            )
            start, at = 0, number * CELL
            for ink, run in groupby(inks):
                end = start + len(list(run)) * CELL
                if ink:
                    ends = (start, at, end, at) if is_across else (at, start, at, end)
                    yield Stroke(*ends, weight, ink)
                start = end


def _grid_lines(grid: Grid, pen: Pen) -> Iterator[Stroke]:
    width, height = grid.width * CELL, grid.height * CELL
    kinds = (CELL, pen.thin, pen.thin_color), (5 * CELL, pen.heavy, pen.heavy_color)
    for step, weight, color in kinds if pen.is_ruled else ():
        for x in range(step, width, step):
            yield Stroke(x, 0, x, height, weight, color)
        for y in range(step, height, step):
            yield Stroke(0, y, width, y, weight, color)
    edge = pen.heavy_color if pen.is_ruled else pen.thin_color
    yield from outline(0, 0, width, height, pen.heavy, edge)
