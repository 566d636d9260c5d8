"""Lays out the clues beside and above a grid of squares."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nonokit.caps import count_full_cells
from nonokit.clues import Block, Clue, Line
from nonokit.drawing.pen import CELL, DIGIT_WIDTH, MARGIN, Pen, edge_of, ink_on, outline
from nonokit.drawing.shapes import Box, Shape, Text
from nonokit.drawing.silhouettes import ink_blot, silhouette
from nonokit.grid import FILLED, UNKNOWN
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_DIGITS_IN_A_LANE = 1.75
_CLEARANCE = 2  # This lies between the clues and the grid.
# These are shares of the font size.
_HALF_HEIGHT, _CHIP_PADDING, _BLOT_RADIUS = 0.36, 0.16, 0.52
_CAP_LENGTH, _BOX_PADDING, _BOX_HEIGHT, _BETWEEN_SILHOUETTES = 0.9, 0.36, 1.04, 0.4
_BESIDE_SILHOUETTE = 0.5  # A number is this far from its silhouette's side, at the least.


class Number(NamedTuple):
    """One entry of a clue. An empty or a withheld clue has one, which has no block."""

    words: str
    """These are empty for a blot, and for caps that have no full cell between them."""
    block: Block | None


def numbers_of(clue: Clue | None) -> list[Number]:
    if not clue:
        return [Number(UNKNOWN if clue is None else "0", None)]
    return [Number(_digits(block), block) for block in clue]


def most_digits(puzzle: Puzzle) -> int:
    """Returns the length of the longest number that has only a line's width to stand in."""
    clues = puzzle.clues if puzzle.variant is Variant.TRIDDLER else puzzle.columns
    blocks = {block for clue in clues for block in clue or ()}
    return max(map(len, ["0", *map(_digits, blocks)]))


def column_shrinkage(digits: int, is_slanted: bool = False) -> float:
    """Returns the share of its size that a column's number keeps.

    A column is two digits wide. A triddler's lanes slant, which leaves a little less.
    """
    room = _DIGITS_IN_A_LANE if is_slanted else 2
    return room / digits if digits > room else 1


def written(number: Number, x: float, y: float, size: float, pen: Pen, chip: str | None) -> Shape:
    """Draws a number or its blot, centred on `x` and `y`, on a chip's colour or on paper."""
    ink = pen.ink if number.block else pen.faint_ink
    if chip:
        ink = ink_on(chip)
    if number.block and number.block.blotted:
        return ink_blot(x, y, _BLOT_RADIUS * size, ink)
    return Text(x, y + size * _HALF_HEIGHT, size, number.words, ink, "middle")


class ClueLayout:
    """Measures and draws the clues of a puzzle that has rows and columns."""

    def __init__(self, puzzle: Puzzle, pen: Pen) -> None:
        self._puzzle, self._pen, self._palette = puzzle, pen, puzzle.palette
        self._has_silhouettes = puzzle.variant is Variant.TRIANGLES
        padding = _CHIP_PADDING if self._palette else 0
        self._column_step = (DIGIT_WIDTH + pen.gap + padding) * pen.number

    def room(self) -> tuple[float, float]:
        """Returns the room that the clues take beside and above the grid."""
        beside = max(self._clue_length(clue, is_across=True) for clue in self._puzzle.rows)
        above = max(self._clue_length(clue, is_across=False) for clue in self._puzzle.columns)
        return beside + _CLEARANCE, above + _CLEARANCE

    def shapes(self, left: float, top: float, bands: Mapping[Line, str]) -> Iterator[Shape]:
        """Draws the clues of a grid whose corner is at `left` and `top`."""
        pen, has_colors = self._pen, bool(self._palette)
        for r, clue in enumerate(self._puzzle.rows):
            x, y = left - _CLEARANCE, top + r * CELL
            if band := bands.get(Line("row", r), pen.band_for(r, has_colors)):
                yield Box(MARGIN, y, left - MARGIN, CELL, band)
            for number in reversed(numbers_of(clue)):
                x -= (width := self.slot_length(number, is_across=True))
                yield from self.drawn(number, Box(x, y, width, CELL, ""), is_across=True)
        for c, clue in enumerate(self._puzzle.columns):
            x, y = left + c * CELL, top - _CLEARANCE
            if band := bands.get(Line("column", c), pen.band_for(c, has_colors)):
                yield Box(x, MARGIN, CELL, top - MARGIN, band)
            for number in reversed(numbers_of(clue)):
                y -= (height := self.slot_length(number, is_across=False))
                yield from self.drawn(number, Box(x, y, CELL, height, ""), is_across=False)

    def slot_length(self, number: Number, is_across: bool) -> float:
        """Returns a number's room along its line. The gap keeps 1 1 from reading as 11."""
        pen, (words, block) = self._pen, number
        if self._has_silhouettes and block:
            length = _BETWEEN_SILHOUETTES + _CAP_LENGTH * (len(block.color) - 1)
            if words:
                length += len(words) * pen.digit_width + _BOX_PADDING if is_across else _BOX_HEIGHT
            return length * pen.number
        if is_across:
            return (max(len(words), 1) * pen.digit_width + pen.gap) * pen.number
        return self._column_step

    def drawn(self, number: Number, slot: Box, is_across: bool) -> Iterator[Shape]:
        """Draws a number in the middle of its slot, which is painted if its block has a colour."""
        pen, block, (x, y, width, height, _) = self._pen, number.block, slot
        size = pen.number if is_across else pen.number * column_shrinkage(len(number.words))
        if self._has_silhouettes and block:
            yield from self._silhouette(number.words, block.color, slot, size, is_across)
            return
        if color := self._palette.get(block.color) if block else None:
            yield (chip := slot._replace(color=color).inset(0.5))
            if edge := edge_of(color):
                yield from outline(*chip[:4], pen.thin, edge)
        yield written(number, x + width / 2, y + height / 2, size, pen, color)

    def _clue_length(self, clue: Clue | None, is_across: bool) -> float:
        if is_across or self._has_silhouettes:
            return sum(self.slot_length(number, is_across) for number in numbers_of(clue))
        return len(clue or "0") * self._column_step

    def _silhouette(
        self, words: str, shape: str, slot: Box, size: float, is_across: bool
    ) -> Iterator[Shape]:
        """Draws a block in its own shape, with the number of its full cells on them."""
        pen, (x, y, width, height, _) = self._pen, slot
        cap, end = _CAP_LENGTH * pen.number, _BETWEEN_SILHOUETTES * pen.number / 2
        digits = 0 if is_across else len(words) * pen.digit_width * size + 2 * _BESIDE_SILHOUETTE
        side = (CELL - max(_BOX_HEIGHT * pen.number, digits)) / 2
        across, down = (end, side) if is_across else (side, end)
        box = Box(x + across, y + down, width - 2 * across, height - 2 * down, pen.ink)
        yield silhouette(box, shape, cap, is_across)
        if words:
            opening, closing = shape.split(FILLED)
            shift = cap * (len(opening) - len(closing)) / 2
            x, y = (x + shift, y) if is_across else (x, y + shift)
            baseline = y + height / 2 + size * _HALF_HEIGHT
            yield Text(x + width / 2, baseline, size, words, pen.reversed_ink, "middle")


def _digits(block: Block) -> str:
    full_cells = count_full_cells(*block)
    return str(full_cells) if full_cells > 0 else ""
