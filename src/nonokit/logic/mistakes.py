"""Checking a player's marks against every solution, not against one stored picture."""

from time import perf_counter
from typing import NamedTuple

from nonokit.engine.result import Verdict
from nonokit.engine.solver import Status
from nonokit.engine.solving import solve
from nonokit.errors import LimitError
from nonokit.grid import UNKNOWN, Grid, from_masks, to_masks
from nonokit.logic.deducing import Deduction
from nonokit.logic.grading import time_left
from nonokit.logic.steps import Level, Mark
from nonokit.puzzle import Puzzle


class Finding(NamedTuple):
    fit: bool | None
    """Whether one solution has all the marks. None if the time ran out before that was known."""
    wrong: tuple[Mark, ...] = ()
    """Marks that no solution has."""
    conflict: tuple[Mark, ...] = ()
    """Marks that no solution has together, when none was found to be wrong by itself."""
    thorough: bool = True
    """Whether every mark was checked by itself."""


def marks_in(grid: Grid) -> list[Mark]:
    narrowed = grid.narrowed
    return [
        Mark(r, c, narrowed.get((r, c), cell))
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell != UNKNOWN or (r, c) in narrowed
    ]


def with_marks(puzzle: Puzzle, marks: list[Mark]) -> Grid | None:
    """The given cells and the marks together, or None if they disagree."""
    symbols = puzzle.symbols
    masks = to_masks(puzzle.givens or Grid([UNKNOWN * puzzle.width] * puzzle.height), symbols)
    for row, column, value in marks:
        masks[row][column] &= sum(1 << symbols.index(symbol) for symbol in value)
    return from_masks(masks, symbols) if all(map(all, masks)) else None


class Checker:
    def __init__(self, puzzle: Puzzle, timeout: float | None) -> None:
        self._puzzle, self._timeout, self._started = puzzle, timeout, perf_counter()
        goal = puzzle.goal
        self._solutions = [goal] if goal and puzzle.is_solution(goal) else []

    def check(self, marks: list[Mark]) -> Finding:
        """Finds nothing wrong with the marks if the puzzle itself has no solution."""
        # Line logic is quick, so what it refutes is reported however hard the search is.
        refuted = self._refuted(marks)
        try:
            if not refuted and self._possible(marks):
                return Finding(True)
        except LimitError:
            return Finding(None)
        wrong = set(refuted)
        try:
            if not self._possible([]):
                return Finding(False)
            for mark in marks:
                if mark not in wrong and not self._possible([mark]):
                    wrong.add(mark)
        except LimitError:
            return Finding(False, tuple(sorted(wrong)), () if wrong else tuple(marks), False)
        return Finding(False, tuple(sorted(wrong)), () if wrong else self._fewest(marks))

    def _refuted(self, marks: list[Mark]) -> list[Mark]:
        try:
            with Deduction(self._puzzle, timeout=self._time_left()) as deduction:
                if deduction.apply(Level.EXPERT) is Status.EXHAUSTED:
                    return []
                known = {mark[:2]: mark.value for mark in marks_in(deduction.known)}
        except LimitError:
            return []
        return [
            mark for mark in marks if set(mark.value).isdisjoint(known.get(mark[:2], mark.value))
        ]

    def _possible(self, marks: list[Mark]) -> bool:
        if any(all(grid[r, c] in value for r, c, value in marks) for grid in self._solutions):
            return True
        if (givens := with_marks(self._puzzle, marks)) is None:
            return False
        result = solve(self._puzzle.with_givens(givens), first=True, timeout=self._time_left())
        if result.verdict is Verdict.UNKNOWN:
            raise LimitError(result.reason)
        self._solutions += result.solutions
        return bool(result.solutions)

    def _fewest(self, marks: list[Mark]) -> tuple[Mark, ...]:
        """Drops each mark that the conflict does not need, for as long as there is time."""
        # Marks that every solution seen so far has are unlikely to matter, so they go at once.
        disputed = [m for m in marks if any(grid[m[:2]] not in m.value for grid in self._solutions)]
        try:
            if not self._possible(disputed):
                marks = disputed
            for mark in list(marks):
                if not self._possible(rest := [other for other in marks if other != mark]):
                    marks = rest
        except LimitError:
            pass
        return tuple(marks)

    def _time_left(self) -> float | None:
        return time_left(self._timeout, self._started)
