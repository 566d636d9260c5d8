"""A picture as text, a row a line. The clues are derived from it."""

import re
from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import PACK, Format, Found, TextLine, each, pack, side, trimmed
from nonokit.formats.colors import Palette
from nonokit.grid import BLANK, FILLED, UNKNOWN
from nonokit.puzzle import Puzzle

_INK = "#1X*█■▓⬛"
_PAPER = ".0-_·□░⬜ "


def _read(lines: Iterator[TextLine]) -> Found:
    return each(_read_one, pack(lines))


def _read_one(part: list[TextLine]) -> Puzzle:
    rows = _rows(part)
    for number, row in rows:
        if UNKNOWN in row:
            raise ParseError("a picture cannot have an undecided cell, '?'", number)
        if len(row) != len(rows[0][1]):
            cause = f"this row has {len(row)} cells, but the first has {len(rows[0][1])}"
            raise ParseError(cause, number)
    symbols = set().union(*(row for _, row in rows))
    paper = next((char for char in _PAPER if char in symbols), BLANK)
    inks, palette = sorted(symbols - {paper}), Palette()
    if len(inks) == 1 and inks[0] in _INK + "x":
        letters = {inks[0]: FILLED}
    else:
        letters = {ink: palette.letter(ink) for ink in inks}
    table = str.maketrans(letters | {paper: BLANK})
    return Puzzle.from_goal([row.translate(table) for _, row in rows], palette=palette.colors)


def _rows(part: list[TextLine]) -> list[TextLine]:
    if all(text.endswith((",", ";")) for _, text in part):  # a spreadsheet's padding
        part = trimmed((number, text.rstrip(",;")) for number, text in part) or part
    lines = [(number, text.strip()) for number, text in trimmed(part)]
    side(max(len(re.sub(r"[\s,;]", "", text)) for _, text in lines), "width", lines[0][0])
    side(len(lines), "height", lines[0][0])
    if set().union(*(text for _, text in lines)) & set(_PAPER.strip()):
        if all(re.fullmatch(r"\S(?:[ \t,;]\S)*", text) for _, text in lines):
            return [(number, text[::2]) for number, text in lines]
        return lines
    # Blank is a space, so rows may have been trimmed, and an empty row is a blank line. At the
    # ends, that is surely so only in what `nonokit solve` prints.
    if not any("X" in text for _, text in part):
        part = trimmed(part)
    width = side(max(len(text) for _, text in part), "width", part[0][0])
    side(len(part), "height", part[0][0])
    return [(number, text.ljust(width)) for number, text in part]


def is_plainly_a_picture(part: list[TextLine]) -> bool:
    """Whether to take a text for a picture unasked. Prose and lists of numbers are not."""
    rows = [row for _, row in _rows(part)]
    symbols = set().union(*rows)
    if symbols & set("01"):
        return symbols == set("01") and len(rows) > 1 < len(rows[0])
    if len(symbols & set(_PAPER)) <= 1 and len(symbols - set(_PAPER)) <= 1:
        return symbols <= set(_INK + "x" + _PAPER) and symbols != {"-"}
    return BLANK in symbols and symbols.isdisjoint(" \t,;") and len(rows) > 1


def _write(puzzle: Puzzle) -> str:
    return f"{puzzle.goal}\n"


FORMAT = Format(_read, _write, ("goal", "colour"), between=PACK + "\n")
