"""A picture being worked on, which the core can try many thousands of times a second."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import Self

from nonokit.clues import Clue, Line, shared_block
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import UNDECIDED, Solver
from nonokit.errors import EngineError, LimitError
from nonokit.grid import UNKNOWN, Grid, cut_into_rows
from nonokit.logic.steps import Level
from nonokit.puzzle import BLACK, Puzzle

OPEN = UNDECIDED
"""A cell that logic leaves undecided."""

_LOOKAHEAD = Level.LOOKAHEAD.rank
_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)
_SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_STEPS = [*_SIDES * 3, (1, 1), (1, -1), (-1, 1), (-1, -1), *[(0, 0)] * 3]


class Draft:
    """Cells are numbered row by row, and each holds the index of its symbol, so 0 is blank.

    Its solver lives as long as it does, and hears only of the clues that have changed. Levels are
    given by their rank.
    """

    def __init__(
        self,
        cells: Iterable[int],
        width: int,
        symbols: str = ".#",
        given: Collection[int] = (),
        limits: Limits | None = None,
    ) -> None:
        self.cells = bytearray(cells)
        self.width, self.height = width, len(self.cells) // width
        self.symbols, self.given = symbols, given
        """The given cells are shown to the player at the start, and must not be painted."""
        self.limits = (limits or Limits()).within()
        rows = [(Line("row", r), slice(r * width, (r + 1) * width)) for r in range(self.height)]
        self._lines = rows + [(Line("column", c), slice(c, None, width)) for c in range(width)]
        self._painted: set[int] = set()  # those lines that the solver has yet to hear of

    @classmethod
    def of(
        cls,
        grid: Grid,
        symbols: str = ".#",
        given: Collection[int] = (),
        limits: Limits | None = None,
    ) -> Self:
        return cls(map(symbols.index, "".join(grid)), grid.width, symbols, given, limits)

    @property
    def work(self) -> int:
        """Very roughly the microseconds spent on trying it, but the same on every run."""
        return self.limits.spent

    def grid(self) -> Grid:
        return cut_into_rows(self.cells.decode().translate(self.symbols), self.width)

    def paint(self, cell: int, color: int) -> None:
        self.cells[cell] = color
        self._painted.add(cell // self.width)
        self._painted.add(self.height + cell % self.width)

    def near(self, cell: int, draw: float) -> int:
        """The cell or a neighbour, most likely one at its side, chosen by a draw from 0 to 1."""
        down, across = _STEPS[int(draw * len(_STEPS))]
        r, c = divmod(cell, self.width)
        inside = 0 <= r + down < self.height and 0 <= c + across < self.width
        return cell + down * self.width + across if inside else cell

    def known(self, level: int) -> bytes:
        """The cells as a level's rules leave them."""
        return self.known_by_level(level, level)[0]

    def known_by_level(self, lowest: int, highest: int) -> list[bytes]:
        """The same for each level in turn. Lookahead that would take very long is cut short."""
        solver, size, stages = self._solver, len(self.cells), []
        painted = map(self._lines.__getitem__, self._painted)
        # This also starts the deductions again, even if no clue has changed.
        solver.change_clues(
            {line: _clue(bytes(self.cells[cells]), self.symbols) for line, cells in painted}
        )
        self._painted.clear()
        self.limits.spend(25 + size // 40)
        for level in range(lowest, highest + 1):
            limits = self.limits
            if level == _LOOKAHEAD:
                limits = limits.within(budget=2_000 + 10 * size)
            try:
                if solver.deduce(level, limits) is Status.EXHAUSTED:
                    raise EngineError("a picture breaks its own clues, which is a bug in nonokit")
            except LimitError:
                self.limits.check()
            stages.append(solver.deduced_cells())
        return stages

    @cached_property
    def _solver(self) -> Solver:
        picture, givens = self.grid(), None
        if self.given:
            shown = [
                s if cell in self.given else UNKNOWN for cell, s in enumerate("".join(picture))
            ]
            givens = cut_into_rows("".join(shown), self.width)
        palette = dict.fromkeys(self.symbols[1:], BLACK)  # the solver needs only the letters
        return Solver(Puzzle.from_goal(picture, palette=palette, givens=givens))


def open_cell(known: bytes, draw: float) -> int:
    """One of the open cells, each as likely as the next, chosen by a draw from 0 to 1."""
    after = known.split(bytes([OPEN]), 1 + int(draw * known.count(OPEN)))[-1]
    return len(known) - len(after) - 1


@lru_cache(1 << 14)
def _clue(line: bytes, symbols: str) -> Clue:
    return tuple([shared_block(len(run[0]), symbols[run[0][0]]) for run in _RUN.finditer(line)])
