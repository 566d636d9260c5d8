"""Draws what stands in a page's margins: its heading, its number and any footnote."""

from collections.abc import Iterable

from nonokit.drawing.shapes import GREY, Shape, Text
from nonokit.printing.papers import Paper
from nonokit.printing.text_pages.typesetting import Typesetter

_SIZE, _LOOSE_HEADING_SIZE, _NOTE_SIZE, _LEADING = 9, 15, 7.5, 1.2
# These are the distances from the edge of the page's room to a baseline.
_HEADING_RISE, _NUMBER_DROP, _NOTE_DROP = 16, 15, 24
_HEADING_HEIGHT, _LOOSE_HEADING_HEIGHT = 20, 36


def book_frame(paper: Paper, heading: str, number: int, setter: Typesetter) -> list[Shape]:
    """Draws the heading, and the page number in the outer corner."""
    left, top, right, bottom = paper.margins(number)
    size, lines = _running_head(heading, setter)
    first = top - _HEADING_RISE - size * _LEADING * (len(lines) - 1) / 2
    shapes: list[Shape] = [
        Text(left + paper.room[0] / 2, first + i * size * _LEADING, size, line, GREY, "middle")
        for i, line in enumerate(lines)
    ]
    size = max(_SIZE, setter.least_size)
    x = paper.width - right - setter.width_of(str(number), size) if number % 2 else left
    return [*shapes, Text(x, paper.height - bottom + _NUMBER_DROP, size, str(number), GREY)]


def _running_head(heading: str, setter: Typesetter) -> tuple[float, list[str]]:
    """Returns a size and the lines. A heading that cannot fit is left off rather than cut.

    Nothing is lost by that, since the title page and the contents have all of its words.
    """
    size = max(_SIZE, setter.least_size)
    if setter.width_of(heading, size) > setter.room[0]:
        size = setter.least_size
    lines = setter.wrapped(heading, size, setter.room[0])
    return size, lines if len(lines) * size * _LEADING <= _HEADING_HEIGHT else []


def loose_frame(
    paper: Paper, heading: str, number: int, setter: Typesetter, rise: float = 0
) -> list[Shape]:
    """Draws the heading and the page number, which `rise` lifts to make room under it."""
    left, top, _, bottom = paper.margins(number)
    size, lines = _loose_heading(heading, setter)
    first = top - _HEADING_RISE - size * _LEADING * (len(lines) - 1)
    shapes: list[Shape] = [
        Text(left, first + i * size * _LEADING, size, line) for i, line in enumerate(lines)
    ]
    y, size = paper.height - bottom + _NUMBER_DROP - rise, max(_SIZE, setter.least_size)
    return [*shapes, Text(paper.width / 2, y, size, str(number), GREY, "middle")]


def _loose_heading(heading: str, setter: Typesetter) -> tuple[float, list[str]]:
    """Returns a size and the lines. The heading is printed nowhere else, so it shrinks to fit."""
    size = max(_LOOSE_HEADING_SIZE, setter.least_size)
    while True:
        lines = setter.wrapped(heading, size, setter.room[0])
        if size * (1 + _LEADING * (len(lines) - 1)) <= _LOOSE_HEADING_HEIGHT:
            return size, lines
        size *= 0.95


class Footnote:
    """The notes under the number of a loose page."""

    def __init__(self, texts: Iterable[str], setter: Typesetter) -> None:
        self._size = max(_NOTE_SIZE, setter.least_size)
        width = setter.room[0]
        self._lines = [line for text in texts for line in setter.wrapped(text, self._size, width)]
        self.rise = max(0, (len(self._lines) * self._size - _NOTE_SIZE) * _LEADING)
        """The margin holds one small line. A longer note takes this much of the page's room."""

    def drawn(self, paper: Paper) -> list[Shape]:
        step = self._size * _LEADING
        first = paper.height - paper.margins(1)[3] + _NOTE_DROP - step * (len(self._lines) - 1)
        return [
            Text(paper.width / 2, first + i * step, self._size, line, GREY, "middle")
            for i, line in enumerate(self._lines)
        ]
