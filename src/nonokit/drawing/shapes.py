"""A layout is made of boxes, strokes and text, so SVG, PNG and PDF each draw only those three.

Distances run rightwards and downwards from the top left corner.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from nonokit.puzzle import BLACK

WHITE, GREY = "#ffffff", "#595959"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str

    def inset(self, margin: float) -> "Box":
        x, y, width, height, color = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin, color)


class Stroke(NamedTuple):
    """A straight line with square ends."""

    x: float
    y: float
    to_x: float
    to_y: float
    weight: float
    color: str


class Text(NamedTuple):
    """`y` is the baseline, and `anchor` says which part of the text lies at `x`."""

    x: float
    y: float
    size: float
    words: str
    color: str = BLACK
    anchor: Literal["start", "middle"] = "start"


Shape: TypeAlias = Box | Stroke | Text


def by_look(shapes: Iterable[Shape]) -> list[Shape]:
    """Puts shapes that look alike together, which keeps an SVG short. No boxes may overlap.

    Boxes come first, then strokes from the heaviest down, and then text.
    """

    def look(shape: Shape) -> tuple[int, float, str]:
        if isinstance(shape, Stroke):
            return 1, -shape.weight, shape.color
        return (0, 0, shape.color) if isinstance(shape, Box) else (2, shape.size, shape.color)

    return sorted(shapes, key=look)


class Drawing(NamedTuple):
    """A list of shapes on white paper. Each is drawn over those before it."""

    width: float
    height: float
    shapes: list[Shape]
    background: str = WHITE
    """Only an SVG paints this, as it may be shown on a page of any colour."""

    def placed(self, x: float, y: float, scale: float = 1) -> Iterator[Shape]:
        """Yields the shapes, scaled, with the drawing's corner moved to `x` and `y`."""
        for shape in self.shapes:
            left, top = x + shape.x * scale, y + shape.y * scale
            if isinstance(shape, Box):
                yield Box(left, top, shape.width * scale, shape.height * scale, shape.color)
            elif isinstance(shape, Stroke):
                right, bottom = x + shape.to_x * scale, y + shape.to_y * scale
                yield Stroke(left, top, right, bottom, shape.weight * scale, shape.color)
            else:
                yield shape._replace(x=left, y=top, size=shape.size * scale)

    def scaled(self, scale: float) -> "Drawing":
        shapes = list(self.placed(0, 0, scale))
        return Drawing(self.width * scale, self.height * scale, shapes, self.background)
