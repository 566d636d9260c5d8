"""One line of an argument, with what to point out on it, as data that can be drawn."""

from typing import NamedTuple

from nonokit.clues import Line
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.puzzle import Puzzle


class Placing(NamedTuple):
    """A placing is drawn under the line, as some blocks and the cells at which something fails."""

    label: str
    starts: tuple[tuple[int, int], ...] = ()
    """Each block is paired with the cell on which it starts."""
    side: int | None = None
    """The blocks are pushed to this side. A placing with no side is one that cannot be."""
    faults: int = 0


class Exhibit(NamedTuple):
    puzzle: Puzzle
    line: Line
    state: LineState
    blocks: tuple[int, ...]
    """The words are about these blocks."""
    placings: tuple[Placing, ...]
    lost: CellsByColor = ()
    """The cells lose these options, if this is the end of the argument."""
