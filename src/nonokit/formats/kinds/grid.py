"""A picture as text, a row a line. The clues are derived from it."""

from collections.abc import Iterator

from nonokit.formats.base import Format, Found, TextLine, each
from nonokit.formats.spelling.sections import PACK, pack
from nonokit.formats.typed.drawn import read_picture
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return each(read_picture, pack(lines))


def _write(puzzle: Puzzle) -> str:
    return f"{puzzle.goal}\n"


FORMAT = Format(_read, _write, ("goal", "colour"), between=PACK + "\n")
