"""The Olšáks' `.mk`: the height and width, the row clues, `#`, then the column clues."""

from collections.abc import Iterator

from nonokit.formats.base import Format, Found, TextLine, rows_first_by_custom
from nonokit.formats.spelling.numbers import clue_lines, counted, puzzle_from, size_above
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    start, (height, width) = size_above(lines, "height", "width")
    body = list(lines)
    middle = next((i for i, (_, text) in enumerate(body) if text.strip(" \t,;") == "#"), None)
    if middle is None:
        # The `#` between the lists is missing, as it is when a program has stripped comments.
        clues, assumed = counted(body, height + width, "clues", start)
        yield rows_first_by_custom(puzzle_from(clues[:height], clues[height:], start), assumed)
    else:
        rows, assumed = counted(body[:middle], height, "rows", start)
        columns, more = counted(body[middle + 1 :], width, "columns", body[middle][0])
        yield rows_first_by_custom(puzzle_from(rows, columns, start), assumed + more)


def _write(puzzle: Puzzle) -> str:
    lists = f"{clue_lines(puzzle.rows)}#\n{clue_lines(puzzle.columns)}"
    return f"{puzzle.height} {puzzle.width}\n{lists}"


FORMAT = Format(_read, _write)
