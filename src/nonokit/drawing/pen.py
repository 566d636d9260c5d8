"""The sizes and inks with which a puzzle is drawn, and the small marks that every layout makes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nonokit.drawing.colors import code_of, color_of, contrast
from nonokit.drawing.shapes import GREY, WHITE, Box, Shape, Stroke
from nonokit.palette import BLACK

CELL = 20
"""This is the side of a square cell, and the height of a triddler's triangle."""
MARGIN = 4
NUMBER_SIZE = 12.5
DIGIT_WIDTH = 0.64
"""As a share of the font size, this is a digit's width in the widest common sans-serif."""
MARK_COLOR = "#ff8c00"
_GAP = 0.64
_THIN, _HEAVY = 0.7, 1.8
_GRID_LINE_COLOR, _BAND_COLOR = "#8c8c8c", "#efefef"
_CLEAR_CONTRAST = 3  # WCAG asks this of a shape that must be seen.
_PALE_LEVEL, _PALE_CONTRAST = 0xDC, 1.15
_EDGE_SHADE = 0.42


class Pen(NamedTuple):
    """The sizes of numbers and lines. A book sets its own, to keep them thick enough to print."""

    number: float = NUMBER_SIZE
    digit_width: float = DIGIT_WIDTH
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
    reversed_ink: str = WHITE
    """A number has this colour where it stands on a silhouette, which is drawn in `ink`."""

    def band_for(self, line: int, has_colors: bool) -> str | None:
        """Returns the tint behind a line's clue, by its number among the lines of its direction."""
        return self.band if line % 2 == 0 and not has_colors else None

    @property
    def cross_weight(self) -> float:
        return max(1.1, self.thin)

    @property
    def mark_weight(self) -> float:
        return max(2.5, self.thin)


USUAL_PEN = Pen()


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
