"""A level's rules, applied in the core until they have nothing to add."""

from time import perf_counter
from typing import Self

from nonokit.engine.attempt import SLICE
from nonokit.engine.crew import Crew, Stopped
from nonokit.engine.native import SURVEY, NativeSolver
from nonokit.engine.options import Settings
from nonokit.engine.solver import Status
from nonokit.errors import LimitError
from nonokit.grid import Grid
from nonokit.logic.steps import Level
from nonokit.puzzle import Puzzle


class Deduction:
    """What follows from a puzzle's clues and given cells without a guess.

    The limits cover all its calls together, and reaching one raises LimitError.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        crew: Crew | None = None,
    ) -> None:
        self._deadline = None if timeout is None else perf_counter() + timeout
        self._budget, self._crew = budget, crew
        self._solver = NativeSolver(puzzle, Settings())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.close()

    def apply(self, level: Level) -> Status:
        """Goes on from what is known: FOUND if that ends it, EXHAUSTED if a clue cannot be met."""
        return self._run(min(level.rank, Level.LOOKAHEAD.rank))

    @property
    def known(self) -> Grid:
        return self._solver.deduced()

    @property
    def open_cells(self) -> int:
        return self._solver.open_cells()

    def refutable(self) -> list[tuple[int, int, int]]:
        """Row, column and colour of the assumptions that line logic refutes soonest."""
        self._run(SURVEY)
        return self._solver.refuted()

    def tightest(self, level: Level) -> int | None:
        """Starts again, and finds the fewest lines that offer a move at this level."""
        self._solver.begin_deducing(together=True)
        self.apply(level)
        return self._solver.tightest()

    def sweeps(self) -> tuple[int, int]:
        """How many sweeps decide something, and how many cells are known after the first."""
        while self._solver.run(self._slice()) is Status.PAUSED:
            pass
        return self._solver.sweeps()

    def _run(self, level: int) -> Status:
        while (status := self._solver.deduce(level, self._slice())) is Status.PAUSED:
            pass
        return status

    def _slice(self) -> int:
        if self._crew and self._crew.stopping:
            raise Stopped
        if self._deadline is not None and perf_counter() >= self._deadline:
            raise LimitError("the time ran out before the reasoning was finished")
        if self._budget is None:
            return SLICE
        if self._solver.work >= self._budget:
            raise LimitError("the work budget ran out before the reasoning was finished")
        return min(SLICE, self._budget - self._solver.work)
