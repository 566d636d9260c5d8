"""A layout is made of boxes, polygons, strokes and text, so SVG, PNG and PDF draw only those.

Distances run rightwards and downwards from the top left corner.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from nonokit.palette import BLACK

WHITE, GREY = "#ffffff", "#595959"

Point: TypeAlias = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str

    def inset(self, margin: float) -> "Box":
        x, y, width, height, color = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin, color)

    @property
    def corners(self) -> tuple[Point, ...]:
        """These go clockwise from the top left."""
        x, y, width, height, _ = self
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


class Polygon(NamedTuple):
    """A shape with straight sides. It is filled, unless it has a `weight` to be outlined with."""

    corners: tuple[Point, ...]
    color: str
    weight: float = 0

    @property
    def middle(self) -> Point:
        across, down = zip(*self.corners, strict=True)
        return sum(across) / len(across), sum(down) / len(down)

    def shrunk(self, share: float) -> "Polygon":
        """Returns the same shape round the same middle, at a share of its size."""
        x, y = self.middle
        corners = [(x + share * (a - x), y + share * (b - y)) for a, b in self.corners]
        return self._replace(corners=tuple(corners))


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


Shape: TypeAlias = Box | Polygon | Stroke | Text


def by_look(shapes: Iterable[Shape]) -> list[Shape]:
    """Puts shapes that look alike together, which keeps an SVG short. No fills may overlap.

    Fills come first, then lines from the heaviest down, and then text.
    """

    def look(shape: Shape) -> tuple[int, float, str]:
        if isinstance(shape, Stroke | Polygon) and shape.weight:
            return 1, -shape.weight, shape.color
        return (2, shape.size, shape.color) if isinstance(shape, Text) else (0, 0, shape.color)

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
            if isinstance(shape, Polygon):
                corners = [(x + across * scale, y + down * scale) for across, down in shape.corners]
                yield Polygon(tuple(corners), shape.color, shape.weight * scale)
                continue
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
