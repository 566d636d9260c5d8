"""Draws what was read over the picture that it was read from."""

from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from nonokit.clues import Line
from nonokit.errors import ParseError
from nonokit.grid import BLANK, UNKNOWN
from nonokit.puzzle import lines_of
from nonokit.scanning.scans import Scan
from nonokit.scanning.unreadable import UnreadablePuzzleError

_READ, _DOUBTED, _CORRECTED = "#0b57d0", "#d93a00", "#7b2fbe"
# The picture is enlarged until a digit is this high, so that a label fits beside it.
_LEAST_HEIGHT = 30
_LONGEST = 5000


def overlay(picture: Image.Image, found: list[Scan | ParseError]) -> Image.Image:
    scans = [one for one in found if isinstance(one, Scan)]
    digit_height = min((scan._places.height for scan in scans), default=_LEAST_HEIGHT)
    zoom = max(1, min(_LEAST_HEIGHT / digit_height, _LONGEST / max(picture.size)))
    picture = picture.resize((round(picture.width * zoom), round(picture.height * zoom)))
    picture = Image.blend(picture, Image.new("RGB", picture.size, "white"), 0.3)
    pen = ImageDraw.Draw(picture, "RGBA")
    for one in found:
        if isinstance(one, Scan):
            painter = _Painter(pen, one, zoom)
            painter.grid()
            painter.clues()
        elif isinstance(one, UnreadablePuzzleError):
            weight = max(2, max(picture.size) // 300)
            pen.rectangle([side * zoom for side in one.box], _DOUBTED + "30", _DOUBTED, weight)
    return picture


class _Painter:
    def __init__(self, pen: ImageDraw.ImageDraw, scan: Scan, zoom: float) -> None:
        self._pen, self._scan, self._places, self._zoom = pen, scan, scan._places, zoom
        self._weight = max(2, round(self._places.height * zoom / 12))

    def _at(self, points: Iterable[complex]) -> list[tuple[float, float]]:
        return [(point.real * self._zoom, point.imag * self._zoom) for point in points]

    def grid(self) -> None:
        pen, corners, palette = self._pen, self._places.corners, self._scan.puzzle.palette
        for rule in *corners, *zip(*corners, strict=True):
            pen.line(self._at(rule), _READ + "90", self._weight // 2)
        for row, column in self._scan.doubtful_marks:
            above, below = (corners[rule][column : column + 2] for rule in (row, row + 1))
            pen.polygon(self._at(above + below[::-1]), _DOUBTED + "30", _DOUBTED, self._weight)
        for row, cells in enumerate(self._scan.marks or ()):
            for column, mark in enumerate(cells):
                first, last = corners[row][column], corners[row + 1][column + 1]
                middle, arm = (first + last) / 2, (last - first) / 6
                if mark == BLANK:
                    for turn in 1, 1j:
                        pen.line(
                            self._at([middle - arm * turn, middle + arm * turn]),
                            _READ,
                            self._weight,
                        )
                elif mark != UNKNOWN:
                    (centre,), radius = self._at([middle]), abs(arm) * self._zoom
                    pen.circle(centre, radius, palette.get(mark, _READ), "white", self._weight)

    def clues(self) -> None:
        pen, scan, height = self._pen, self._scan, self._places.height
        font = ImageFont.load_default(0.75 * height * self._zoom)
        inks = {
            Line(one.axis, one.line): ink
            for some, ink in ((scan.corrections, _CORRECTED), (scan.doubts, _DOUBTED))
            for one in some
        }
        for line, ink in inks.items():
            pen.polygon(self._at(self._places.strips[line]), ink + "30", ink, self._weight)
        for line, clue, _ in lines_of(scan.puzzle):
            for block, place in zip(clue or (), self._places.numbers[line], strict=True):
                (spot,) = self._at([place + height * (0.42 + 0.5j)])
                pen.text(
                    spot,
                    str(block),
                    inks.get(line, _READ),
                    font,
                    "mm",
                    stroke_width=self._weight,
                    stroke_fill="white",
                )
