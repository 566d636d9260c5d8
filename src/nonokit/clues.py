"""Clues, and the lines that they belong to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED, UNKNOWN

MAX_SIDE = 1_000
MAX_NUMBER = 1_000_000

Axis = Literal["row", "column"]


class Block(NamedTuple):
    """A run of filled cells. `color` is a letter of the palette, or `#` for plain black."""

    length: int
    color: str = FILLED

    def __str__(self) -> str:
        return str(self.length) if self.color == FILLED else f"{self.length}{self.color}"


# The same few blocks come up again and again, and are found far sooner than they are made.
shared_block = lru_cache(maxsize=4096)(Block)


def crossing_axis(axis: Axis) -> Axis:
    return "column" if axis == "row" else "row"


class Line(NamedTuple):
    """A row or a column. `number` counts from 0, and its text for people from 1."""

    axis: Axis
    number: int

    def __str__(self) -> str:
        return f"{self.axis} {self.number + 1}"

    @property
    def line(self) -> int:
        """The `number`, under the name that it has in JSON and in a step."""
        return self.number

    def to_fields(self) -> dict[str, Any]:
        """The line as JSON writes it."""
        return {"axis": self.axis, "line": self.number}


Clue: TypeAlias = tuple[Block, ...]
ClueLike: TypeAlias = Iterable[SupportsIndex | Sequence[SupportsIndex | str]] | None


class ClueError(PuzzleError):
    """One clue is not well formed. Readers use `line` to find the place in their text."""

    def __init__(self, line: Line, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    @property
    def problem(self) -> str:
        return f"{self.line} {self.cause}"


def clue_of(cells: str) -> Clue:
    """The clue that describes a complete line."""
    return tuple(
        shared_block(len(list(run)), color) for color, run in groupby(cells) if color != BLANK
    )


def totals(clues: Iterable[Clue | None]) -> Counter[str]:
    """How many cells of each colour the clues call for."""
    cells: Counter[str] = Counter()
    for clue in clues:
        for length, color in clue or ():
            cells[color] += length
    return cells


def needs_gap(block: Block, following: Block) -> bool:
    """Whether a blank must lie between two blocks. Those of different colours may touch."""
    return block.color == following.color


def gaps(clue: Clue) -> list[int]:
    """How many blanks must follow each block."""
    return [*map(int, map(needs_gap, clue, clue[1:])), 0] if clue else []


def least_room(clue: Clue) -> int:
    """How many cells a clue needs."""
    return sum([block.length for block in clue]) + sum(map(needs_gap, clue, clue[1:]))


def clue_text(clue: Clue | None) -> str:
    """A clue as people read it."""
    return UNKNOWN if clue is None else " ".join(map(str, clue)) or "0"


def clue_as_lists(clue: Clue | None) -> list[int | list[int | str]] | None:
    """A clue as JSON writes it."""
    if clue is None:
        return None
    return [length if color == FILLED else [length, color] for length, color in clue]
