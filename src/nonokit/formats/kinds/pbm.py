"""Netpbm bitmaps: `P1` with digits, or `P4` with packed bits. A 1 is filled."""

import re
from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import Format, Found, TextLine, deferred
from nonokit.formats.files.decoding import MAX_LINES
from nonokit.formats.spelling.numbers import checked_side, rows_from_cells
from nonokit.formats.spelling.sections import sections
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import Puzzle

_CELLS = str.maketrans("10", FILLED + BLANK)
_DIGITS = str.maketrans(FILLED + BLANK, "10")
_GAP = rb"(?:\s|#[^\r\n]*+)++"
_HEADER = rb"\s*P4" + _GAP + rb"(\d+)" + _GAP + rb"(\d+)(?:#[^\r\n]*)?\s"


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, sections(lines, lambda text: text.startswith("P1"), most=MAX_LINES))


def _read_one(part: list[TextLine]) -> Puzzle:
    start = part[0][0]
    words = " ".join(text.partition("#")[0] for _, text in part).split()
    if len(words) < 3 or words[0] != "P1":
        raise ParseError("a bitmap starts with P1 or P4, its width and its height", start)
    width, height = checked_side(words[1], "width", start), checked_side(words[2], "height", start)
    digits = "".join(words[3:])
    if digits.strip("01"):
        raise ParseError("a bitmap's pixels must be 0 or 1", start)
    return Puzzle.from_goal(
        rows_from_cells(digits.translate(_CELLS), width, height, "bitmap", start)
    )


def _read_bytes(data: bytes) -> Found:
    at, end = 0, len(data.rstrip())
    while at < end:
        if not (header := re.compile(_HEADER).match(data, at)):
            raise ParseError(f"there is no P4 header with a width and a height at byte {at}")
        width, height = (
            checked_side(header[1].decode(), "width", 1),
            checked_side(header[2].decode(), "height", 1),
        )
        step = (width + 7) // 8
        at = header.end() + step * height
        if at > len(data):
            raise ParseError("the bitmap is cut short")
        rows = (int.from_bytes(data[i : i + step]) for i in range(header.end(), at, step))
        yield Puzzle.from_goal(f"{row:0{8 * step}b}"[:width].translate(_CELLS) for row in rows)


def _write(puzzle: Puzzle) -> str:
    rows = [row.translate(_DIGITS) for row in puzzle.goal or ()]
    # Netpbm allows at most 70 characters on a line.
    lines = [row[i : i + 70] for row in rows for i in range(0, len(row), 70)]
    return "\n".join(["P1", f"{puzzle.width} {puzzle.height}", *lines, ""])


FORMAT = Format(_read, _write, ("goal",), read_bytes=_read_bytes)
