"""The gate that everything made or shipped goes through.

A puzzle is fair when two routines that share no code agree: Python logic finishes it without
guessing, and the native search, counting to two, finds only the picture. A player must also be able
to tell its colours apart.
"""

from collections.abc import Callable, Iterator
from functools import cache

from nonokit.author.colors import colors_in_use, indistinct_pairs
from nonokit.bitsets import in_several, positions
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.reference import LinePlanes, LineSolver
from nonokit.engine.result import Limit, Result, Verdict
from nonokit.engine.solving import solve_with
from nonokit.errors import EngineError, LimitError
from nonokit.grid import Cell, Grid, Planes, to_planes
from nonokit.puzzle import Puzzle, lines_of


def is_fair(puzzle: Puzzle, *, lookahead: bool = False, limits: Limits | None = None) -> bool:
    """Whether line logic, with lookahead if that is allowed, leads to the puzzle's one solution.

    That solution must be the puzzle's goal, if it has one, and none of its colours may look alike.
    """
    limits = limits or Limits()
    by_lines = _solve(Settings(engine="python", logic=True), puzzle, limits)
    deduced = by_lines.solutions[0] if by_lines.solutions else None
    if lookahead and by_lines.partial:
        deduced = _Lookahead(puzzle, by_lines.partial, limits).finish()
    if deduced is None:
        return False
    searched = _solve(Settings(), puzzle, limits)
    if searched.verdict is not Verdict.UNIQUE or searched.solution != deduced:
        raise EngineError("the two engines disagree about a puzzle, which is a bug in nonokit")
    if indistinct_pairs(colors_in_use(puzzle.palette, deduced)):
        return False
    return puzzle.goal in (None, deduced)


def gated(puzzle: Puzzle, *, lookahead: bool = False, limits: Limits | None = None) -> Puzzle:
    """Passes on a puzzle that nonokit made and believes fair."""
    if not is_fair(puzzle, lookahead=lookahead, limits=limits):
        raise EngineError("a puzzle that nonokit made is not fair, which is a bug in nonokit")
    return puzzle


def _solve(settings: Settings, puzzle: Puzzle, limits: Limits) -> Result:
    result = solve_with(settings, puzzle, limits)
    if result.stopped_by not in (None, Limit.LOGIC):
        raise LimitError(result.reason)
    return result


class _Lookahead:
    """Assumes one cell, follows line logic to a contradiction, and rules the assumption out."""

    def __init__(self, puzzle: Puzzle, stalled: Grid, limits: Limits) -> None:
        self._puzzle, self._limits = puzzle, limits
        self._cells = LinePlanes(puzzle, to_planes(stalled, puzzle.symbols))
        # Neighbouring assumptions meet the same lines in the same states over and over.
        self._settlers: list[Callable[[Planes], list[int] | None]] = [
            list if clue is None else cache(LineSolver(clue, puzzle.symbols, size).settle)
            for _, clue, size in lines_of(puzzle)
        ]

    def finish(self) -> Grid | None:
        puzzle, progress = self._puzzle, True
        while progress:
            progress = False
            for row, column in self._open_cells():
                for color in range(len(puzzle.symbols)):
                    if not self._is_refuted(row, column, color):
                        continue
                    others = [c for c in self._cells.colors_at(row, column) if c != color]
                    if not self._follow(self._cells, row, column, others):
                        return None
                    progress = True
        grid = self._cells.grid()
        return grid if grid.complete else None

    def _open_cells(self) -> Iterator[Cell]:
        for row in range(self._puzzle.height):
            for column in positions(in_several(self._cells.lines[row])):
                yield row, column

    def _is_refuted(self, row: int, column: int, color: int) -> bool:
        # Assuming what the goal shows leads to no contradiction, so that need not be tried.
        if self._puzzle.goal and self._puzzle.goal[row, column] == self._puzzle.symbols[color]:
            return False
        colors = self._cells.colors_at(row, column)
        if color not in colors or len(colors) == 1:
            return False
        return not self._follow(self._cells.copy(), row, column, [color])

    def _follow(self, cells: LinePlanes, row: int, column: int, colors: list[int]) -> bool:
        """Narrows one cell, and then whatever follows from that. False on a contradiction."""
        waiting = dict.fromkeys(cells.confine(row, column, colors))
        while waiting:
            self._limits.check()
            line = next(iter(waiting))
            del waiting[line]
            before = cells.lines[line]
            after = self._settlers[line](tuple(before))
            if after is None:
                return False
            if after != before:
                waiting.update(dict.fromkeys(cells.narrow(line, after)))
        return True
