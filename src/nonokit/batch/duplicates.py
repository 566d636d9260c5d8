"""Finding puzzles that repeat an earlier one, even mirrored, transposed or rotated."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from nonokit.grid import BLANK, FILLED, to_masks
from nonokit.puzzle import BLACK, Block, Clue, Puzzle

Likeness = Literal["identical", "mirrored", "transposed", "rotated"]

# The bits of a form's number.
_TRANSPOSED, _UPSIDE_DOWN, _LEFT_TO_RIGHT = 4, 2, 1


class Duplicate(NamedTuple):
    """The earlier puzzle, and what was done to it."""

    source: str | None
    number: int
    how: Likeness


class Fingerprint(NamedTuple):
    hash: bytes
    """The same for all eight forms of a puzzle."""
    form: int
    """The form of this puzzle that was hashed."""


class Originals:
    """The first puzzle seen with each fingerprint. It is all that grows with a collection."""

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}  # a place is packed in one number, to keep it small
        self._sources: list[str | None] = []

    def add(self, mark: Fingerprint, source: str | None, number: int) -> Duplicate | None:
        if (place := self._places.get(mark.hash)) is not None:
            how = _likeness(place % 8 ^ mark.form)
            return Duplicate(self._sources[place // 8 % 2**32], place // 8 // 2**32, how)
        if self._sources[-1:] != [source]:
            self._sources.append(source)
        self._places[mark.hash] = (number * 2**32 + len(self._sources) - 1) * 8 + mark.form
        return None


def _likeness(change: int) -> Likeness:
    if change.bit_count() % 2:
        return "transposed" if change & _TRANSPOSED else "mirrored"
    return "rotated" if change else "identical"


def fingerprint(puzzle: Puzzle) -> Fingerprint:
    """Clues, colours and given cells count. Titles, goals and the colours' letters do not."""
    colors = {BLANK: "", FILLED: BLACK, **puzzle.palette}
    rows, columns = (_words(clues, colors) for clues in (puzzle.rows, puzzle.columns))
    if puzzle.givens:
        # Each row and column carries its own cells, so that they turn with it.
        masks = to_masks(puzzle.givens, puzzle.symbols)
        anything = 2 ** len(puzzle.symbols) - 1
        names = {
            mask: ",".join(sorted(colors[s] for i, s in enumerate(puzzle.symbols) if mask >> i & 1))
            for mask in set().union(*masks) - {anything}
        }
        for lines, cells in (rows, masks), (columns, zip(*masks, strict=True)):
            for line, options in zip(lines, cells, strict=True):
                given = [f"={names[mask]};" if mask in names else "?" for mask in options]
                if names:
                    line[:] = [line[0] + "".join(given), line[1] + "".join(given[::-1])]
    text, form = min((_form(rows, columns, form), form) for form in range(8))
    return Fingerprint(blake2b(text.encode(), digest_size=15).digest(), form)


def _words(clues: Sequence[Clue | None], colors: dict[str, str]) -> list[list[str]]:
    """Each clue as text, forwards and backwards."""
    blocks: set[Block] = set().union(*filter(None, clues))
    word = {block: f"{block.length}{colors[block.color]}".replace(BLACK, " ") for block in blocks}
    lines = [["withheld"] if clue is None else [word[block] for block in clue] for clue in clues]
    return [["".join(words), "".join(words[::-1])] for words in lines]


def _form(rows: list[list[str]], columns: list[list[str]], form: int) -> str:
    if form & _TRANSPOSED:
        rows, columns = columns, rows
    down, across = bool(form & _UPSIDE_DOWN), bool(form & _LEFT_TO_RIGHT)
    lines = [row[across] for row in (rows[::-1] if down else rows)]
    lines += ["by", *[column[down] for column in (columns[::-1] if across else columns)]]
    return "/".join(lines)
