"""Writes a drawing as PNG, with a pixel for each unit."""

from functools import cache
from io import BytesIO
from typing import Any

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.shapes import WHITE, Box, Drawing, Stroke, Text
from nonokit.errors import PuzzleError
from nonokit.extras import require

MAX_PIXELS = 64_000_000


def to_png(drawing: Drawing, fonts: Fonts) -> bytes:
    size = max(round(drawing.width), 1), max(round(drawing.height), 1)
    if size[0] * size[1] > MAX_PIXELS:
        raise PuzzleError(
            f"the picture would be {size[0]:,}×{size[1]:,} pixels, above the limit of"
            f" {MAX_PIXELS:,}; use smaller cells, or SVG or PDF"
        )
    image = require("PIL.Image", "print").new("RGB", size, WHITE)
    pen = require("PIL.ImageDraw", "print").Draw(image)
    for shape in drawing.shapes:
        if isinstance(shape, Box):
            _fill(pen, shape)
        elif isinstance(shape, Stroke):
            _stroke(pen, shape)
        else:
            _write(pen, shape, fonts)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _fill(pen: Any, box: Box) -> None:
    left, top = _pixel(box.x), _pixel(box.y)
    right, bottom = _pixel(box.x + box.width) - 1, _pixel(box.y + box.height) - 1
    pen.rectangle((left, top, max(left, right), max(top, bottom)), box.color)


def _stroke(pen: Any, stroke: Stroke) -> None:
    x, y, to_x, to_y, weight, color = stroke
    pixels = max(round(weight), 1)  # Whole pixels make equal lines look equal.
    if x == to_x or y == to_y:
        corner = x - pixels / 2, y - pixels / 2
        _fill(pen, Box(*corner, to_x - x + pixels, to_y - y + pixels, color))
    else:
        pen.line((x, y, to_x, to_y), color, pixels)


def _write(pen: Any, text: Text, fonts: Fonts) -> None:
    # Pillow's own font would not match a caption's other lines, so only clues are set in it.
    is_clue = text.anchor == "middle" and not fonts.chosen
    runs = [(None, text.words)] if is_clue else fonts.runs(text.words)
    pieces = [(_font(path, max(text.size, 1)), words) for path, words in runs]
    widths = [font.getlength(words) for font, words in pieces]
    x = text.x - (sum(widths) / 2 if text.anchor == "middle" else 0)
    for (font, words), width in zip(pieces, widths, strict=True):
        pen.text((x, text.y), words, text.color, font, anchor="ls")
        x += width


def _pixel(place: float) -> int:
    """Rounds to a pixel. Unlike `round`, it sends every half the same way."""
    return int(place + 0.501)


@cache
def _font(path: str | None, size: float) -> Any:
    fonts = require("PIL.ImageFont", "print")
    return fonts.truetype(path, size) if path else fonts.load_default(size)
