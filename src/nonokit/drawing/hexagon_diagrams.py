"""Draws what one moment of an argument lays over a triddler's board."""

from collections.abc import Iterator, Mapping

from nonokit.drawing.hexagon_layout import cell_corners, line_corners
from nonokit.drawing.panel import Panel
from nonokit.drawing.pen import cross
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Polygon, Shape
from nonokit.grid import BLANK
from nonokit.hexagon import Hexagon

_NEW_PAINT_SHARE = 0.55


def over_hexagon(hexagon: Hexagon, palette: Mapping[str, str], panel: Panel) -> Iterator[Shape]:
    """The roles have the colours and the frames that they have on a grid of squares."""
    for line in panel.lit:
        yield Polygon(line_corners(hexagon, hexagon.number(line)), Role.LIT_EDGE, 2)
    kinds = (
        (panel.follows, Role.FOLLOWS, Role.SUPPOSED),
        (panel.decided, Role.DECIDED_WASH, Role.DECIDED),
    )
    for marks, wash, color in kinds:
        values = {(r, c): value for r, c, value in marks if (r, c) not in panel.supposed}
        for cell, value in values.items():
            yield (washed := Polygon(cell_corners(hexagon, cell), wash))
            if value == BLANK:
                yield from cross(*washed.middle, 3, 1.8, color)
            elif len(value) == 1:
                paint = palette.get(value, Role.PAINT)
                yield washed.shrunk(_NEW_PAINT_SHARE)._replace(color=paint)
    if panel.broken:
        yield Polygon(line_corners(hexagon, hexagon.number(panel.broken)), Role.BROKEN, 2.5)
    decided = [(r, c) for r, c, value in panel.decided if len(value) == 1]
    framed = (decided, Role.DECIDED), (panel.supposed, Role.SUPPOSED), (panel.wrong, Role.BROKEN)
    for cells, ink in framed:
        yield from (Polygon(cell_corners(hexagon, cell), ink, 2.5) for cell in cells)
