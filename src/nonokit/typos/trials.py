"""The puzzle with some clues changed, put to line logic or to the search.

Python's own part is charged to the budget too, in the engine's units, so that a budget bounds the
time however cheap each trial is for the engine.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self, TypeAlias

from nonokit.clues import Clue, Line
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import Grid
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle, lines_of

Changes: TypeAlias = Mapping[Line, Clue | None]

# A search is tried again and again, with this much work for each cell of the grid.
WORK_PER_CELL = (2, 16, 128, 1024)


class Trials:
    """Each trial starts from the puzzle as it was typed."""

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self.puzzle, self.limits = puzzle, limits
        self._typed = {line: clue for line, clue, _ in lines_of(puzzle)}
        self._solver = Solver(puzzle)
        self._changed: Changes = {}
        self._area = puzzle.width * puzzle.height
        self._numbers = sum(1 + len(clue or ()) for clue in self._typed.values())
        limits.spend(100 + 2 * self._numbers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.close()

    def as_typed(self, work: int) -> Result:
        self._change({})
        return self._solver.solve(self.limits.within(budget=work))

    def typed(self, line: Line) -> Clue | None:
        return self._typed[line]

    def work_for(self, per_cell: int) -> int:
        return per_cell * max(self._area, 400)

    def refutes(self, changes: Changes) -> bool:
        """Whether line logic comes to a contradiction."""
        self._change(changes)
        return self._solver.deduce(Level.EXPERT.rank, self.limits) is Status.EXHAUSTED

    def deduced(self) -> Grid:
        """The cells that line logic decided in the last trial that it did not refute."""
        self.limits.spend(10 + self._area // 50)
        return self._solver.deduced_grid()

    def solve(self, changes: Changes, work: float) -> Result | None:
        """Searches within `work`, and within what is left. None if there is no solution."""
        self._change(changes)
        limits = self.limits.within(budget=int(work))
        # Most trials fail, and wording a result costs more than the search that shows it.
        with suppress(LimitError):
            if not self._solver.next_solution(limits):
                return None
        self.limits.spend(200 + 2 * self._numbers + self._area // 10)
        return self._solver.solve(limits)

    def _change(self, changes: Changes) -> None:
        clues = {line: self._typed[line] for line in self._changed} | dict(changes)
        self._solver.change_clues(clues)
        self._changed = changes
        self.limits.spend(20 + 2 * len(clues) + self._area // 500)
