"""Code golf: row clues, a line holding only `-`, then column clues, with full stops in a clue."""

from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import Format, Found, Reading, TextLine, deferred, rows_first_by_custom
from nonokit.formats.spelling.numbers import clue_lines, puzzle_from
from nonokit.formats.spelling.sections import SEPARATOR, split_at_separators, trimmed
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, split_at_separators(lines))


def _read_one(part: list[TextLine]) -> Reading:
    clues = trimmed(part)
    dividers = [i for i, (_, text) in enumerate(clues) if text.strip() == "-"]
    if not dividers:
        raise ParseError("no line holding only '-' divides the rows from the columns", clues[-1][0])
    if len(dividers) > 1:
        raise ParseError("this is a second '-'; write an empty line as 0", clues[dividers[1]][0])
    middle = dividers[0]
    return rows_first_by_custom(puzzle_from(clues[:middle], clues[middle + 1 :], clues[middle][0]))


def _write(puzzle: Puzzle) -> str:
    return f"{clue_lines(puzzle.rows, '.')}-\n{clue_lines(puzzle.columns, '.')}"


FORMAT = Format(_read, _write, between=SEPARATOR + "\n")
