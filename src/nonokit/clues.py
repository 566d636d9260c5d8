"""Clues, and the lines that they belong to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from nonokit.caps import capped_runs, count_full_cells, spelled
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED, UNKNOWN

MAX_SIDE = 1_000
MAX_NUMBER = 1_000_000

BLOT = -1
"""The length of a blotted block, which may be any length from 1."""

Axis = Literal["row", "column", "rising", "falling"]
r"""The last two are a triddler's `/` and `\` lines."""


class Block(NamedTuple):
    """A run of filled cells. `color` is a letter of the palette, or `#` for plain black.

    If it is `blotted`, its length is -1. If it has caps, they stand round the `#` in its `color`,
    as in `◢#◣`, and its length counts them.
    """

    length: int
    color: str = FILLED

    @property
    def blotted(self) -> bool:
        return self.length == BLOT

    @property
    def capped(self) -> bool:
        return len(self.color) > 1

    def __str__(self) -> str:
        if self.capped:
            return spelled(*self)
        number = UNKNOWN if self.blotted else str(self.length)
        return number if self.color == FILLED else number + self.color


class Piece(NamedTuple):
    """Cells of one symbol in a block: all of it, or one of its caps, or what lies between them."""

    length: int
    """The least that it has."""
    color: str
    gap: int
    """1 if a blank must follow it."""
    glued: bool
    """Whether the next piece follows at once, because it is part of the same block."""
    blotted: bool


# The same few blocks come up again and again, and are found far sooner than they are made.
shared_block = lru_cache(maxsize=4096)(Block)


def line_noun(axis: Axis) -> str:
    return axis if axis in ("row", "column") else f"{axis} line"


def crossing_axis(axis: Axis) -> Axis:
    return "column" if axis == "row" else "row"


class Line(NamedTuple):
    """A row, a column or a slanting line. `number` counts from 0, and its text from 1."""

    axis: Axis
    number: int

    def __str__(self) -> str:
        return f"{line_noun(self.axis)} {self.number + 1}"

    @property
    def line(self) -> int:
        """The `number`, under the name that it has in JSON and in a step."""
        return self.number

    def to_fields(self) -> dict[str, Any]:
        """The line as JSON writes it."""
        return {"axis": self.axis, "line": self.number}


Clue: TypeAlias = tuple[Block, ...]
ClueLike: TypeAlias = Iterable[SupportsIndex | str | Sequence[SupportsIndex | str]] | None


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


def capped_clue_of(cells: str, axis: Axis) -> Clue:
    """The same for a line whose half cells are caps."""
    return tuple([shared_block(*run) for run in capped_runs(cells, axis)])


def is_met_by(clue: Clue | None, drawn: Clue) -> bool:
    """Whether a line meets a clue, given the clue that describes the line."""
    if clue is None or clue == drawn:
        return True
    return len(clue) == len(drawn) and all(
        block == seen or (block.blotted and block.color == seen.color)
        for block, seen in zip(clue, drawn, strict=True)
    )


def is_plain(clue: Clue | None) -> bool:
    """Whether a clue has no blot and no cap."""
    return not any(block.blotted or block.capped for block in clue or ())


def blotted_colors(clues: Iterable[Clue | None]) -> set[str]:
    return {block.color for clue in clues for block in clue or () if block.blotted}


def pieces(clue: Clue) -> list[Piece]:
    """A clue as the engines lay it on a line."""
    found = []
    for block, gap in zip(clue, gaps(clue), strict=True):
        full_cells = count_full_cells(abs(block.length), block.color)
        has_cells = [symbol for symbol in block.color if symbol != FILLED or full_cells]
        for count, symbol in enumerate(has_cells, 1):
            length = 1 if block.capped and symbol != FILLED else full_cells
            is_last = count == len(has_cells)
            found.append(Piece(length, symbol, gap if is_last else 0, not is_last, block.blotted))
    return found


def totals(clues: Iterable[Clue | None]) -> Counter[str]:
    """How many cells of each symbol the clues call for. A blot counts as one, its least."""
    cells: Counter[str] = Counter()
    for clue in clues:
        for length, color in clue or ():
            if len(color) == 1:
                cells[color] += abs(length)
            else:
                for piece in pieces((Block(length, color),)):
                    cells[piece.color] += piece.length
    return cells


def needs_gap(block: Block, following: Block) -> bool:
    """Whether a blank must lie between two blocks.

    They may touch if their colours differ, or if either has a cap at the end where they meet.
    """
    return block.color[-1] == following.color[0]


def gaps(clue: Clue) -> list[int]:
    """How many blanks must follow each block."""
    return [*map(int, map(needs_gap, clue, clue[1:])), 0] if clue else []


def least_room(clue: Clue) -> int:
    """How many cells a clue needs. A blot needs one."""
    return sum([abs(block.length) for block in clue]) + sum(map(needs_gap, clue, clue[1:]))


def clue_text(clue: Clue | None) -> str:
    """A clue as people read it. `?` alone is a withheld clue, so a lone black blot is `?#`."""
    if clue is None:
        return UNKNOWN
    text = " ".join(map(str, clue)) or "0"
    return UNKNOWN + FILLED if text == UNKNOWN else text


def clue_as_lists(clue: Clue | None) -> list[int | str | list[int | str]] | None:
    """A clue as JSON writes it."""
    if clue is None:
        return None
    return [
        length if color == FILLED and length != BLOT else _as_written(length, color)
        for length, color in clue
    ]


def _as_written(length: int, color: str) -> str | list[int | str]:
    if len(color) > 1:
        return spelled(length, color)
    return [UNKNOWN if length == BLOT else length, color]
