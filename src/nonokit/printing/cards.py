"""A card is a puzzle with its captions, measured before it is drawn. Distances are in points."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nonokit.drawing.layout import (
    CELL,
    MARGIN,
    NUMBER_SIZE,
    USUAL_PEN,
    Pen,
    clue_room,
    lay_out,
    outline,
)
from nonokit.drawing.lettering import text_width, wrapped_lines
from nonokit.drawing.shapes import GREY, Box, Drawing, Shape, Text
from nonokit.grid import Cell, Grid
from nonokit.printing.captions import named_colors
from nonokit.printing.kdp import LEAST_FONT_SIZE, LEAST_LINE_WEIGHT, LIGHTEST_TINT
from nonokit.printing.words import Words
from nonokit.puzzle import BLACK, Puzzle

GAP = 16
_LEADING = 1.3
_INDENT = 3  # This lines text up with a picture, which has a margin of its own.
# These are the clues' font size as a share of a cell.
_USUAL_FONT_SHARE, _LARGEST_FONT_SHARE = NUMBER_SIZE / CELL, 0.74
LEGIBLE_CELL = LEAST_FONT_SIZE / _LARGEST_FONT_SHARE
"""This is the smallest cell that holds clues in a font size that a printer accepts."""
_TIMED_HEADING_WIDTH = text_width("No. 100 · 15×15 · medium · about 12 min", 1)
_SWATCH = 11
_LEAST_RULED_CELL = 7  # In smaller cells, grid lines would hide an answer's picture.


class Style(NamedTuple):
    """The sizes of one kind of page. Cards share a page only in cells of `least_cell` or more."""

    least_cell: float
    most_cell: float
    heading_size: float
    credit_size: float
    arrangements: tuple[tuple[int, int], ...] = ()
    """Each says how many cards across and down a page may have. The roomiest comes first."""
    has_keys: bool = False
    has_one_cell_size: bool = False
    """If this is false, each card has the largest cells that fit."""
    for_press: bool = False
    """If this is true, fonts, lines and tints keep to what a printer of books accepts."""
    has_times: bool = False

    @property
    def least_font_size(self) -> float:
        return LEAST_FONT_SIZE if self.for_press else 0

    def heading_font_size(self, width: float) -> float:
        """A heading with a time shrinks on a narrow card, since a second line would cost pages."""
        if not self.has_times:
            return self.heading_size
        fitting = (width - _INDENT) / _TIMED_HEADING_WIDTH
        return max(LEAST_FONT_SIZE, min(self.heading_size, fitting))

    def clue_font_size(self, cell: float) -> float:
        """Returns the clues' font size. For a press it shrinks less than the cells do."""
        return max(_USUAL_FONT_SHARE * cell, min(self.least_font_size, _LARGEST_FONT_SHARE * cell))

    def pen(self, cell: float, has_clues: bool = True) -> Pen:
        if not self.for_press:
            return USUAL_PEN
        point = CELL / cell
        thin = max(USUAL_PEN.thin, 1.001 * LEAST_LINE_WEIGHT * point)
        heavy = max(USUAL_PEN.heavy, 1.8 * thin if has_clues else thin)
        number = self.clue_font_size(cell) * point
        return Pen(number, thin, heavy, LIGHTEST_TINT, has_clues or cell >= _LEAST_RULED_CELL)


@dataclass(frozen=True)
class Card:
    number: int
    heading: str
    puzzle: Puzzle
    grid: Grid | None
    """With None, the card has a space in place of a grid."""
    marked: Collection[Cell]
    credits: str
    words: Words
    has_clues: bool = True

    @property
    def usual_width(self) -> float:
        return sum(self._extent[0])

    def cell_to_fit(self, width: float, height: float, style: Style) -> float:
        height -= sum(part.height for part in self._captions(width, style))
        cells = [style.most_cell]
        for room, (grid, clues) in zip((width, height), self._extent, strict=True):
            # The grid is now measured in cells, and the clues in multiples of their font size.
            grid, clues = grid / CELL, clues / NUMBER_SIZE
            cells.append(room / (grid + clues * _USUAL_FONT_SHARE))
            cells.append(
                max(
                    (room - clues * style.least_font_size) / grid,
                    room / (grid + clues * _LARGEST_FONT_SHARE),
                )
            )
        return min(cells)

    def drawn(self, cell: float, width: float, style: Style) -> Drawing:
        """Draws the card, with its captions wrapped to `width`."""
        picture = Drawing(CELL, CELL, [])
        if self.grid:
            pen = style.pen(cell, self.has_clues)
            picture = lay_out(
                self.puzzle, self.grid, clues=self.has_clues, marked=self.marked, pen=pen
            )
        above, *below = self._captions(width, style)
        return stacked([above, picture.scaled(cell / CELL), *below])

    @cached_property
    def _extent(self) -> list[tuple[float, float]]:
        """Returns the room for the grid and for the clues at the usual size, across and down."""
        sides = (self.grid.width, self.grid.height) if self.grid else (1, 1)
        rooms = clue_room(self.puzzle) if self.has_clues else (0, 0)
        return [(side * CELL + 2 * MARGIN, room) for side, room in zip(sides, rooms, strict=True)]

    @cached_property
    def _colors(self) -> list[tuple[str, str]]:
        return named_colors(self.puzzle, self.words)

    def _captions(self, width: float, style: Style) -> tuple[Drawing, ...]:
        separator = self.words.say("caption.separator")
        return (
            _caption(self.heading, separator, style.heading_font_size(width), width),
            color_key(self._colors if style.has_keys else [], style.credit_size + 1, width),
            paragraph(self.credits, style.credit_size, width, GREY),
        )


def stacked(parts: Iterable[Drawing]) -> Drawing:
    shapes: list[Shape] = []
    y = widest = 0.0
    for part in parts:
        shapes += part.placed(0, y)
        y, widest = y + part.height, max(widest, part.width)
    return Drawing(widest, y, shapes)


def _caption(text: str, separator: str, size: float, width: float) -> Drawing:
    """Wraps a text at its separators where it can, so that no number is parted from its unit."""
    first, *parts = text.split(separator)
    lines = [first]
    for part in parts:
        if text_width(lines[-1] + separator + part, size) <= width - _INDENT:
            lines[-1] += separator + part
        else:
            lines.append(part)
    return stacked(paragraph(line, size, width) for line in lines)


def paragraph(text: str, size: float, width: float, color: str = BLACK) -> Drawing:
    lines = wrapped_lines(text, size, width - _INDENT)
    shapes: list[Shape] = [
        Text(_INDENT, size * (1 + i * _LEADING), size, line, color) for i, line in enumerate(lines)
    ]
    widest = max((_INDENT + text_width(line, size) for line in lines), default=0)
    return Drawing(widest, len(lines) * size * _LEADING, shapes)


def color_key(colors: Iterable[tuple[str, str]], size: float, width: float) -> Drawing:
    """Draws each colour beside its name, so that a player can pick the pencils."""
    shapes: list[Shape] = []
    x, y, widest, step = float(_INDENT), 3, 0.0, _SWATCH + 5
    for name, color in colors:
        room = _SWATCH + 4 + text_width(name, size)
        if x > _INDENT and x + room > width:
            x, y = _INDENT, y + step
        shapes.append(Box(x, y, _SWATCH, _SWATCH, color))
        shapes += outline(x, y, _SWATCH, _SWATCH, LEAST_LINE_WEIGHT, BLACK)
        shapes.append(Text(x + _SWATCH + 4, y + _SWATCH - 2.5, size, name))
        x, widest = x + room + 6, max(widest, x + room)
    return Drawing(widest, y + step if shapes else 0, shapes)
