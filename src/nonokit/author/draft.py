"""A picture being worked on, which the core can try many thousands of times a second."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import product, starmap
from math import floor
from typing import Self

from nonokit.author.symmetry import MirrorImages, mirror_images
from nonokit.bitsets import digits, members
from nonokit.clues import Clue, Line, shared_block
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.picture_logic import MAX_PICTURE_SIDE, PictureLogic, Stages
from nonokit.engine.solver import Solver
from nonokit.errors import EngineError, LimitError
from nonokit.geometry import Geometry
from nonokit.grid import UNKNOWN, Grid, cut_into_rows, to_planes
from nonokit.logic.levels import Level
from nonokit.palette import BLACK
from nonokit.puzzle import Puzzle
from nonokit.variants import refuse_variant

Changes = dict[int, int]
"""The new colour of each cell that changes."""

_EXPERT, _LOOKAHEAD = Level.EXPERT.rank, Level.LOOKAHEAD.rank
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
        locked: Collection[int] = (),
        mirrors: MirrorImages | None = None,
    ) -> None:
        self.cells = bytearray(cells)
        self.width, self.height = width, len(self.cells) // width
        self.symbols, self.given, self.locked = symbols, given, locked
        self.fixed = frozenset([*given, *locked])
        """What must not be painted: the cells that a player is given, and those that are locked."""
        self.mirrors = mirrors or {}
        self.limits = (limits or Limits()).within()
        self.geometry = Geometry(width, self.height)
        self._painted: set[int] = set()  # those cells that the solver has yet to hear of
        self._work_per_try = 25 + len(self.cells) // 40

    @classmethod
    def of(cls, puzzle: Puzzle, limits: Limits | None = None, locked: Collection[int] = ()) -> Self:
        """The draft of an ordinary puzzle that has its goal."""
        refuse_variant(puzzle.variant, "the search for cells to change or give")
        shown, symbols = "".join(puzzle.givens or ()), puzzle.symbols
        given = {cell for cell, symbol in enumerate(shown) if symbol != UNKNOWN}
        cells = map(symbols.index, "".join(puzzle.goal or ()))
        return cls(cells, puzzle.width, symbols, given, limits, locked)

    def copy(self) -> Self:
        details = self.symbols, self.given, self.limits, self.locked, self.mirrors
        return type(self)(self.cells, self.width, *details)

    def kept_symmetric(self) -> Self:
        """The draft in which each change comes with its mirror images, if the picture has any.

        A cell is then as good as locked if one of its images is fixed, or is beyond the grid.
        """
        mirrors = mirror_images(self.cells, self.width)
        if not mirrors:
            return self
        free = {cell for cell, images in mirrors.items() if self.fixed.isdisjoint(images)}
        locked = set(range(len(self.cells))) - free
        return type(self)(
            self.cells, self.width, self.symbols, self.given, self.limits, locked, mirrors
        )

    def images(self, cell: int) -> tuple[int, ...]:
        """The cells that change together with one, itself too. The first stands for them all."""
        return self.mirrors.get(cell, (cell,))

    def mirrored(self, changes: Changes) -> Changes:
        """These changes, followed by their mirror images."""
        return changes | {
            image: color for cell, color in changes.items() for image in self.images(cell)
        }

    @property
    def work(self) -> int:
        """Very roughly the microseconds spent on trying it, but the same on every run."""
        return self.limits.spent

    def grid(self) -> Grid:
        return cut_into_rows(self.cells.decode().translate(self.symbols), self.width)

    def puzzle(self) -> Puzzle:
        """Its palette has the letters of the colours, but not their values."""
        palette = dict.fromkeys(self.symbols[1:], BLACK)
        givens = self._showing(self.given) if self.given else None
        return Puzzle.from_goal(self.grid(), palette=palette, givens=givens)

    def lines(self) -> list[range]:
        """The cells of each row, and then of each column."""
        return [range(len(self.cells))[cells] for _, cells in self._lines]

    def paint(self, cell: int, color: int) -> None:
        self.cells[cell] = color
        self._painted.add(cell)

    def near(self, cell: int, draw: float) -> int:
        """The cell or a neighbour, most likely one at its side, chosen by a draw from 0 to 1."""
        return cell + self._steps[cell][floor(draw * len(_STEPS))]

    def around(self, cell: int) -> Iterator[int]:
        """Its neighbours, at the corners too."""
        r, c = divmod(cell, self.width)
        for row in range(max(r - 1, 0), min(r + 2, self.height)):
            for column in range(max(c - 1, 0), min(c + 2, self.width)):
                if (row, column) != (r, c):
                    yield row * self.width + column

    def colors_near(self, cell: int) -> set[int]:
        """What a cell may become. A colour from far away would stand out."""
        if len(self.symbols) == 2:
            return {0, 1}
        return {0, self.cells[cell], *(self.cells[other] for other in self.around(cell))}

    def stuck_after(self, changes: Changes, level: int) -> int:
        """What `stuck` would give after these changes, which are not kept."""
        before = [(cell, self.cells[cell]) for cell in changes]
        try:
            for change in changes.items():
                self.paint(*change)
            return self.stuck(level)
        finally:
            for change in before:
                self.paint(*change)

    def stuck_given(self, cells: Collection[int], level: int) -> int:
        """What `stuck` would give if the player had these cells too."""
        with self._solver.assuming(to_planes(self._showing(cells), self.symbols)):
            return self.stuck(level)

    def stuck(self, level: int) -> int:
        """The set of the cells that a level's rules leave undecided."""
        return self.stuck_by_level(level, level)[0]

    def stuck_by_level(self, lowest: int, highest: int) -> list[int]:
        """The same for each level in turn. Lookahead that would take very long is cut short."""
        solver, size, stages = self._solver, len(self.cells), []
        painted = {line for cell in self._painted for line in self.geometry.lines_through(cell)}
        lines = map(self._lines.__getitem__, painted)
        # This also starts the deductions again, even if no clue has changed.
        solver.change_clues(
            {line: _clue(bytes(self.cells[cells]), self.symbols) for line, cells in lines}
        )
        self._painted.clear()
        self.limits.spend(self._work_per_try)
        for level in range(lowest, highest + 1):
            limits = self.limits
            if level == _LOOKAHEAD:
                limits = limits.within(budget=2_000 + 10 * size)
            try:
                if solver.deduce(level, limits) is Status.EXHAUSTED:
                    raise EngineError("a picture breaks its own clues, which is a bug in nonokit")
            except LimitError:
                self.limits.check()
            stages.append(solver.open_cells())
        return stages

    def stages(self, highest: int) -> Stages:
        """How far each level gets, up to this one. It is the quickest way to try a picture."""
        if logic := self._picture_logic:
            self.limits.check()
            if highest <= _EXPERT:
                self.limits.spend(self._work_per_try)
                return logic.stages(self.cells, highest)
            # Lookahead needs the solver, but only if line logic leaves it something to do.
            counts, stuck = logic.stages(self.cells, _EXPERT)
            if not counts[_EXPERT]:
                self.limits.spend(self._work_per_try)
                return [*counts, 0], stuck
        sets = self.stuck_by_level(0, highest)
        last_stuck = next(filter(None, reversed(sets)), 0)
        return [cells.bit_count() for cells in sets], list(members(last_stuck))

    def solver(self) -> Solver:
        """Its solver, with the clues as they now stand and with what line logic deduces."""
        self.stuck(_EXPERT)
        return self._solver

    @cached_property
    def _picture_logic(self) -> PictureLogic | None:
        if len(self.symbols) > 2 or self.given or max(self.width, self.height) > MAX_PICTURE_SIDE:
            return None
        return PictureLogic(self.width, self.height)

    @cached_property
    def _steps(self) -> list[tuple[int, ...]]:
        return _steps_from_each_cell(self.width, self.height)

    @cached_property
    def _lines(self) -> list[tuple[Line, slice]]:
        geometry = self.geometry
        return [(geometry.line(line), geometry.stride(line)) for line in geometry.numbers]

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self.puzzle())

    def _showing(self, cells: Collection[int]) -> Grid:
        signs = [UNKNOWN] * len(self.cells)
        for cell in cells:
            signs[cell] = self.symbols[self.cells[cell]]
        return cut_into_rows("".join(signs), self.width)


def one_of(cells: int, draw: float) -> int:
    """One cell of a set, each as likely as the next, chosen by a draw from 0 to 1."""
    text = digits(cells, 1)
    after = text.split("1", 1 + int(draw * cells.bit_count()))[-1]
    return len(text) - len(after) - 1


@lru_cache(maxsize=8)
def _steps_from_each_cell(width: int, height: int) -> list[tuple[int, ...]]:
    """What each of the steps adds to a cell's number, which is 0 if it would leave the grid."""

    @cache
    def steps(downs: range, acrosses: range) -> tuple[int, ...]:
        return tuple(
            down * width + across if down in downs and across in acrosses else 0
            for down, across in _STEPS
        )

    def moves(length: int) -> list[range]:
        return [range(max(-1, -place), min(2, length - place)) for place in range(length)]

    return list(starmap(steps, product(moves(height), moves(width))))


@lru_cache(1 << 14)
def _clue(line: bytes, symbols: str) -> Clue:
    return tuple([shared_block(len(run[0]), symbols[run[0][0]]) for run in _RUN.finditer(line)])
