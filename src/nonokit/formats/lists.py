"""Rows and columns that come apart, as from `--rows` and `--columns` or from two boxes."""

import re

from nonokit.errors import ParseError
from nonokit.formats.base import TextLine
from nonokit.formats.kinds.text import two_lists
from nonokit.formats.reading import parse
from nonokit.formats.unmarked import is_sound
from nonokit.puzzle import Puzzle


def parse_lists(rows: str, columns: str) -> Puzzle:
    """Each text has a clue a line, or `/` between clues, or is an array of arrays."""
    both = rows + columns
    if all(re.match(r"\s*\[\s*\[", text) for text in (rows, columns)):
        return parse(f"{{rows: {rows}\n, columns: {columns}\n}}", "json")
    if "\n" in both:
        return _split(rows, columns, r"\r\n|[\r\n/|]")
    if "/" in both or "|" in both:
        return _split(rows, columns, "[/|]")
    # On one line, any of these might part the clues or a clue's numbers. The clues must tell.
    readings, fault = [], None
    marks = ";," if re.search("[;,] ", both) else ";, "
    for joint in [*(mark for mark in marks if mark in both), "\n"]:
        try:
            readings.append(_split(rows, columns, rf"\s*{joint}\s*"))
        except ParseError as error:
            fault = fault or error
    sound = {puzzle for puzzle in readings if is_sound(puzzle)}
    if len(sound) > 1:
        raise ParseError("these clues can be divided in more than one way; put / between them")
    if fault and not sound:
        raise fault
    return sound.pop() if sound else readings[0]


def _split(rows: str, columns: str, joint: str) -> Puzzle:
    def lines(text: str) -> list[TextLine]:
        parts = re.split(joint, text.strip())
        # Between slashes, as in a Pattern ID, nothing at all is an empty clue.
        return list(enumerate(parts if "\n" in text.strip() else [p or "0" for p in parts], 1))

    for name, text in ("rows", rows), ("columns", columns):
        if not text.strip():
            raise ParseError(f"there are no {name}")
        try:
            two_lists([line for line in lines(text) if line[1].strip(" \t,;")], [(1, "0")])
        except ParseError as error:
            cause = error.cause.replace("row", name[:-1], 1) if error.cause[:4] == "row " else None
            raise ParseError(cause or f"{error.cause} (in the {name})", error.line) from None
    return two_lists(lines(rows), lines(columns))
