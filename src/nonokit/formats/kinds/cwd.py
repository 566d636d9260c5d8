"""`.cwd`: the height, the width, the row clues, a blank line, then the column clues."""

from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import Format, Found, TextLine, rows_first_by_custom
from nonokit.formats.spelling.numbers import clue_lines, counted, puzzle_from, size_above
from nonokit.formats.spelling.sections import non_blank
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    start, (height,) = size_above(lines, "height")
    _, (width,) = size_above(lines, "width")
    body = [(number, text.strip(" \t,;")) for number, text in lines]
    filled = non_blank(body)
    if len(filled) == height + width and filled[height][0] > filled[height - 1][0] + 1:
        yield rows_first_by_custom(puzzle_from(filled[:height], filled[height:], start))
    elif len(body) > height and not body[height][1]:
        rows, assumed = counted(body[:height], height, "rows", start)
        columns, more = counted(body[height + 1 :], width, "columns", body[height][0])
        yield rows_first_by_custom(puzzle_from(rows, columns, start), assumed + more)
    else:
        raise ParseError(f"the height is {height}, but no blank line follows that many rows", start)


def _write(puzzle: Puzzle) -> str:
    lists = f"{clue_lines(puzzle.rows)}\n{clue_lines(puzzle.columns)}"
    return f"{puzzle.height}\n{puzzle.width}\n{lists}"


FORMAT = Format(_read, _write)
