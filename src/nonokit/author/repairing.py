"""Making an unfair puzzle fair, by changing a few cells of its picture."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from operator import ne

from nonokit.author.annealing import LARGE, cheapest_changes
from nonokit.author.draft import Draft
from nonokit.author.gate import gated
from nonokit.author.requests import level_of
from nonokit.clues import clue_of
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, check_whole, limits_from
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, NoSolutionError, PuzzleError
from nonokit.grid import BLANK, UNKNOWN, Cell, Grid, differing_cells
from nonokit.logic.steps import Level
from nonokit.puzzle import Puzzle

_WORK = 4_000_000  # and more in proportion on a large grid
_SOLUTIONS = 200  # looked at, to find the picture that was meant


@dataclass(frozen=True, kw_only=True)
class Repair:
    puzzle: Puzzle = field(repr=False)
    """The fair puzzle. Its goal is `after`."""
    before: Grid
    after: Grid

    @property
    def changes(self) -> tuple[Cell, ...]:
        """Each `(row, column)` that was changed."""
        return differing_cells(self.before, self.after)


def repair(
    puzzle: Puzzle, *, grade: str = "expert", effort: int = 1, timeout: float | None = None
) -> Repair:
    """Changes as few cells as it can, and the mildest, to make a puzzle fair at `grade` or below.

    An `effort` of n searches n times as long. The result is the same every time, unless a `timeout`
    hurries the search. If that leaves no time to find a repair and check it, it raises LimitError.
    """
    check_puzzle(puzzle)
    level = level_of(grade)
    check_whole("effort", effort, 1)
    return repair_within(puzzle, level, effort, limits_from(timeout))


def repair_within(puzzle: Puzzle, level: Level, effort: int, limits: Limits) -> Repair:
    before = after = picture_of(puzzle, limits)
    mended = puzzle.replace(goal=before)
    if not _finishes(puzzle, level, limits):
        shown = "".join(puzzle.givens or ())
        given = dict.fromkeys(cell for cell, symbol in enumerate(shown) if symbol != UNKNOWN)
        draft = Draft.of(before, puzzle.symbols, given, limits)
        work = int(_WORK * min(max(len(draft.cells) / LARGE, 1), 8))
        for change in cheapest_changes(draft, level.rank, work, effort).items():
            draft.paint(*change)
        after = draft.grid()
        mended = puzzle.replace(
            rows=map(clue_of, after.rows),
            columns=map(clue_of, after.columns),
            goal=after,
            givens=Grid(puzzle.givens.rows) if puzzle.givens else None,
        )
    return Repair(
        puzzle=gated(mended, lookahead=level is Level.LOOKAHEAD, limits=limits),
        before=before,
        after=after,
    )


def picture_of(puzzle: Puzzle, limits: Limits) -> Grid:
    """The goal, or without one the smoothest of the first solutions."""
    if puzzle.goal:
        if not puzzle.is_solution(puzzle.goal):
            raise PuzzleError("the puzzle's goal does not fit its clues, so one of them is wrong")
        return puzzle.goal
    found: dict[Grid, int] = {}
    limits = limits.share_of_time(1 / 4).within(budget=2 * _WORK)
    with suppress(LimitError), Solver(puzzle) as solver:
        while len(found) < _SOLUTIONS and (solution := solver.next_solution(limits)):
            found[solution] = _roughness(solution)
        if not found:
            raise NoSolutionError(
                "the puzzle has no solution, so there is no picture to repair;"
                " diagnose looks for a mistyped clue"
            )
    if not found:
        raise LimitError("no solution was found in good time; give the puzzle its goal")
    return min(found, key=found.__getitem__)


def _finishes(puzzle: Puzzle, level: Level, limits: Limits) -> bool:
    with suppress(LimitError), Solver(puzzle) as solver:
        return solver.deduce(level.rank, limits.within(budget=_WORK)) is Status.FOUND
    return False


def _roughness(grid: Grid) -> int:
    # Every solution has the same runs along its lines, so only the diagonals tell them apart.
    # A blank margin keeps ink on the border from seeming smoother for its fewer neighbours.
    margin = BLANK * (grid.width + 2)
    pairs = pairwise([margin, *(BLANK + row + BLANK for row in grid.rows), margin])
    return sum(sum(map(ne, up, low[1:])) + sum(map(ne, up[1:], low)) for up, low in pairs)
