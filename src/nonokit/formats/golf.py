"""Code golf: row clues, a line holding only `-`, then column clues, with full stops in a clue."""

import re
from collections.abc import Iterator

from nonokit.errors import ParseError
from nonokit.formats.base import Format, TextLine, puzzle_from
from nonokit.puzzle import Puzzle


def _detect(head: str) -> bool:
    return re.match(r"\s*[\d-]", head) is not None


def _read(lines: Iterator[TextLine]) -> Iterator[Puzzle]:
    clues = list(lines)
    written = [i for i, (_, text) in enumerate(clues) if text.strip()]
    clues = clues[written[0] : written[-1] + 1]
    dividers = [i for i, (_, text) in enumerate(clues) if text.strip() == "-"]
    if not dividers:
        raise ParseError("no line holding only '-' divides the rows from the columns", clues[-1][0])
    if len(dividers) > 1:
        raise ParseError("this is a second '-'; write an empty line as 0", clues[dividers[1]][0])
    middle = dividers[0]
    yield puzzle_from(clues[:middle], clues[middle + 1 :], clues[middle][0])


def _lines(clues, joint):
    return "".join((joint.join(map(str, clue)) or "0") + "\n" for clue in clues)


def _write(puzzle):
    return _lines(puzzle.rows, ".") + "-\n" + _lines(puzzle.columns, ".")


FORMAT = Format(_detect, _read, _write, ("clues",))
