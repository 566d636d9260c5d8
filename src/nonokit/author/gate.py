"""The gate that everything made or shipped goes through.

A puzzle is fair when two routines that share no code agree: Python logic finishes it without
guessing, and the native search, counting to two, finds only the picture. A player must also be able
to tell its colours apart. For the grade `search`, Python guesses too, and must find just one
solution.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice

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
        lookahead = _Lookahead(puzzle, deduced, limits)
        deduced = lookahead.search() if highest is Level.SEARCH else lookahead.finish()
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
        self._goal: list[list[int]] = []
        if puzzle.goal:
            self._goal = LinePlanes(puzzle, to_planes(puzzle.goal, puzzle.symbols)).lines
            del self._goal[puzzle.height :]
        # Neighbouring assumptions meet the same lines in the same states over and over.
        self._settlers: list[Callable[[Planes], list[int] | None]] = [
            list if clue is None else cache(LineSolver(clue, puzzle.symbols, size).settle)
            for _, clue, size in lines_of(puzzle)
        ]

    def finish(self) -> Grid | None:
        """The solution, if lookahead alone finds it."""
        if not self._refute_all(self._cells):
            return None
        grid = self._cells.grid()
        return grid if grid.complete else None

    def search(self) -> Grid | None:
        """The solution, if there is exactly one. It guesses wherever lookahead is stuck."""
        found = list(islice(self._solutions(self._cells), 2))
        return found[0] if len(found) == 1 else None

    def _solutions(self, cells: LinePlanes) -> Iterator[Grid]:
        if not self._refute_all(cells):
            return
        if not (open_cells := list(self._open_cells(cells))):
            yield cells.grid()
            return
        # The guess from which most follows leaves the least to try.
        for case in min((self._cases(cells, *cell) for cell in open_cells), key=self._breadth):
            yield from self._solutions(case)

    def _cases(self, cells: LinePlanes, row: int, column: int) -> list[LinePlanes]:
        """What follows from each colour that a cell can take."""
        cases = {color: cells.copy() for color in cells.colors_at(row, column)}
        return [case for color, case in cases.items() if self._follow(case, row, column, [color])]

    def _breadth(self, cases: list[LinePlanes]) -> int:
        height = self._puzzle.height
        return sum(in_several(row).bit_count() for case in cases for row in case.lines[:height])

    def _refute_all(self, cells: LinePlanes) -> bool:
        """Rules out every assumption that line logic refutes. False on a contradiction."""
        progress = True
        while progress:
            progress = False
            # Assuming what is known to fit, or what follows from that, leads to no contradiction.
            fitting = self._goal_within(cells)
            for row, column in self._open_cells(cells):
                for color in cells.colors_at(row, column):
                    colors = cells.colors_at(row, column)
                    if fitting[row][color] >> column & 1 or color not in colors or len(colors) == 1:
                        continue
                    if self._follow(trial := cells.copy(), row, column, [color]):
                        _add_decided(trial, fitting)
                        continue
                    colors.remove(color)
                    if not self._follow(cells, row, column, colors):
                        return False
                    progress = True
        return True

    def _goal_within(self, cells: LinePlanes) -> list[list[int]]:
        """The planes of each row of the goal, or empty ones if the cells rule the goal out."""
        pairs = zip(chain(*self._goal), chain(*cells.lines), strict=False)
        if self._goal and not any(goal & ~possible for goal, possible in pairs):
            return list(map(list.copy, self._goal))
        return [[0] * len(self._puzzle.symbols) for _ in range(self._puzzle.height)]

    def _open_cells(self, cells: LinePlanes) -> Iterator[Cell]:
        for row in range(self._puzzle.height):
            for column in positions(in_several(cells.lines[row])):
                yield row, column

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


def _add_decided(cells: LinePlanes, rows: list[list[int]]) -> None:
    """Adds each decided cell to its row's plane for its colour."""
    for planes, row in zip(cells.lines, rows, strict=False):
        decided = ~in_several(planes)
        for color, plane in enumerate(planes):
            row[color] |= plane & decided
