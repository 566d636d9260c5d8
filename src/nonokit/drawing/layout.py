"""Lays out a puzzle's clues, cells and grid lines. Every picture format draws this one layout."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, groupby, pairwise
from typing import NamedTuple

from nonokit.clues import Clue, Line
from nonokit.drawing.colors import code_of, color_of, contrast
from nonokit.drawing.shapes import GREY, WHITE, Box, Drawing, Shape, Stroke, Text
from nonokit.grid import BLANK, FILLED, UNKNOWN, Cell, Grid, symbols_in
from nonokit.puzzle import BLACK, Puzzle

CELL = 20
MARGIN = 4
_CLEARANCE = 2  # This lies between the clues and the grid.
NUMBER_SIZE = 12.5
# As shares of the font size, these are a digit's width in the widest common sans-serif, and half of
# a digit's height.
_DIGIT_WIDTH, _HALF_HEIGHT = 0.64, 0.36
_GAP, _CHIP_PADDING = 0.64, 0.16  # These are shares of the font size too.
_THIN, _HEAVY = 0.7, 1.8
_GRID_LINE_COLOR, _BAND_COLOR, _MARK_COLOR = "#8c8c8c", "#efefef", "#ff8c00"
_CLEAR_CONTRAST = 3  # WCAG asks this of a shape that must be seen.
_PALE_LEVEL, _PALE_CONTRAST = 0xDC, 1.15
_EDGE_SHADE = 0.42
_SPARE_COLORS = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#f0e442")


class Pen(NamedTuple):
    """The sizes of numbers and lines. A book sets its own, to keep them thick enough to print."""

    number: float = NUMBER_SIZE
    digit_width: float = _DIGIT_WIDTH
    gap: float = _GAP
    """This lies between a clue's numbers. Like `digit_width`, it is a share of their size."""
    thin: float = _THIN
    heavy: float = _HEAVY
    band: str = _BAND_COLOR
    """This tint lies behind every other clue, except in colour, where it could pass for a block."""
    is_ruled: bool = True
    ink: str = BLACK
    faint_ink: str = GREY
    paint: str = BLACK
    cross: str = GREY
    thin_color: str = _GRID_LINE_COLOR
    heavy_color: str = BLACK
    always_crosses: bool = False
    """Crosses would only clutter a finished picture, so it has them only if this is set."""


USUAL_PEN = Pen()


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
    left = top = float(MARGIN)
    shapes: list[Shape] = []
    if puzzle and clues:
        left, top = (MARGIN + room for room in clue_room(puzzle, pen))
        shapes += _row_clues(puzzle, colors, left, top, pen, bands or {})
        shapes += _column_clues(puzzle, colors, left, top, pen, bands or {})
    inside = [*_cells(grid, colors, pen), *_grid_lines(grid, pen)]
    if not pen.is_ruled:
        inside += _edges_on_paper(grid, colors, pen.thin)
    for r, c in marked:
        inside += outline(
            c * CELL + 2, r * CELL + 2, CELL - 4, CELL - 4, max(2.5, pen.thin), _MARK_COLOR
        )
    board = Drawing(grid.width * CELL, grid.height * CELL, inside)
    shapes += board.placed(left, top)
    return Drawing(left + board.width + MARGIN, top + board.height + MARGIN, shapes)


def clue_room(puzzle: Puzzle, pen: Pen = USUAL_PEN) -> tuple[float, float]:
    """Returns the room that the clues take beside and above the grid."""
    beside = max(sum(_slot(words, pen) for words, _ in _numbers(clue)) for clue in puzzle.rows)
    above = max(len(clue or "0") for clue in puzzle.columns) * _column_step(puzzle, pen)
    return beside + _CLEARANCE, above + _CLEARANCE


def column_shrinkage(digits: int) -> float:
    """Returns the share of its size that a column's number keeps. A column is two digits wide."""
    return min(1, 2 / digits)


def starting_grid(puzzle: Puzzle) -> Grid:
    """Returns the grid that a player is handed, which has only the given cells."""
    return puzzle.givens or Grid([UNKNOWN * puzzle.width] * puzzle.height)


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
    letters = symbols_in(grid) - {BLANK, FILLED, UNKNOWN}
    return dict(zip(sorted(letters), cycle(_SPARE_COLORS)))


def _numbers(clue: Clue | None) -> list[tuple[str, str | None]]:
    """Returns each number as it is written, with its block's symbol if it has one."""
    if not clue:
        return [(UNKNOWN if clue is None else "0", None)]
    return [(str(length), color) for length, color in clue]


def _slot(words: str, pen: Pen) -> float:
    """Returns a number's width in a row's clue. The gap keeps 1 1 from reading as 11."""
    return (len(words) * pen.digit_width + pen.gap) * pen.number


def _column_step(puzzle: Puzzle, pen: Pen) -> float:
    return (_DIGIT_WIDTH + pen.gap + (_CHIP_PADDING if puzzle.palette else 0)) * pen.number


def _row_clues(
    puzzle: Puzzle,
    colors: Mapping[str, str],
    left: float,
    top: float,
    pen: Pen,
    bands: Mapping[Line, str],
) -> Iterator[Shape]:
    for r, clue in enumerate(puzzle.rows):
        x, y = left - _CLEARANCE, top + r * CELL
        if band := bands.get(Line("row", r), _band(puzzle, r, pen)):
            yield Box(MARGIN, y, left - MARGIN, CELL, band)
        for words, symbol in reversed(_numbers(clue)):
            x -= (width := _slot(words, pen))
            color = colors[symbol] if symbol and puzzle.palette else None
            yield from _number(words, Box(x, y, width, CELL, color or ""), pen.number, pen)


def _column_clues(
    puzzle: Puzzle,
    colors: Mapping[str, str],
    left: float,
    top: float,
    pen: Pen,
    bands: Mapping[Line, str],
) -> Iterator[Shape]:
    step = _column_step(puzzle, pen)
    for c, clue in enumerate(puzzle.columns):
        x, y = left + c * CELL, top - _CLEARANCE
        if band := bands.get(Line("column", c), _band(puzzle, c, pen)):
            yield Box(x, MARGIN, CELL, top - MARGIN, band)
        for words, symbol in reversed(_numbers(clue)):
            y -= step
            color = colors[symbol] if symbol and puzzle.palette else None
            size = pen.number * column_shrinkage(len(words))
            yield from _number(words, Box(x, y, CELL, step, color or ""), size, pen)


def _band(puzzle: Puzzle, number: int, pen: Pen) -> str | None:
    return pen.band if number % 2 == 0 and not puzzle.palette else None


def _number(words: str, slot: Box, size: float, pen: Pen) -> Iterator[Shape]:
    """Draws a number in the middle of its slot, which is painted if it has a colour."""
    x, y, width, height, color = slot
    ink = pen.faint_ink if words in ("0", UNKNOWN) else pen.ink
    if color:
        yield (chip := slot.inset(0.5))
        if edge := edge_of(color):
            yield from outline(*chip[:4], pen.thin, edge)
        ink = ink_on(color)
    yield Text(x + width / 2, y + height / 2 + size * _HALF_HEIGHT, size, words, ink, "middle")


def _cells(grid: Grid, colors: Mapping[str, str], pen: Pen) -> Iterator[Shape]:
    crossed, weight = pen.always_crosses or not grid.complete, max(1.1, pen.thin)
    for r, row in enumerate(grid):
        x, y = 0, r * CELL
        for symbol, run in groupby(row):
            places = range(x, x + len(list(run)) * CELL, CELL)
            if symbol == BLANK:
                for place in places if crossed else ():
                    yield from cross(place + CELL / 2, y + CELL / 2, 3, weight, pen.cross)
            elif symbol != UNKNOWN:
                yield Box(x, y, places.stop - x, CELL, colors[symbol])
                for place in places if is_pale(colors[symbol]) else ():
                    yield from _pale_mark(Box(place, y, CELL, CELL, colors[symbol]), pen)
            x = places.stop
    for (r, c), options in grid.narrowed.items():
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


def strip(
    x: float, y: float, width: float, paints: Sequence[str], weight: float
) -> Iterator[Shape]:
    """Draws the colours that a cell may still take, with white for blank."""
    each = width / len(paints)
    for i, paint in enumerate(paints):
        yield Box(x + i * each, y, each, 5, paint)
    yield from outline(x, y, width, 5, weight, _GRID_LINE_COLOR)


def cross(x: float, y: float, arm: float, weight: float, color: str) -> Iterator[Stroke]:
    """Draws a cross whose middle is at `x` and `y`."""
    yield Stroke(x - arm, y - arm, x + arm, y + arm, weight, color)
    yield Stroke(x - arm, y + arm, x + arm, y - arm, weight, color)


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


def outline(
    x: float, y: float, width: float, height: float, weight: float, color: str
) -> Iterator[Stroke]:
    for edge in y, y + height:
        yield Stroke(x, edge, x + width, edge, weight, color)
    for edge in x, x + width:
        yield Stroke(edge, y, edge, y + height, weight, color)


@lru_cache(1024)
def ink_on(color: str) -> str:
    """Returns black or white, whichever shows better on a colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(color_of(ink), color_of(color)))


@lru_cache(1024)
def edge_of(color: str) -> str | None:
    """Returns a dark shade to draw round a colour, if it would not stand out from the paper."""
    if contrast(color_of(color), color_of(WHITE)) >= _CLEAR_CONTRAST:
        return None
    return code_of(tuple(round(_EDGE_SHADE * part) for part in color_of(color)))


@lru_cache(1024)
def is_pale(color: str) -> bool:
    """Says whether a cell of this colour could pass for bare paper, in colour or in black ink."""
    parts = color_of(color)
    return min(parts) >= _PALE_LEVEL or contrast(parts, color_of(WHITE)) < _PALE_CONTRAST
