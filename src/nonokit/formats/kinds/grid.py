"""A picture as text, a row a line. The clues are derived from it."""

from collections.abc import Iterator

from nonokit.caps import CAPS
from nonokit.formats.base import Format, Found, TextLine, deferred
from nonokit.formats.spelling.colors import relettered
from nonokit.formats.spelling.sections import SEPARATOR, split_at_separators
from nonokit.formats.typed.text_pictures import read_picture
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(read_picture, split_at_separators(lines))


def _write(puzzle: Puzzle) -> str:
    # A colour that is named by a half cell would be read back as one.
    return f"{relettered(puzzle, CAPS).goal}\n"


FORMAT = Format(_read, _write, ("goal", "colour", Variant.TRIANGLES), between=SEPARATOR + "\n")
