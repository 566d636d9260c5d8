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
from nonokit.engine.side_by_side import SMALL_SIDE, by_line_logic
from nonokit.engine.solver import Solver
from nonokit.engine.solving import solve_with
from nonokit.errors import EngineError, LimitError
from nonokit.grid import Cell, Grid, Planes, to_planes
from nonokit.logic.grading import Difficulty, difficulty_of
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.puzzle import Puzzle, lines_of

_UNFAIR = "a puzzle that nonokit made is not fair, which is a bug in nonokit"


def is_fair(puzzle: Puzzle, *, lookahead: bool = False, limits: Limits | None = None) -> bool:
    """Whether line logic, with lookahead if that is allowed, leads to the puzzle's one solution.

    That solution must be the puzzle's goal, if it has one, and none of its colours may look alike.
    """
    limits = limits or Limits()
    with Solver(puzzle) as solver:
        return (
            _fair_result(solver, Level.LOOKAHEAD if lookahead else Level.EXPERT, limits) is not None
        )


def gated(puzzle: Puzzle, *, lookahead: bool = False, limits: Limits | None = None) -> Puzzle:
    """Passes on a puzzle that nonokit made and believes fair."""
    if not is_fair(puzzle, lookahead=lookahead, limits=limits):
        raise EngineError(_UNFAIR)
    return puzzle


def gated_difficulty(puzzle: Puzzle, highest: Level, limits: Limits) -> Difficulty:
    """The same for a puzzle whose grade is at most `highest`. One solve also serves to grade it."""
    with Solver(puzzle) as solver:
        if not (result := _fair_result(solver, highest, limits)):
            raise EngineError(_UNFAIR)
        return difficulty_of(solver, result, limits)


def _fair_result(solver: Solver, highest: Level, limits: Limits) -> Result | None:
    """The native search's result, or None if the solver's puzzle is not fair."""
    puzzle = solver.puzzle
    deduced = _by_lines(puzzle, limits)
    if deduced and not deduced.complete and highest not in LINE_LEVELS:
        deduced = _Lookahead(puzzle, deduced, limits).finish()
    if deduced is None or not deduced.complete:
        return None
    searched = _whole(solver.solve(limits))
    if searched.verdict is not Verdict.UNIQUE or searched.solution != deduced:
        raise EngineError("the two engines disagree about a puzzle, which is a bug in nonokit")
    if indistinct_pairs(colors_in_use(puzzle.palette, deduced)):
        return None
    return searched if puzzle.goal in (None, deduced) else None


def _by_lines(puzzle: Puzzle, limits: Limits) -> Grid | None:
    """What line logic in Python makes of a puzzle, or None if it meets a contradiction."""
    if max(puzzle.width, puzzle.height) <= SMALL_SIDE:
        return by_line_logic(puzzle, limits)
    result = _whole(solve_with(Settings(engine="python", logic=True), puzzle, limits))
    return result.solutions[0] if result.solutions else result.partial


def _whole(result: Result) -> Result:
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
