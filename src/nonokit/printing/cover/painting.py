"""Paints what a cover has and a page has not: curves, tilted parts, heavy type and pictures."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, Literal

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.pdf import ROUND_JOINS, draw, registered_font, true_width
from nonokit.drawing.shapes import Drawing, Shape
from nonokit.extras import require
from nonokit.printing.cover.geometry import Area
from nonokit.printing.cover.typesetting import Block
from nonokit.printing.kdp import LEAST_LINE_WEIGHT

_FILL_AND_STROKE = 2
_HALF_CAPITAL = 0.35  # This is half a capital's height, as a share of the font size.
_OUTLINE_SHARE = 0.03


class Painter:
    """Distances run downwards, as in a `Drawing`. Every colour is opaque, as KDP asks."""

    def __init__(self, canvas: Any, height: float, fonts: Fonts) -> None:
        self._canvas, self._fonts = canvas, fonts
        canvas.translate(0, height)

    @contextmanager
    def turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        """Within the block, distances are from this point, and are turned clockwise."""
        self._canvas.saveState()
        self._canvas.translate(x, -y)
        self._canvas.rotate(-degrees)
        yield
        self._canvas.restoreState()

    def shapes(self, shapes: Iterable[Shape]) -> None:
        draw(self._canvas, Drawing(0, 0, list(shapes)), self._fonts)

    def box(self, area: Area, color: str, radius: float) -> None:
        self._canvas.setFillColor(color)
        self._canvas.roundRect(area.x, -area.bottom, *area[2:], radius, stroke=0, fill=1)

    def disc(self, x: float, y: float, radius: float, color: str) -> None:
        self._canvas.setFillColor(color)
        self._canvas.circle(x, -y, radius, stroke=0, fill=1)

    def polygon(self, corners: Sequence[tuple[float, float]], color: str) -> None:
        path = self._canvas.beginPath()
        (x, y), *others = corners
        path.moveTo(x, -y)
        for x, y in others:
            path.lineTo(x, -y)
        path.close()
        self._canvas.setFillColor(color)
        self._canvas.drawPath(path, stroke=0, fill=1)

    def picture(self, jpeg: bytes, area: Area) -> None:
        image = require("reportlab.lib.utils", "print").ImageReader(BytesIO(jpeg))
        self._canvas.drawImage(image, area.x, -area.bottom, area.width, area.height)

    def text(
        self,
        block: Block,
        x: float,
        top: float,
        color: str,
        anchor: Literal["start", "middle"] = "middle",
        is_heavy: bool = False,
    ) -> None:
        """Heavy type is outlined in its own colour, as few machines have a face beyond bold."""
        canvas, size = self._canvas, block.size
        outline = _OUTLINE_SHARE * size
        canvas.saveState()
        canvas.setFillColor(color)
        letters = canvas.beginText()
        if is_heavy and outline >= LEAST_LINE_WEIGHT:
            canvas.setStrokeColor(color)
            canvas.setLineWidth(outline)
            canvas.setLineJoin(ROUND_JOINS)
            letters.setTextRenderMode(_FILL_AND_STROKE)
        for number, line in enumerate(block.lines):
            indent = size * true_width(line, block.fonts) / 2 if anchor == "middle" else 0
            middle = top + (number + 0.5) * size * block.leading
            letters.setTextOrigin(x - indent, -baseline_for(middle, size))
            for path, run in block.fonts.runs(line):
                letters.setFont(registered_font(path), size)
                letters.textOut(run)
        canvas.drawText(letters)
        canvas.restoreState()

    def centred_text(self, block: Block, area: Area, color: str) -> None:
        x, y = area.middle
        self.text(block, x, y - block.height / 2, color)


def baseline_for(middle: float, size: float) -> float:
    """Returns the baseline that puts the middle of a line's capitals at this height."""
    return middle + _HALF_CAPITAL * size
