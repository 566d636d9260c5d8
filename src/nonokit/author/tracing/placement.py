"""What part of a picture the grid covers, and with how many cells."""

from typing import NamedTuple

import numpy as np

from nonokit.author.options import TracingOptions
from nonokit.author.tracing.pixel_art import cells_in, is_enlarged_from
from nonokit.author.tracing.pixels import (
    Box,
    Mask,
    Pixels,
    Sides,
    box_of,
    cropped,
    has_few_colors,
    size_of,
)
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK

GridBox = tuple[float, float, float, float]
"""Left, top, right and bottom of a grid, in the picture's pixels."""

_USUAL_SIDE = 25
# A far-off part with less than this share of the ink is taken for dirt.
_SPECK = 0.004
# A picture with up to this many pixels a side is taken to be cells already.
_SMALL = 30
# So is a picture up to this larger side, if it has no more than this many colours.
_SPRITE_SIDE, _SPRITE_COLORS = 64, 16


class Placement(NamedTuple):
    box: Box
    size: Sides
    """The width and height of the box, in cells."""
    grid: Sides
    """The width and height of the whole puzzle, in which the box is centred."""
    own_cells: Sides | None
    """The width and height at which the box was drawn, if it is pixel art."""

    @property
    def fits_own_cells(self) -> bool:
        """Whether the picture is pixel art, and each of its cells gets at least one cell."""
        own = self.own_cells
        return own is not None and own[0] <= self.size[0] and own[1] <= self.size[1]

    def padded(self, rows: list[str]) -> list[str]:
        (width, height), (left, top) = self.grid, self._corner
        rows = [""] * top + rows + [""] * (height - top - len(rows))
        return [(BLANK * left + row).ljust(width, BLANK) for row in rows]

    def place(self, margins: tuple[float, ...] = (0, 0, 0, 0)) -> GridBox:
        """Returns where the grid lies, if it reaches past the box by `margins`.

        Those are the left, top, right and bottom ones, as shares of the box.
        """
        starts, stops = [], []
        for axis in 0, 1:
            length = self.box[2 + axis] - self.box[axis]
            cell = length * (1 + margins[axis] + margins[2 + axis]) / self.size[axis]
            starts.append(self.box[axis] - margins[axis] * length - self._corner[axis] * cell)
            stops.append(starts[axis] + self.grid[axis] * cell)
        return starts[0], starts[1], stops[0], stops[1]

    @property
    def _corner(self) -> Sides:
        return (self.grid[0] - self.size[0]) // 2, (self.grid[1] - self.size[1]) // 2


def placement_of(image: Pixels, ink: Mask, options: TracingOptions) -> Placement:
    if (drawn := box_of(ink)) is None:
        raise PuzzleError("the picture is blank")
    box, sides = (0, 0, *size_of(image)), options.sides
    if size := _whole_cells(image, drawn, options):
        return Placement(box, size, size, size)
    is_small = _is_small(image, max((_SPRITE_SIDE, *sides)))
    if options.crop:
        image, box = cropped(image, drawn), drawn
    own_cells = cells_in(image) or (size_of(image) if is_small else None)
    if options.crop and not own_cells:
        box = box_of(_without_specks(ink)) or box
    size = _fitted(own_cells or (box[2] - box[0], box[3] - box[1]), options, bool(own_cells))
    return Placement(box, size, (sides[0], sides[1]) if sides[1:] else size, own_cells)


def _without_specks(mask: Mask) -> Mask:
    """A speck of dirt far from the subject would keep the margin between them from being cut."""
    mask = mask.copy()
    for lines in mask, mask[::-1], mask.T, mask.T[::-1]:
        weights = np.count_nonzero(lines, 1)
        used = np.flatnonzero(weights)
        is_slight = weights.cumsum()[used[:-1]] < _SPECK * weights.sum()
        for end in used[:-1][is_slight & (np.diff(used) > len(used) / 5)]:
            lines[: end + 1] = False
    return mask


def _is_small(image: Pixels, sprite_side: int) -> bool:
    side = max(size_of(image))
    return side <= _SMALL or (side <= sprite_side and has_few_colors(image, _SPRITE_COLORS))


def _whole_cells(image: Pixels, drawn: Box, options: TracingOptions) -> Sides | None:
    """Returns the size, if the picture is to be used cell for cell with its margins."""
    sides, own = options.sides, size_of(image)
    if sides:
        size = (sides[0], sides[1]) if sides[1:] else _fitted(own, options)
        return size if size == own or is_enlarged_from(image, size) else None
    if max(own) <= _SMALL:
        return own
    return own if _is_small(image, _SPRITE_SIDE) and not cells_in(cropped(image, drawn)) else None


def _fitted(shape: Sides, options: TracingOptions, in_cells: bool = False) -> Sides:
    """Returns the width and height, in cells, that a picture of this shape gets."""
    if in_cells and not options.sides:
        return shape
    sides = options.sides or (_USUAL_SIDE,)
    width, height = sides[0], sides[-1]
    if options.stretch:
        return width, height
    scale = min(width / shape[0], height / shape[1])
    if in_cells and scale > 1 and len(options.sides) == 2:
        scale = int(scale)  # Enlarging by a fraction spoils pixel art, so it is padded instead.
    return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))
