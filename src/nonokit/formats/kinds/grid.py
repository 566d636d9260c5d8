"""A picture as text, a row a line. The clues are derived from it."""

from collections.abc import Iterator

from nonokit.formats.base import Format, Found, TextLine, deferred
from nonokit.formats.spelling.sections import SEPARATOR, split_at_separators
from nonokit.formats.typed.text_pictures import read_picture
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(read_picture, split_at_separators(lines))


def _write(puzzle: Puzzle) -> str:
    return f"{puzzle.goal}\n"


FORMAT = Format(_read, _write, ("goal", "colour"), between=SEPARATOR + "\n")
