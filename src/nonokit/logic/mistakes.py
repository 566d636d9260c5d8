"""Checking a player's marks against every solution, not against one stored picture."""

from contextlib import suppress
from functools import reduce
from operator import and_
from typing import NamedTuple

from nonokit.bitsets import members, union
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import Planes, misfits
from nonokit.logic.steps import Level


class Finding(NamedTuple):
    """Marks are given as sets of cells."""

    fit: bool | None
    """Whether one solution has all the marks. None if the time ran out before that was known."""
    wrong: int = 0
    """Marks that no solution has."""
    conflict: int = 0
    """Marks that no solution has together, when none was found to be wrong by itself."""
    thorough: bool = True
    """Whether every mark was checked by itself."""


class MarkChecker:
    def __init__(self, solver: Solver, marks: Planes, limits: Limits) -> None:
        self._solver, self._marks, self._limits = solver, marks, limits
        puzzle = solver.puzzle
        self._all = union(marks)
        self._marked = self._all & ~reduce(and_, marks)
        self._missed: list[int] = []  # for each solution seen, the marks that it lacks
        if puzzle.goal and puzzle.is_solution(puzzle.goal):
            self._missed.append(misfits(puzzle.goal, marks, puzzle.symbols))

    def check(self) -> Finding:
        """Finds nothing wrong with the marks if the puzzle itself has no solution."""
        # Line logic is quick, so what it refutes is reported however hard the search is.
        wrong = self._refuted()
        try:
            if not wrong and self._possible(self._marked):
                return Finding(True)
        except LimitError:
            return Finding(None)
        try:
            if not self._possible(0):
                return Finding(False)
            while doubted := reduce(and_, self._missed) & ~wrong:
                if not self._possible(mark := doubted & -doubted):
                    wrong |= mark
        except LimitError:
            return Finding(False, wrong, 0 if wrong else self._marked, thorough=False)
        return Finding(False, wrong, 0 if wrong else self._fewest())

    def _refuted(self) -> int:
        with suppress(LimitError):
            if self._solver.deduce(Level.EXPERT.rank, self._limits) is not Status.EXHAUSTED:
                return self._all & ~union(map(and_, self._marks, self._solver.deduced_planes()))
        return 0

    def _possible(self, marks: int) -> bool:
        if any(not missed & marks for missed in self._missed):
            return True
        unmarked = self._all & ~marks
        with self._solver.assuming(tuple(cells | unmarked for cells in self._marks)):
            solution = self._solver.next_solution(self._limits)
        if solution:
            self._missed.append(misfits(solution, self._marks, self._solver.puzzle.symbols))
        return bool(solution)

    def _fewest(self) -> int:
        """Drops each mark that the conflict does not need, for as long as there is time."""
        marks = self._marked
        with suppress(LimitError):
            # Marks that every solution seen so far has are unlikely to matter, so they go at once.
            if not self._possible(disputed := union(self._missed)):
                marks = disputed
            for cell in members(marks):
                self._limits.check()
                if not self._possible(rest := marks & ~(1 << cell)):
                    marks = rest
        return marks
