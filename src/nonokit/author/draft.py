"""A picture being worked on, which the core can try many thousands of times a second."""

import re
from array import array
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Self

from nonokit.engine.binding import core
from nonokit.engine.native import COLOR_SHIFT, DEDUCED, OUT_OF_MEMORY, SPENT, UNDECIDED
from nonokit.engine.solver import Status
from nonokit.errors import EngineError, OutOfMemoryError
from nonokit.grid import Grid
from nonokit.logic.steps import Level

OPEN = UNDECIDED
"""A cell that logic leaves undecided."""

_LOOKAHEAD = Level.LOOKAHEAD.rank
_RUN = re.compile(rb"([^\0])\1*", re.DOTALL)
_SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
_STEPS = [*_SIDES * 3, (1, 1), (1, -1), (-1, 1), (-1, -1), *[(0, 0)] * 3]


class Draft:
    """Cells are numbered row by row, and each holds the index of its symbol, so 0 is blank.

    A Puzzle takes ten times as long to build as to solve, so a draft keeps its clues as the
    core's numbers, and a change touches only two of them. Levels are given by their rank.
    """

    def __init__(
        self, cells: Iterable[int], width: int, symbols: str = ".#", given: Collection[int] = ()
    ) -> None:
        self.cells = bytearray(cells)
        self.width, self.height = width, len(self.cells) // width
        self.symbols, self.given = symbols, given
        """The given cells are shown to the player at the start, and must not be painted."""
        self.work = 0
        """Very roughly the microseconds spent on trying it, but the same on every run."""
        lines = [self.cells[r * width : (r + 1) * width] for r in range(self.height)]
        lines += [self.cells[c::width] for c in range(width)]
        givens = array("i", [len(given)])
        for cell in given:
            givens.extend(divmod(cell, width))
            options = 1 << self.cells[cell]
            givens.frombytes(array("I", [options % 2**32, options >> 32]).tobytes())
        head = array("i", [width, self.height, len(symbols) - 1]).tobytes()
        self._numbers = [head, *(_encoded(bytes(line)) for line in lines), givens.tobytes()]
        self._deduced = array("B", bytes(len(self.cells)))

    @classmethod
    def of(cls, grid: Grid, symbols: str = ".#", given: Collection[int] = ()) -> Self:
        return cls(map(symbols.index, "".join(grid)), grid.width, symbols, given)

    def grid(self) -> Grid:
        text = self.cells.decode("latin-1").translate(self.symbols)
        return Grid([text[i : i + self.width] for i in range(0, len(text), self.width)])

    def paint(self, cell: int, color: int) -> None:
        cells, width = self.cells, self.width
        cells[cell] = color
        r, c = divmod(cell, width)
        self._numbers[1 + r] = _encoded(bytes(cells[cell - c : cell - c + width]))
        self._numbers[1 + self.height + c] = _encoded(bytes(cells[c::width]))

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
        engine, size, stages = core(), len(self.cells), []
        numbers = array("i", b"".join(self._numbers))
        if not (solver := engine.nk_new(numbers, len(numbers))):
            raise OutOfMemoryError("the solver ran out of memory")
        try:
            self.work += 25 + size // 40
            for level in range(lowest, highest + 1):
                most = 2_000 + 10 * size if level == _LOOKAHEAD else 2**31 - 1
                status = engine.nk_deduce(solver, level, most)
                if status == OUT_OF_MEMORY:
                    raise OutOfMemoryError("the solver ran out of memory")
                if status > Status.FOUND:
                    raise EngineError("a picture breaks its own clues, which is a bug in nonokit")
                self.work += engine.nk_get(solver, SPENT)
                engine.nk_cells(solver, DEDUCED, self._deduced)
                stages.append(self._deduced.tobytes())
        finally:
            engine.nk_free(solver)
        return stages


def open_cell(known: bytes, draw: float) -> int:
    """One of the open cells, each as likely as the next, chosen by a draw from 0 to 1."""
    after = known.split(bytes([OPEN]), 1 + int(draw * known.count(OPEN)))[-1]
    return len(known) - len(after) - 1


@lru_cache(1 << 14)
def _encoded(line: bytes) -> bytes:
    blocks = [len(run[0]) + (run[0][0] - 1 << COLOR_SHIFT) for run in _RUN.finditer(line)]
    return array("i", [len(blocks), *blocks]).tobytes()
