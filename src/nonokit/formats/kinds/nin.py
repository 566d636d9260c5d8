"""Jakub Wilk's `.nin`: the width and height, the row clues, then the column clues."""

from collections.abc import Iterator

from nonokit.formats.base import Format, Found, TextLine, rows_first_by_custom
from nonokit.formats.spelling.numbers import clue_lines, counted, puzzle_from, size_above
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    start, (width, height) = size_above(lines, "width", "height")
    clues, assumed = counted(list(lines), width + height, "clues", start)
    yield rows_first_by_custom(puzzle_from(clues[:height], clues[height:], start), assumed)


def _write(puzzle: Puzzle) -> str:
    return f"{puzzle.width} {puzzle.height}\n{clue_lines(puzzle.rows + puzzle.columns)}"


FORMAT = Format(_read, _write)
