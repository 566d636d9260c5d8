"""A picture as text, a row a line. The clues are derived from it."""

from collections.abc import Iterator

from nonokit.formats.base import PACK, Format, Found, TextLine, each, pack
from nonokit.formats.layouts.drawn import read_picture
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return each(read_picture, pack(lines))


def _write(puzzle: Puzzle) -> str:
    return f"{puzzle.goal}\n"


FORMAT = Format(_read, _write, ("goal", "colour"), between=PACK + "\n")
