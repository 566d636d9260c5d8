"""Draws a book's table of contents."""

from collections.abc import Sequence
from typing import NamedTuple

from nonokit.drawing.shapes import GREY, Drawing, Text
from nonokit.printing.pages.cards import stacked
from nonokit.printing.text_pages.typesetting import Typesetter, space
from nonokit.printing.words import Words

_LEADER = ". "
# Every page number gets this much room, so that the numbers cannot change where a line ends.
_WIDEST_NUMBER = "0000"


class Entry(NamedTuple):
    name: str
    detail: str
    """This stands under the name, as the numbers of a section's puzzles do."""
    page: int


def contents_pages(entries: Sequence[Entry], words: Words, setter: Typesetter) -> list[Drawing]:
    def parts(scale: float) -> list[Drawing]:
        size = max(scale * setter.body_size, setter.least_size)
        drawings = [space(2 * size), *setter.heading(words.say("contents.heading"), size)]
        for entry in entries:
            drawings += [space(scale * size), *_entry(entry, 1.15 * size, setter)]
        return drawings

    return setter.fitted(parts, least_scale=0.8)


def _entry(entry: Entry, size: float, setter: Typesetter) -> list[Drawing]:
    margin = setter.room[0] / 16
    right = setter.room[0] - 2 * margin
    width = right - setter.width_of(_WIDEST_NUMBER, size)
    lines = setter.paragraph(entry.name, size, width=width) or [space(size)]
    *_, last_line = ["", *setter.wrapped(entry.name, size, width)]
    # The dots are counted from the right, so that those of all the entries stand in columns.
    step = setter.width_of(_LEADER, size)
    count = int((width - setter.width_of(last_line + " ", size)) / step)
    number = str(entry.page)
    ending = [Text(right - setter.width_of(number, size), size, size, number)]
    if count > 0:
        ending.insert(0, Text(width - count * step, size, size, count * _LEADER, GREY))
    lines[-1] = lines[-1]._replace(shapes=[*lines[-1].shapes, *ending])
    lines += setter.paragraph(entry.detail, 0.8 * size, GREY, width)
    whole = stacked(lines)
    kept_together = [whole] if whole.height <= setter.room[1] else lines
    return [part._replace(shapes=[*part.placed(margin, 0)]) for part in kept_together]
