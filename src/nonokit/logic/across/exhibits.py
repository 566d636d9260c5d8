"""One line of an argument, with what to point out on it, as data that can be drawn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nonokit.clues import Line
from nonokit.drawing.figures.figure import CLAIMS, Claim
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.wording import DIRECTIONS
from nonokit.puzzle import Puzzle


class Placing(NamedTuple):
    """A placing is drawn under the line, as some blocks and the cells at which something fails."""

    label: str
    starts: tuple[tuple[int, int], ...] = ()
    """Each block is paired with the cell on which it starts."""
    claim: Claim = "fails"
    faults: int = 0


class Fault(NamedTuple):
    """A fault is why a line cannot meet its clue."""

    difficulty: float
    clause: str
    why: str = ""
    """These sentences lead up to the clause, where it cannot be seen at once."""
    blocks: tuple[int, ...] = ()
    """The clause is about these blocks."""
    placing: Placing | None = None
    """This points out the fault in a drawing, unless it is only a matter of counting."""


class Exhibit(NamedTuple):
    puzzle: Puzzle
    line: Line
    state: LineState
    blocks: tuple[int, ...]
    """The words are about these blocks."""
    placings: Sequence[Placing]
    lost: CellsByColor = ()
    """The cells lose these options, if this is the end of the argument."""


def pushes(line: Line, state: LineState, block: int, kept: Mapping[int, int]) -> list[Placing]:
    """Pushes a block to each side, with some blocks `kept` to some places.

    Each push is a whole arrangement, so that it shows what stops the block.
    """
    narrowed = state.with_cells(state.possible)
    narrowed.fits(kept)
    first, last = (tuple(enumerate(at)) for at in zip(*narrowed.as_arrangements(), strict=True))
    if first[block] == last[block]:
        return [Placing("its only place", first, "only")]
    ways = enumerate((first, last))
    return [Placing(f"pushed {DIRECTIONS[line.axis][side]}", at, CLAIMS[side]) for side, at in ways]
