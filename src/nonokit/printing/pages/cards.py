"""A card is a puzzle with its captions, measured before it is drawn. Distances are in points."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nonokit.drawing.clue_layout import column_shrinkage, most_digits
from nonokit.drawing.layout import clue_room, grid_sides, lay_out
from nonokit.drawing.pen import CELL, MARGIN, outline
from nonokit.drawing.shapes import GREY, Box, Drawing, Shape, Text
from nonokit.grid import Cell, Grid
from nonokit.palette import BLACK
from nonokit.printing.captions import named_colors
from nonokit.printing.kdp import LEAST_FONT_SIZE, LEAST_LINE_WEIGHT
from nonokit.printing.pages.styles import PUZZLES, ROUNDING, Style
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

GAP = 16
_LEADING = 1.3
_INDENT = 3  # This is left round a picture, whose frame would otherwise cross the margin.
_PLAIN = PUZZLES._replace(is_centred=False)
_SWATCH = 1.3  # A key's swatch is this many times the size of its name.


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
    """A card without clues is an answer, which is drawn as a plain picture, with no grid lines."""


class Captions(NamedTuple):
    above: Drawing
    below: Drawing


class Block:
    """A card as it is set in one style, which can be measured for any width and size of cell."""

    def __init__(self, card: Card, style: Style, is_crowded: bool = False) -> None:
        """A crowded block has the largest clues that its cells can hold."""
        self.card, self.style, self._shrinkage = card, style, 1.0
        beside = above = 0.0
        if card.has_clues:
            digits = most_digits(card.puzzle)
            self.style = style.crowded(digits) if is_crowded else style
            self._shrinkage = column_shrinkage(digits, card.puzzle.variant is Variant.TRIDDLER)
            beside, above = clue_room(card.puzzle, self.style.pen(CELL))
        width, height = grid_sides(card.puzzle) if card.grid else (1, 1)
        self.wide, self.tall = width + beside / CELL, height + above / CELL
        """These are the sides of the grid with its clues, in cells."""
        self._caption_heights: dict[float, float] = {}

    def clue_size(self, cell: float) -> float:
        """Returns the font size of the smallest clue."""
        return cell * self.style.font_share * self._shrinkage

    @property
    def legible_cell(self) -> float:
        """Returns the smallest cell that gives clues of the least size that the style wants."""
        if not self.card.has_clues:
            return self.style.least_cell
        return max(LEAST_FONT_SIZE, self.style.least_font_size) / self.clue_size(1) + ROUNDING

    def picture_width(self, cell: float) -> float:
        return self.wide * cell + 2 * _INDENT

    def picture_height(self, cell: float) -> float:
        return self.tall * cell + 2 * _INDENT

    def caption_height(self, width: float) -> float:
        if width not in self._caption_heights:
            heading, key, credits = self._caption_parts(width)
            lines = len(heading) * self.style.heading_size + len(credits) * self.style.credit_size
            self._caption_heights[width] = _LEADING * lines + key.height + _INDENT
        return self._caption_heights[width]

    def cell_across(self, width: float) -> float:
        """Returns the largest cell that a width allows."""
        return min(self.style.most_cell, (width - 2 * _INDENT) / self.wide)

    def cell_down(self, picture_height: float) -> float:
        return (picture_height - 2 * _INDENT) / self.tall

    def cell_to_fit(self, width: float, height: float) -> float:
        return min(self.cell_across(width), self.cell_down(height - self.caption_height(width)))

    def drawn(self, cell: float, width: float) -> Drawing:
        above, below = self.captions(width)
        return stacked([above, self.picture(cell, width), below])

    def picture(self, cell: float, width: float) -> Drawing:
        card, scale, shapes = self.card, cell / CELL, list[Shape]()
        if card.grid:
            pen = self.style.pen(cell)
            if not card.has_clues:
                pen = pen._replace(is_ruled=False, heavy=max(pen.thin, LEAST_LINE_WEIGHT / scale))
            laid = lay_out(
                card.puzzle, card.grid, clues=card.has_clues, marked=card.marked, pen=pen
            )
            shapes += laid.placed(_INDENT - MARGIN * scale, _INDENT - MARGIN * scale, scale)
        picture = Drawing(self.picture_width(cell), self.picture_height(cell), shapes)
        return _aligned(picture, width, self.style)

    def captions(self, width: float) -> Captions:
        style, space = self.style, Drawing(0, _INDENT, [])
        heading_lines, key, credit_lines = self._caption_parts(width)
        heading = _set_lines(heading_lines, style.heading_size, width, BLACK, style)
        credits = _set_lines(credit_lines, style.credit_size, width, GREY, style)
        if style.is_table:
            return Captions(stacked([]), stacked([heading, key, credits, space]))
        return Captions(stacked([heading, space]), stacked([key, credits]))

    def _caption_parts(self, width: float) -> tuple[list[str], Drawing, list[str]]:
        card, style = self.card, self.style
        key_size = min(style.credit_size + 1, style.heading_size)
        return (
            self._wrapped(card.heading, style.heading_size, width - 2 * _INDENT),
            color_key(self._colors, key_size, width, style),
            self._wrapped(card.credits, style.credit_size, width - 2 * _INDENT),
        )

    @cached_property
    def _colors(self) -> list[tuple[str, str]]:
        return named_colors(self.card.puzzle, self.card.words) if self.style.has_keys else []

    def _wrapped(self, text: str, size: float, width: float) -> list[str]:
        """Wraps at the separators where it can, so that no number is parted from its unit."""
        if self.style.width_of(text, size) <= width:
            return [text] if text else []
        separator = self.card.words.say("caption.separator")
        first, *parts = text.split(separator)
        lines = [first]
        for part in parts:
            if self.style.width_of(lines[-1] + separator + part, size) <= width:
                lines[-1] += separator + part
            else:
                lines.append(part)
        return [piece for line in lines for piece in self.style.wrapped(line, size, width)]


def stacked(parts: Iterable[Drawing]) -> Drawing:
    shapes: list[Shape] = []
    y = widest = 0.0
    for part in parts:
        shapes += part.placed(0, y) if y else part.shapes
        y, widest = y + part.height, max(widest, part.width)
    return Drawing(widest, y, shapes)


def paragraph(
    text: str, size: float, width: float, color: str = BLACK, style: Style = _PLAIN
) -> Drawing:
    return _set_lines(style.wrapped(text, size, width - 2 * _INDENT), size, width, color, style)


def _set_lines(lines: list[str], size: float, width: float, color: str, style: Style) -> Drawing:
    drawings = []
    for line in lines:
        length = style.width_of(line, size)
        x = (width - length) / 2 if style.is_centred else _INDENT
        drawings.append(Drawing(x + length, size * _LEADING, [Text(x, size, size, line, color)]))
    return stacked(drawings)


def color_key(
    colors: Iterable[tuple[str, str]], size: float, width: float, style: Style = _PLAIN
) -> Drawing:
    """Draws each colour beside its name, so that a player can pick the pencils."""
    lines: list[Drawing] = []
    for name, color in colors:
        entry = _key_entry(name, color, size, width, style)
        if lines and (x := lines[-1].width + size / 2) + entry.width <= width:
            shapes = [*lines[-1].shapes, *entry.placed(x, 0)]
            lines[-1] = Drawing(x + entry.width, max(lines[-1].height, entry.height), shapes)
        else:
            lines.append(entry)
    return stacked(_aligned(line, width, style) for line in lines)


def _key_entry(name: str, color: str, size: float, width: float, style: Style) -> Drawing:
    side = _SWATCH * size
    swatch, x = Box(_INDENT, _INDENT, side, side, color), side + size / 2
    words = paragraph(name, size, width - x, style=style._replace(is_centred=False))
    shapes = [swatch, *outline(*swatch[:4], LEAST_LINE_WEIGHT, BLACK), *words.placed(x, _INDENT)]
    return Drawing(x + words.width + _INDENT, max(side, words.height) + 2 * _INDENT, shapes)


def _aligned(drawing: Drawing, width: float, style: Style) -> Drawing:
    if not style.is_centred:
        return drawing
    return Drawing(width, drawing.height, [*drawing.placed((width - drawing.width) / 2, 0)])
