"""Tournament files: `$k`, then the column clues and the row clues of a square grid."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.base import Format, Found, Reading, TextLine, Unparsed
from nonokit.formats.spelling.numbers import clue_lines, numbers_in, puzzle_from
from nonokit.formats.spelling.sections import sections, trimmed
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.puzzle import Puzzle

_DIGITS = str.maketrans({FILLED: "1", BLANK: "0"})


def _read(lines: Iterator[TextLine]) -> Found:
    side = 0
    for section in sections(lines, lambda text: "$" in text):
        yield Unparsed(partial(_read_one, side), section)
        side = (len(trimmed(section)) - 1) // 2


def _read_one(earlier_side: int, section: list[TextLine]) -> Reading:
    (start, heading), *clues = section
    if not re.fullmatch(r"\$\d+", heading.strip(" \t,;")):
        raise ParseError("a tournament puzzle must start with a line such as $1", start)
    if _double_spaced([text.strip() for _, text in clues]):
        cause = (
            "every other line is blank: remove them if they are spacing, or else write them as 0"
        )
        raise ParseError(cause, start + 1)
    sides = _sides(clues, start)
    # A tournament's grids are all of one size, which is a multiple of five.
    side = min(sides, key=lambda side: (side % 5 > 0, side != earlier_side, side))
    assumed = assume.SIZE_BY_BLANK_LINES.made(side=side) if len(sides) > 1 else ()
    return Reading(puzzle_from(clues[side : 2 * side], clues[:side], start), assumed)


def _double_spaced(clues: Sequence[object]) -> bool:
    """Whether every other line is blank, which could also be a valid puzzle of twice the size."""
    return len(clues) >= 8 and not any(clues[::2]) and any(clues[1::2])


def _sides(clues: list[TextLine], start: int) -> list[int]:
    """The size is not stated, and blank lines at the end may be empty rows or only spacing."""
    written = len(clues)
    while written and not clues[written - 1][1].strip():
        written -= 1
    sides = range(len(clues) // 2, (written - 1) // 2, -1)
    if not sides:
        raise ParseError(f"the {written} clues cannot be as many columns as rows", start)
    if len(sides) > 1:
        totals = [sum(numbers_in(line)) for line in clues[:written]]
        even = [side for side in sides if 2 * sum(totals[:side]) == sum(totals)]
        return even or [sides[-1]]
    return [sides[0]]


def answer(number: int, solution: Grid | None) -> str:
    """Returns the answer to puzzle `$number`. Without a solution it is that heading alone."""
    if solution and set("".join(solution)) - {FILLED, BLANK}:
        raise PuzzleError("a tournament answer cannot hold colour")
    rows = ["\t".join(row.translate(_DIGITS)) for row in solution or ()]
    return "\n".join([f"${number}", *rows, ""])


def _write(puzzle: Puzzle) -> str:
    if puzzle.width != puzzle.height:
        raise PuzzleError(f"taai holds only square puzzles, not {puzzle.width}×{puzzle.height}")
    clues = puzzle.columns + puzzle.rows
    # With these three blank, it would read as a smaller grid whose first row is empty.
    could_shrink = not any([puzzle.columns[-1], *puzzle.rows[-2:]])
    return clue_lines(clues, "\t", empty="0" if could_shrink or _double_spaced(clues) else "")


FORMAT = Format(_read, _write, between="", numbered=True)
