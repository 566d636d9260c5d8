"""What every format is made of, and the pieces that readers and writers share."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Any, Literal, NamedTuple, TypeVar

from nonokit.clues import MAX_NUMBER, MAX_SIDE, Clue, ClueError
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.grid import FILLED
from nonokit.packed import END, WITHHELD, Packed
from nonokit.puzzle import Puzzle, packed_clues

MAX_DEPTH = 32
TOO_DEEP = f"this is nested more than {MAX_DEPTH} deep, which is the limit"
MAX_TYPED = 20 * MAX_SIDE
"""The most lines in a puzzle that has a clue a line, and the most characters in such a clue."""
PACK = "===="

_Line = TypeVar("_Line")

TextLine = tuple[int, str]
"""A line's number, counted from 1, and its text without the line end."""


class Reading(NamedTuple):
    """A puzzle, with what its reader should be told about how it was read."""

    puzzle: Puzzle
    assumed: tuple[str, ...] = ()
    """Each goes after "Assumed that"."""
    order: Literal["stated", "customary", "unknown"] = "stated"
    """Whether the text says which list is which. If not, the first was taken for the rows."""
    strained: bool = False
    """Whether the text states a size that the puzzle does not have."""
    as_typed: Puzzle | None = None
    """Without what was changed to make the clues fit, which may instead be a slip."""
    lost: tuple[str, ...] = ()
    """What the text has that a puzzle cannot hold."""
    told: tuple[str, ...] = ()
    """Whole sentences."""

    def columns_first(self) -> "Reading":
        """As read by someone who knows that the columns come first, unless the text says."""
        if self.order == "stated":
            return self
        puzzle, as_typed = (
            one and one.replace(rows=one.columns, columns=one.rows)
            for one in (self.puzzle, self.as_typed)
        )
        return self._replace(puzzle=puzzle or self.puzzle, as_typed=as_typed, order="stated")

    def remark(self, swap: str) -> str:
        """One line, or nothing. `swap` is how to say that the columns come first."""
        assumed = [*self.assumed, *["the rows come first"] * (self.order == "unknown")]
        if len(assumed) > 1:
            assumed[-1] = f"and that {assumed[-1]}"
        text = f"Assumed that {', '.join(assumed)}" if assumed else ""
        text += f"; if the columns do, {swap}" * (self.order == "unknown")
        lost = f"Left out, as nonokit cannot hold it: {', '.join(self.lost)}" if self.lost else ""
        return " ".join([*(f"{sentence}." for sentence in (text, lost) if sentence), *self.told])


def by_custom(puzzle: Puzzle) -> Reading:
    """For a format in which the rows come first, though nothing in a file says so."""
    return Reading(puzzle, order="customary")


Reader = Callable[[list[TextLine]], Puzzle | Reading]


class Unread(NamedTuple):
    """The lines of exactly one puzzle. It pickles, so that a worker can parse it."""

    reader: Reader
    lines: list[TextLine]


Found = Iterator[Puzzle | Reading | ParseError | Unread]
"""Each puzzle, or why it cannot be read. Raising instead ends the whole input."""

Notes = Mapping[str, object]
"""Facts about a puzzle, such as its grade, that are written with it and passed over in reading."""
FORBID_GOAL = "forbid goal"
"""The note that asks a formula for one more clause, which every solution but the goal meets."""


class Format(NamedTuple):
    read: Callable[[Iterator[TextLine]], Found]
    write: Callable[[Puzzle], str | bytes]
    """Raises PuzzleError if the format has no way to state the clues."""
    holds: tuple[str, ...] = ("clues",)
    """Of `clues`, `colour`, `withheld` (clues) and a puzzle's other fields, those that it keeps."""
    between: str | None = None
    """What joins two puzzles, or None if a file holds only one."""
    head: str = ""
    foot: str = ""
    counted: bool = False
    """Whether a file starts with its number of puzzles."""
    numbered: bool = False
    """Whether each puzzle is headed `$1`, `$2` and so on."""
    read_bytes: Callable[[bytes], Found] | None = None
    credit: Callable[[str], str] = str
    """What becomes of a credit's text."""
    write_noted: Callable[[Puzzle, Notes], str] | None = None
    """As `write`, for a format that has room for notes."""


def variant(name: str, line: int) -> ParseError:
    return ParseError(f"this puzzle has {name}, a variant that nonokit does not solve", line)


_LENGTHS = {str(length): length for length in range(MAX_SIDE + 1)}


def numbers_in(line: TextLine) -> list[int]:
    """The whole numbers of a line, split by spaces, commas, semicolons or full stops."""
    number, text = line
    if len(text) > MAX_TYPED:
        raise ParseError(f"this line is over the limit of {MAX_TYPED:,} characters", number)
    words = text.replace(",", " ").replace(";", " ").replace(".", " ").split()
    return [whole_number(word, number) for word in words]


def _plain_clue(line: TextLine) -> list[int]:
    """As `numbers_in`, but several times as quick on the lines that most files have."""
    if len(line[1]) > MAX_TYPED:
        return numbers_in(line)
    try:
        return list(map(_LENGTHS.__getitem__, line[1].replace(",", " ").split()))
    except KeyError:
        return numbers_in(line)


_BLOCKS = {word: length for word, length in _LENGTHS.items() if length} | {"|": 0}


def _plain_clues(lines: Sequence[TextLine]) -> Packed | None:
    """All at once, which is quicker again, if the lines have only lengths and white space."""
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
    digits = word.lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
        raise ParseError(f"{quoted(word)} is above the limit of {MAX_NUMBER:,}", line)
    return int(digits)


def side(word: str | int, name: str, line: int) -> int:
    """A stated width or height, checked before anything of that size is made."""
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
    """A puzzle from a line of text for each clue. `start` is the line to blame for the whole."""

    def clues(lines: Sequence[TextLine]) -> Any:
        return (clue_in is _plain_clue and _plain_clues(lines)) or map(clue_in, lines)

    try:
        return Puzzle(clues(rows), clues(columns), **details)
    except ClueError as error:
        lines = rows if error.line.axis == "row" else columns
        raise ParseError(str(error), lines[error.line.number][0]) from None
    except PuzzleError as error:
        raise placed(error, start) from None


def placed(error: PuzzleError, line: int | None) -> ParseError:
    return error if isinstance(error, ParseError) else ParseError(str(error), line)


def written(lines: Iterable[TextLine]) -> list[TextLine]:
    return [line for line in lines if line[1].strip()]


def trimmed(lines: Iterable[TextLine]) -> list[TextLine]:
    """Without the blank lines at either end."""
    return without_ends(lines, lambda line: not line[1].strip())


def without_ends(lines: Iterable[_Line], is_spare: Callable[[_Line], bool]) -> list[_Line]:
    kept = list(lines)
    while kept and is_spare(kept[-1]):
        kept.pop()
    return list(dropwhile(is_spare, kept))


def counted(lines: Sequence[TextLine], size: int, what: str, start: int) -> Sequence[TextLine]:
    """`size` clues. Blank lines are spacing if there are enough without them, or else empty."""
    filled = written(lines)
    if len(filled) == size:
        return filled
    if len(lines) >= size and not written(lines[size:]):
        return lines[:size]
    raise ParseError(f"the size calls for {size} {what}, but {len(filled)} follow", start)


def cut(cells: str, width: int, height: int, name: str, line: int | None) -> list[str]:
    """The rows of a grid that is written as one run of cells."""
    if len(cells) != width * height:
        raise ParseError(f"the {name} has {len(cells)} cells, not {width * height}", line)
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def sections(
    lines: Iterable[TextLine],
    opens: Callable[[str], bool],
    keep: bool = True,
    most: int = MAX_TYPED,
) -> Iterator[list[TextLine]]:
    """Splits at each line that `opens` a puzzle, and skips sections that are all blank."""
    section: list[TextLine] = []
    for line in lines:
        if opens(line[1]):
            if any(text.strip() for _, text in section):
                yield section
            section = [line] if keep else []
        elif len(section) < most:
            section.append(line)
        else:
            raise ParseError(f"this puzzle is over the limit of {most:,} lines", section[0][0])
    if any(text.strip() for _, text in section):
        yield section


def pack(lines: Iterable[TextLine], most: int = MAX_TYPED) -> Iterator[list[TextLine]]:
    """Typed puzzles joined by `====`, which under a title or a heading only underlines it."""
    above = ""

    def divides(text: str) -> bool:
        nonlocal above
        before, above = above, text
        return text.strip() == PACK and not re.fullmatch(r"(?i)(?=.*[a-wyz]{2})[^.#]*", before)

    return sections(lines, divides, keep=False, most=most)


def each(read_one: Reader, parts: Iterable[list[TextLine]]) -> Found:
    """Each part is read alone, so that a bad puzzle does not stop the rest."""
    return (Unread(read_one, part) for part in parts)


def parsed(found: Puzzle | Reading | ParseError | Unread) -> Reading | ParseError:
    if isinstance(found, Unread):
        reader, lines = found
        try:
            found = reader(lines)
        except PuzzleError as error:
            return placed(error, lines[0][0])
    return Reading(found) if isinstance(found, Puzzle) else found


def seems_misread(puzzle: Puzzle) -> bool:
    """Whether another reading is worth seeking. It is quick, as every plain puzzle is asked."""
    lengths, colors = packed_clues(puzzle)
    middle = len(colors.rsplit(END, puzzle.width + 1)[0]) + 1
    rows, columns = lengths[:middle], lengths[middle:]
    if WITHHELD in colors:
        return False
    return sum(rows) != sum(columns) or (_is_prefixed(rows) and _is_prefixed(columns))


def _is_prefixed(lengths: "array[int]") -> bool:
    """Whether the first clues start with their counts of blocks, or with 1, 2 and 3."""
    firsts, counts, start = list[int](), list[int](), 0
    while start < len(lengths) and len(firsts) < 3:
        end = lengths.index(0, start)
        if end > start:
            firsts.append(lengths[start])
            counts.append(end - start - 1)
        start = end + 1
    return bool(firsts) and firsts in (counts, [1, 2, 3])


def clue_lines(clues: Iterable[Clue | None], joint: str = " ", empty: str = "0") -> str:
    """A clue a line."""
    return "".join(
        ("?" if clue is None else joint.join(map(str, clue)) or empty) + "\n" for clue in clues
    )


def lengths(clues: Iterable[Clue | None]) -> list[list[int]]:
    return [[block.length for block in clue or ()] for clue in clues]


def one_line(text: str) -> str:
    """A credit, for a format in which a line break would end it."""
    return "".join(char if char.isprintable() else " " for char in text).strip()
