"""Writes a drawing as PNG, with a pixel for each unit."""

import math
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.shapes import WHITE, Box, Drawing, Polygon, Stroke, Text
from nonokit.errors import PuzzleError
from nonokit.extras import require

MAX_PIXELS = 64_000_000
_FINEST = 3


def to_png(drawing: Drawing, fonts: Fonts) -> bytes:
    size = max(round(drawing.width), 1), max(round(drawing.height), 1)
    if size[0] * size[1] > MAX_PIXELS:
        raise PuzzleError(
            f"the picture would be {size[0]:,}×{size[1]:,} pixels, above the limit of"
            f" {MAX_PIXELS:,}; use smaller cells, or SVG or PDF"
        )
    fineness = _fineness(drawing, size[0] * size[1])
    image = require("PIL.Image", "print").new("RGB", [side * fineness for side in size], WHITE)
    canvas = _Canvas(require("PIL.ImageDraw", "print").Draw(image), fineness, fonts)
    for shape in drawing.shapes:
        if isinstance(shape, Box):
            canvas.fill(shape)
        elif isinstance(shape, Polygon):
            canvas.trace(shape)
        elif isinstance(shape, Stroke):
            canvas.stroke(shape)
        else:
            canvas.write(shape)
    if fineness > 1:
        image = image.reduce(fineness)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _fineness(drawing: Drawing, pixels: int) -> int:
    """Pillow leaves slanting edges jagged, so polygons are drawn large and then reduced."""
    if not any(isinstance(shape, Polygon) for shape in drawing.shapes):
        return 1
    return max(1, min(_FINEST, math.isqrt(MAX_PIXELS // 2 // pixels)))


class _Canvas(NamedTuple):
    pen: Any
    fineness: int
    """Each of the picture's pixels is drawn as a square with this many on a side."""
    fonts: Fonts

    def fill(self, box: Box) -> None:
        left, top, fine = _pixel(box.x), _pixel(box.y), self.fineness
        right = max(left + 1, _pixel(box.x + box.width))
        bottom = max(top + 1, _pixel(box.y + box.height))
        self.pen.rectangle(
            (left * fine, top * fine, right * fine - 1, bottom * fine - 1), box.color
        )

    def trace(self, polygon: Polygon) -> None:
        corners = [(x * self.fineness, y * self.fineness) for x, y in polygon.corners]
        if polygon.weight:
            # Going on to the second corner again gives the first its joint.
            width = _whole_pixels(polygon.weight) * self.fineness
            self.pen.line([*corners, *corners[:2]], polygon.color, width, joint="curve")
        else:
            self.pen.polygon(corners, polygon.color)

    def stroke(self, stroke: Stroke) -> None:
        x, y, to_x, to_y, weight, color = stroke
        pixels = _whole_pixels(weight)
        if x == to_x or y == to_y:
            corner = min(x, to_x) - pixels / 2, min(y, to_y) - pixels / 2
            self.fill(Box(*corner, abs(to_x - x) + pixels, abs(to_y - y) + pixels, color))
        else:
            ends = [place * self.fineness for place in stroke[:4]]
            self.pen.line(ends, color, pixels * self.fineness)

    def write(self, text: Text) -> None:
        # Pillow's own font would not match a caption's other lines, so only clues are set in it.
        is_clue, fine = text.anchor == "middle" and not self.fonts.chosen, self.fineness
        runs = [(None, text.words)] if is_clue else self.fonts.runs(text.words)
        pieces = [(_font(path, max(text.size, 1) * fine), words) for path, words in runs]
        widths = [font.getlength(words) for font, words in pieces]
        x = text.x * fine - (sum(widths) / 2 if text.anchor == "middle" else 0)
        for (font, words), width in zip(pieces, widths, strict=True):
            self.pen.text((x, text.y * fine), words, text.color, font, anchor="ls")
            x += width


def _whole_pixels(weight: float) -> int:
    """Whole pixels make equal lines look equal."""
    return max(round(weight), 1)


def _pixel(place: float) -> int:
    """Rounds to a pixel. Unlike `round`, it sends every half the same way."""
    return int(place + 0.501)


@cache
def _font(path: str | None, size: float) -> Any:
    fonts = require("PIL.ImageFont", "print")
    return fonts.truetype(path, size) if path else fonts.load_default(size)
