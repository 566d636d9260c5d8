"""SPOJ's JCROSS: how many puzzles, then for each its height, its width and clues ending in 0."""

from collections.abc import Iterator
from itertools import islice

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError
from nonokit.formats.base import Format, Found, TextLine, rows_first_by_custom
from nonokit.formats.spelling.numbers import checked_side, lengths, numbers_in
from nonokit.puzzle import Puzzle


def _read(lines: Iterator[TextLine]) -> Found:
    numbers = ((line[0], number) for line in lines for number in numbers_in(line))
    start, count = next(numbers, (1, 0))
    for done in range(count):
        size = list(islice(numbers, 2))
        if len(size) < 2:
            raise ParseError(f"{count} puzzles are announced, but {done} follow", start)
        (line, height), (_, width) = size
        total = checked_side(height, "height", line) + checked_side(width, "width", line)
        clues = [_clue(numbers, line) for _ in range(total)]
        yield rows_first_by_custom(Puzzle(clues[:height], clues[height:]))
    if extra := next(numbers, None):
        raise ParseError(f"there is more after the {count} announced", extra[0])


def _clue(numbers: Iterator[tuple[int, int]], start: int) -> list[int]:
    clue: list[int] = []
    for _, number in islice(numbers, MAX_SIDE + 1):
        if not number:
            return clue
        clue.append(number)
    raise ParseError("this puzzle has too few clues, or one does not end in 0", start)


def _write(puzzle: Puzzle) -> str:
    clues = [[*clue, 0] for clue in lengths(puzzle.rows + puzzle.columns)]
    lines = [[puzzle.height, puzzle.width], *clues]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


FORMAT = Format(_read, _write, between="", counted=True)
