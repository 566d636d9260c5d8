"""The gate that everything made or shipped goes through.

A puzzle is fair when two routines that share no code agree: Python logic finishes it without
guessing, and the native search, counting to two, finds only the picture.
"""

from collections.abc import Callable
from functools import cache

from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.reference import LineSolver
from nonokit.engine.result import Limit, Result, Verdict
from nonokit.engine.solving import solve_with
from nonokit.errors import EngineError, LimitError
from nonokit.grid import Grid, from_masks, to_masks
from nonokit.puzzle import Puzzle


def is_fair(puzzle: Puzzle, *, lookahead: bool = False, limits: Limits | None = None) -> bool:
    """Whether line logic, with lookahead if that is allowed, leads to the puzzle's one solution.

    That solution must be the puzzle's goal, if it has one.
    """
    limits = limits or Limits()
    by_lines = _solve(Settings(engine="python", logic=True), puzzle, limits)
    deduced = by_lines.solutions[0] if by_lines.solutions else None
    if lookahead and by_lines.partial:
        deduced = _Lookahead(puzzle, limits).finish(by_lines.partial)
    if deduced is None:
        return False
    searched = _solve(Settings(), puzzle, limits)
    if searched.verdict is not Verdict.UNIQUE or searched.solution != deduced:
        raise EngineError("the two engines disagree about a puzzle, which is a bug in nonokit")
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

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self._puzzle, self._limits = puzzle, limits
        width, size = puzzle.width, puzzle.width * puzzle.height
        self._lines = [range(first, first + width) for first in range(0, size, width)]
        self._lines += [range(first, size, width) for first in range(width)]
        # Neighbouring assumptions meet the same lines in the same states over and over.
        self._settlers: list[Callable[[tuple[int, ...]], list[int] | None]] = [
            list if clue is None else cache(LineSolver(clue, puzzle.symbols).settle)
            for clue in puzzle.rows + puzzle.columns
        ]

    def finish(self, stalled: Grid) -> Grid | None:
        symbols, width, goal = self._puzzle.symbols, self._puzzle.width, self._puzzle.goal
        cells = [cell for row in to_masks(stalled, symbols) for cell in row]
        # Assuming what the goal shows leads to no contradiction, so that need not be tried.
        shown = [cell for row in to_masks(goal, symbols) for cell in row] if goal else None
        progress = True
        while progress:
            progress = False
            for cell in range(len(cells)):
                for option in (1 << i for i in range(len(symbols))):
                    still_open = cells[cell] & option and cells[cell] != option
                    if not still_open or (shown and shown[cell] == option):
                        continue
                    if not self._follow(cells.copy(), cell, option):
                        if not self._follow(cells, cell, cells[cell] ^ option):
                            return None
                        progress = True
        grid = from_masks(cells, symbols, width)
        return grid if grid.complete else None

    def _follow(self, cells: list[int], cell: int, options: int) -> bool:
        """Narrows one cell, and then whatever follows from that. False on a contradiction."""
        height = self._puzzle.height
        cells[cell] = options
        row, column = divmod(cell, self._puzzle.width)
        waiting = dict.fromkeys([row, height + column])
        while waiting:
            self._limits.check()
            number = next(iter(waiting))
            del waiting[number]
            line = self._lines[number]
            before = cells[line.start : line.stop : line.step]
            after = self._settlers[number](tuple(before))
            if after is None:
                return False
            if after != before:
                cells[line.start : line.stop : line.step] = after
                crossing = height if number < height else 0
                for i, old in enumerate(before):
                    if old != after[i]:
                        waiting[crossing + i] = None
        return True
