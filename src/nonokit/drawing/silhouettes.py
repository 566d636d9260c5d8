"""The shapes of a half cell, a block with caps, and a blot."""

import math
from collections.abc import Iterator

from nonokit.drawing.pen import cross
from nonokit.drawing.shapes import Box, Polygon, Shape
from nonokit.grid import BLANK, FILLED

# Each cap lacks one corner of its cell. They are counted clockwise from the top left.
_LACKING_CORNER = {"◢": 0, "◣": 1, "◤": 2, "◥": 3}
# Going round a blot, these are the distances to its edge, as shares of the greatest.
_BLOT_REACHES = (0.86, 0.58, 1.0, 0.6, 0.8, 0.56, 0.95, 0.62, 0.78, 0.55, 1.0, 0.62, 0.88, 0.57)
_POINTS_BETWEEN_REACHES = 4
_SHAPES_IN_A_ROW = 3


def half_cell(cell: Box, cap: str) -> Polygon:
    """Returns the half of a box that one of `◢◣◤◥` fills, in the box's colour."""
    corners = cell.corners
    return Polygon(tuple(c for i, c in enumerate(corners) if i != _LACKING_CORNER[cap]), cell.color)


def shapes_left(cell: Box, options: str, color: str, weight: float) -> Iterator[Shape]:
    """Draws each shape that a cell can still take, as small as a player's pencil marks."""
    rows = [options[i : i + _SHAPES_IN_A_ROW] for i in range(0, len(options), _SHAPES_IN_A_ROW)]
    pitch = min((cell.width - 2) / len(rows[0]), 8)
    top = cell.y + (cell.height - pitch * len(rows)) / 2
    for r, row in enumerate(rows):
        left = cell.x + (cell.width - pitch * len(row)) / 2
        for c, option in enumerate(row):
            box = Box(left + c * pitch, top + r * pitch, pitch, pitch, color).inset(pitch / 8)
            if option == BLANK:
                middle = box.x + box.width / 2, box.y + box.height / 2
                yield from cross(*middle, box.width / 3, weight, color)
            else:
                yield box if option == FILLED else half_cell(box, option)


def silhouette(box: Box, shape: str, cap_length: float, is_across: bool = True) -> Polygon:
    """Returns a box with its ends cut to the caps of a block's shape, such as `◢#◣`."""
    corners = list(box.corners)
    for corner in (_LACKING_CORNER[cap] for cap in shape if cap in _LACKING_CORNER):
        x, y = corners[corner]
        if is_across:
            corners[corner] = x + (cap_length if x == box.x else -cap_length), y
        else:
            corners[corner] = x, y + (cap_length if y == box.y else -cap_length)
    return Polygon(tuple(corners), box.color)


def ink_blot(x: float, y: float, radius: float, color: str) -> Polygon:
    """Returns a splash of ink whose middle is at `x` and `y`."""
    corners, count = [], len(_BLOT_REACHES) * _POINTS_BETWEEN_REACHES
    for point in range(count):
        index, step = divmod(point, _POINTS_BETWEEN_REACHES)
        last, coming = _BLOT_REACHES[index - 1], _BLOT_REACHES[index]
        eased = (1 - math.cos(math.pi * step / _POINTS_BETWEEN_REACHES)) / 2
        reach, angle = radius * (last + eased * (coming - last)), math.tau * point / count
        corners.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
    return Polygon(tuple(corners), color)
