"""Sets text by its fonts' true widths, and pours it onto pages. Distances are in points."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.lettering import unbroken_parts, wrapped_lines
from nonokit.drawing.pdf import true_width
from nonokit.drawing.shapes import Box, Drawing, Shape, Text
from nonokit.palette import BLACK
from nonokit.printing.pages.cards import stacked
from nonokit.printing.pages.rows import Room

_LEADING = 1.4
_BODY_SIZES = 9, 14
# A page's room is at least this many times as wide, and as high, as its body text is large.
_BODY_LETTERS, _BODY_LINES = 32, 46
_SCALES = [0.95**step for step in range(40)]
# The ornament is a line of a nonogram, with the clue 1 3 1.
_ORNAMENT = "#.###.#"


class Typesetter(NamedTuple):
    """Each line is a drawing of its own, so that a page may end after any of them."""

    fonts: Fonts
    room: Room
    least_size: float
    """No text is set smaller than this, whatever size is asked for."""

    @property
    def usual_size(self) -> float:
        """Returns the size of body text that suits the page. Titles are in proportion to it."""
        least, most = _BODY_SIZES
        return max(least, min(self.room[0] / _BODY_LETTERS, self.room[1] / _BODY_LINES, most))

    @property
    def body_size(self) -> float:
        return max(self.least_size, self.usual_size)

    def width_of(self, text: str, size: float) -> float:
        return size * true_width(text, self.fonts)

    def wrapped(self, text: str, size: float, width: float) -> list[str]:
        return wrapped_lines(text.strip(), size, width, lambda letter: self.width_of(letter, 1))

    def paragraph(
        self, text: str, size: float, color: str = BLACK, width: float | None = None
    ) -> list[Drawing]:
        size, width = max(size, self.least_size), width or self.room[0]
        return [
            Drawing(width, _LEADING * size, [Text(0, size, size, line, color)])
            for line in self.wrapped(text, size, width)
        ]

    def centred(self, text: str, size: float, color: str = BLACK) -> list[Drawing]:
        """Sets lines of about equal length, in type that is small enough to break no word."""
        width = self.room[0]
        longest = max((self.width_of(word, 1) for word in unbroken_parts(text)), default=0)
        size = max(min(size, 0.99 * width / max(longest, 1)), self.least_size)
        lines = self.wrapped(text, size, width)
        for scale in _SCALES:
            narrower = self.wrapped(text, size, scale * width)
            if len(narrower) > len(lines) or scale * width <= longest * size:
                break
            lines = narrower
        return [
            Drawing(width, 1.3 * size, [Text(width / 2, size, size, line, color, "middle")])
            for line in lines
        ]

    def heading(self, text: str, size: float) -> list[Drawing]:
        """Sets the heading of a page whose body text has this size."""
        return [*self.centred(text, 2 * size), self.ornament(0.4 * size), space(0.6 * size)]

    def ornament(self, cell: float) -> Drawing:
        step = 1.3 * cell
        left = (self.room[0] - step * (len(_ORNAMENT) - 1) - cell) / 2
        boxes: list[Shape] = [
            Box(left + i * step, 2 * cell, cell, cell, BLACK)
            for i, state in enumerate(_ORNAMENT)
            if state == "#"
        ]
        return Drawing(self.room[0], 5 * cell, boxes)

    def fitted(
        self, parts: Callable[[float], Sequence[Drawing]], least_scale: float = 0, drop: float = 0
    ) -> list[Drawing]:
        """Fills one page with `parts` at the largest scale that fits, or else several pages.

        Parts that have a `least_scale` are body text, which gets its full size back on several.
        `drop` is the share of the page's spare height that is left above them.
        """
        for scale in _SCALES:
            if scale < least_scale:
                break
            drawing = stacked(parts(scale))
            if (spare := self.room[1] - drawing.height) >= 0:
                return [Drawing(*self.room, [*drawing.placed(0, drop * spare)])]
        return self.poured(parts(1 if least_scale else _SCALES[-1]))

    def poured(self, parts: Iterable[Drawing]) -> list[Drawing]:
        """Fills as many pages as it takes. A space is dropped at the top of a page."""
        pages: list[list[Shape]] = [[]]
        y = 0.0
        for part in parts:
            if part.shapes and pages[-1] and y + part.height > self.room[1]:
                pages.append([])
                y = 0
            pages[-1] += part.placed(0, y)
            y += part.height
        return [Drawing(*self.room, shapes) for shapes in pages]


def space(height: float) -> Drawing:
    return Drawing(0, height, [])
