"""What a printed hint says, as data that can be worded, drawn and checked.

Nobody knows what a player on paper has marked, so each hint holds all that it leans on.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from nonokit.clues import Clue, Line
from nonokit.grid import Cell

CellsBySymbol: TypeAlias = Mapping[str, int]
"""Each symbol has a set of one line's cells, with a bit for each. No set is empty."""


class Opening(NamedTuple):
    """A line's clue alone gives these cells their colours."""

    line: Line
    decided: CellsBySymbol


class LineHint(NamedTuple):
    """A technique goes on from one line as it stands."""

    done: float
    """This share of the grid's cells is decided by then."""
    line: Line
    clue: Clue
    marks: str
    """These are the line's cells, in the characters of a grid."""
    excluded: CellsBySymbol
    """In colour, the move may also lean on open cells that cannot take these symbols."""
    technique: str
    decided: CellsBySymbol
    ruled_out: CellsBySymbol
    """A move that decides no cell only takes these symbols from some."""


class LookaheadHint(NamedTuple):
    """Once line logic has no move left, a supposition about one cell leads to a contradiction."""

    done: float
    cell: Cell
    supposed: str
    lines: tuple[Line, ...]
    """Line logic on these lines, in this order, leaves `broken` unable to meet its clue."""
    broken: Line
    outcome: str | None
    """The cell then takes this symbol, unless it still has several to choose from."""


class Reveal(NamedTuple):
    """Where only search goes on, the hint gives away one cell of the solution."""

    done: float
    cell: Cell
    symbol: str


class NoHint(StrEnum):
    """Each reason for having no hint is a key in the words file, apart from the last."""

    SEVERAL_SOLUTIONS = "several_solutions"
    NO_SOLUTION = "no_solution"
    OUT_OF_TIME = "out_of_time"
    NOT_NEEDED = "not_needed"
    TRIDDLER = "triddler"
    """Its cells have no row and column by which a player could find them."""


PrintedHint: TypeAlias = Opening | LineHint | LookaheadHint | Reveal | NoHint


class PuzzleHints(NamedTuple):
    start: PrintedHint
    hardest: PrintedHint
