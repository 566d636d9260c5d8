"""What every format is made of, and the pieces that readers share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.puzzle import MAX_NUMBER, ClueError, Puzzle

TextLine = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""


class Format(NamedTuple):
    detect: Callable[[str], bool]
    """Whether the start of a text looks like this format."""
    read: Callable[[Iterator[TextLine]], Iterator[Puzzle | ParseError]]
    """Yields each puzzle, or why it cannot be read. Raising ends the whole input."""
    write: Callable[[Puzzle], str | bytes]
    holds: tuple[str, ...] = ("clues",)
    between: str | None = None
    head: str = ""
    foot: str = ""
    counted: bool = False
    numbered: bool = False
    binary: bool = False
    also_lost: Callable[[Puzzle], list[str]] = lambda puzzle: []


_SEPARATORS = re.compile(r"[\s,;.]+")
_COMMON = {str(number): number for number in range(1001)}


def numbers_in(line: TextLine) -> list[int]:
    """The whole numbers of a line, split by spaces, commas, semicolons or full stops."""
    number, text = line
    try:
        return [_COMMON[word] for word in text.split()]
    except KeyError:
        return [whole_number(word, number) for word in _SEPARATORS.split(text) if word]


def whole_number(word: str, line: int) -> int:
    if not (word.isascii() and word.isdigit()):
        raise ParseError(f"{quoted(word)} is not a whole number", line)
    digits = word.lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
        raise ParseError(f"{quoted(word)} is above the limit of {MAX_NUMBER:,}", line)
    return int(digits)


def puzzle_from(
    rows: Sequence[TextLine], columns: Sequence[TextLine], start: int, **details: Any
) -> Puzzle:
    """A puzzle from a line of text for each clue. `start` is the line to blame for the whole."""
    try:
        return Puzzle(map(numbers_in, rows), map(numbers_in, columns), **details)
    except ParseError:
        raise
    except ClueError as error:
        lines = rows if error.line.axis == "row" else columns
        raise ParseError(str(error), lines[error.line.number][0]) from None
    except PuzzleError as error:
        raise ParseError(str(error), start) from None


def sections(lines: Iterable[TextLine], opens: Callable[[str], bool]) -> Iterator[list[TextLine]]:
    """Splits before each line that `opens` a puzzle, and skips sections that are all blank."""
    section: list[TextLine] = []
    for line in lines:
        if opens(line[1]):
            if any(text.strip() for _, text in section):
                yield section
            section = []
        section.append(line)
    if any(text.strip() for _, text in section):
        yield section


def each(
    read_one: Callable[[list[TextLine]], Puzzle], parts: Iterable[list[TextLine]]
) -> Iterator[Puzzle | ParseError]:
    """Reads each part alone, so that a bad puzzle does not stop the rest."""
    for part in parts:
        try:
            yield read_one(part)
        except ParseError as error:
            yield error
