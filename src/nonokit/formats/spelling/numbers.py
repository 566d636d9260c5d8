"""Sizes and black-and-white clues, as the named formats write them: numbers on a line."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nonokit.clues import MAX_NUMBER, MAX_SIDE, Clue, ClueError, clue_text
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.base import MAX_TYPED, TextLine, at_line
from nonokit.formats.spelling.sections import non_blank
from nonokit.grid import FILLED
from nonokit.packed import END, Packed
from nonokit.puzzle import Puzzle

_LENGTHS = {str(length): length for length in range(MAX_SIDE + 1)}
_MOST_DIGITS = len(str(MAX_NUMBER))
_BLOCKS = {word: length for word, length in _LENGTHS.items() if length} | {"|": 0}


def numbers_in(line: TextLine) -> list[int]:
    """Returns the whole numbers of a line, split by spaces, commas, semicolons or full stops."""
    number, text = line
    if len(text) > MAX_TYPED:
        raise ParseError(f"this line is over the limit of {MAX_TYPED:,} characters", number)
    words = text.replace(",", " ").replace(";", " ").replace(".", " ").split()
    return [whole_number(word, number) for word in words]


def _plain_clue(line: TextLine) -> list[int]:
    """Does what `numbers_in` does, but several times as quickly on most files' lines."""
    if len(line[1]) > MAX_TYPED:
        return numbers_in(line)
    try:
        return list(map(_LENGTHS.__getitem__, line[1].replace(",", " ").split()))
    except KeyError:
        return numbers_in(line)


def _plain_clues(lines: Sequence[TextLine]) -> Packed | None:
    """Packs all the clues at once, which is quicker still, if they have only lengths and spaces."""
    text = "".join([f"{text} | " for _, text in lines])
    if len(text) > MAX_TYPED or not 0 < text.count("|") == len(lines) <= MAX_SIDE:
        return None
    try:
        lengths = array("I", map(_BLOCKS.__getitem__, text.split()))
    except KeyError:
        return None
    return Packed(lengths, bytes(map(bool, lengths)).decode().translate(END + FILLED), len(lines))


def whole_number(word: str, line: int) -> int:
    if not (word.isascii() and word.isdigit()):
        raise ParseError(f"{quoted(word)} is not a whole number", line)
    if len(word) < _MOST_DIGITS:
        return int(word)
    digits = word.lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS or int(digits) > MAX_NUMBER:
        raise ParseError(f"{quoted(word)} is above the limit of {MAX_NUMBER:,}", line)
    return int(digits)


def checked_side(word: str | int, name: str, line: int) -> int:
    """Returns a stated width or height, checked before anything of that size is made."""
    size = whole_number(word, line) if isinstance(word, str) else word
    if not 1 <= size <= MAX_SIDE:
        raise ParseError(f"the {name} is {size:,}, but must be from 1 to {MAX_SIDE:,}", line)
    return size


def puzzle_from(
    rows: Sequence[TextLine],
    columns: Sequence[TextLine],
    start: int,
    clue_in: Callable[[TextLine], Any] = _plain_clue,
    **details: Any,
) -> Puzzle:
    """Returns a puzzle from a line of text for each clue.

    `start` is the line to blame for the whole.
    """

    def clues(lines: Sequence[TextLine]) -> Any:
        return (clue_in is _plain_clue and _plain_clues(lines)) or map(clue_in, lines)

    try:
        return Puzzle(clues(rows), clues(columns), **details)
    except ClueError as error:
        lines = rows if error.line.axis == "row" else columns
        raise ParseError(str(error), lines[error.line.number][0]) from None
    except PuzzleError as error:
        raise at_line(error, start) from None


def rows_from_cells(cells: str, width: int, height: int, name: str, line: int | None) -> list[str]:
    """Returns the rows of a grid that is written as one run of cells."""
    if len(cells) != width * height:
        raise ParseError(f"the {name} has {len(cells)} cells, not {width * height}", line)
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def clue_lines(clues: Iterable[Clue | None], joint: str = " ", empty: str = "0") -> str:
    """Writes each clue on a line of its own."""
    return "".join(
        (empty if clue == () else clue_text(clue).replace(" ", joint)) + "\n" for clue in clues
    )


def lengths(clues: Iterable[Clue | None]) -> list[list[int]]:
    return [[block.length for block in clue or ()] for clue in clues]


def one_line(text: str) -> str:
    """Puts a credit on one line, for a format in which a line break would end it."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def size_above(lines: Iterator[TextLine], *names: str) -> tuple[int, list[int]]:
    """Takes the next written line. Returns its number, and a side for each of `names`."""
    line = next((line for line in lines if line[1].strip()), None)
    numbers = numbers_in(line) if line else []
    if not line or len(numbers) != len(names):
        cause = f"there should be a line with just the {' and the '.join(names)}"
        raise ParseError(cause, line[0] if line else None)
    return line[0], [
        checked_side(size, name, line[0]) for size, name in zip(numbers, names, strict=True)
    ]


class Counted(NamedTuple):
    clues: Sequence[TextLine]
    assumed: Assumptions = ()


def counted(lines: Sequence[TextLine], size: int, what: str, start: int) -> Counted:
    """Takes `size` clues.

    Blank lines are spacing if there are enough clues without them, and otherwise they are empty
    clues.
    """
    filled = non_blank(lines)
    if len(filled) == size:
        return Counted(filled)
    miscount = ParseError(f"the size calls for {size} {what}, but {len(filled)} follow", start)
    if len(lines) < size or non_blank(lines[size:]):
        raise miscount
    if lines[0][1].strip() and lines[size - 1][1].strip():
        return Counted(lines[:size])
    # A clue that was left out would let the blank line beside the list take its place.
    if any(text.strip() == "0" for _, text in filled):
        raise miscount
    return Counted(lines[:size], assume.BLANK_ENDS_LIST.made(start, miscount))
