"""Pours drawings onto pages, down two columns or across both. Distances are in points."""

from collections.abc import Sequence
from itertools import accumulate

from nonokit.drawing.shapes import Drawing, Shape
from nonokit.printing.pages.cards import GAP
from nonokit.printing.pages.rows import Room

_SPACE = 9
"""This is left under each drawing."""


class Columns:
    """Narrow drawings fill both columns evenly, as far as the next wide one or the page's end."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.width = (room[0] - GAP) / 2
        self._pages: list[list[Shape]] = [[]]
        self._top = 0.0  # The page is taken as far down as this.
        self._waiting: list[Drawing] = []

    def add(self, drawing: Drawing) -> None:
        drawing = self._no_taller_than_a_page(drawing)
        if self.height_left(drawing) < 0:
            self._turn_page()
        self._waiting.append(drawing)

    def add_wide(self, drawing: Drawing) -> None:
        drawing = self._no_taller_than_a_page(drawing)
        if self.height_left() < drawing.height:
            self._turn_page()
        self.end_columns()
        self._pages[-1] += drawing.placed(0, self._top)
        self._top += drawing.height + _SPACE

    def end_columns(self) -> None:
        """Whatever is added next goes under both columns."""
        height, split = _evenest_split(self._waiting)
        for x, column in (0, self._waiting[:split]), (self.width + GAP, self._waiting[split:]):
            y = self._top
            for drawing in column:
                self._pages[-1] += drawing.placed(x, y)
                y += drawing.height + _SPACE
        self._top, self._waiting = self._top + height, []

    def height_left(self, *more: Drawing) -> float:
        """Returns how much of the page is free, or would be after some more narrow drawings."""
        height, _ = _evenest_split([*self._waiting, *more])
        return self.room[1] - self._top - height

    def take_pages(self, and_last: bool = False) -> list[Drawing]:
        """Hands over the full pages, so that a long document is never held whole."""
        if and_last:
            self._turn_page()
        *full, unfinished = self._pages
        self._pages = [unfinished]
        return [Drawing(*self.room, shapes) for shapes in full]

    def _no_taller_than_a_page(self, drawing: Drawing) -> Drawing:
        if drawing.height <= self.room[1]:
            return drawing
        return drawing.scaled(self.room[1] / drawing.height)

    def _turn_page(self) -> None:
        self.end_columns()
        if self._pages[-1]:
            self._pages.append([])
            self._top = 0


def _evenest_split(drawings: Sequence[Drawing]) -> tuple[float, int]:
    """Returns the least height of two columns, and how many drawings the first then has."""
    heights = [0, *accumulate(drawing.height + _SPACE for drawing in drawings)]
    splits = [(max(first, heights[-1] - first), count) for count, first in enumerate(heights)]
    return min(reversed(splits), key=lambda split: split[0])
