"""Making an unfair puzzle fair, by changing a few cells of its picture."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, pairwise
from operator import ne

from nonokit.author.annealing import LARGE, cheapest_changes
from nonokit.author.draft import Draft
from nonokit.author.gate import gated
from nonokit.author.requests import level_of
from nonokit.engine.options import check_whole
from nonokit.engine.solver import Status
from nonokit.engine.solving import solutions
from nonokit.errors import LimitError, NoSolutionError, PuzzleError
from nonokit.grid import BLANK, UNKNOWN, Cell, Grid, differing_cells
from nonokit.logic.deducing import Deduction
from nonokit.logic.grading import check_request
from nonokit.logic.steps import Level
from nonokit.puzzle import Puzzle, clue_of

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


def repair(puzzle: Puzzle, *, grade: str = "expert", effort: int = 1) -> Repair:
    """Changes as few cells as it can, and the mildest, to make a puzzle fair at `grade` or below.

    The result is the same every time. An `effort` of n searches n times as long.
    """
    check_request(puzzle, None)
    level = level_of(grade)
    check_whole("effort", effort, 1)
    before = after = picture_of(puzzle)
    mended = puzzle.replace(goal=before)
    if not _finishes(puzzle, level):
        shown = "".join(puzzle.givens or ())
        given = dict.fromkeys(cell for cell, symbol in enumerate(shown) if symbol != UNKNOWN)
        draft = Draft.of(before, puzzle.symbols, given)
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
        puzzle=gated(mended, lookahead=level is Level.LOOKAHEAD), before=before, after=after
    )


def picture_of(puzzle: Puzzle) -> Grid:
    """The goal, or without one the smoothest of the first solutions."""
    if puzzle.goal:
        if not puzzle.is_solution(puzzle.goal):
            raise PuzzleError("the puzzle's goal does not fit its clues, so one of them is wrong")
        return puzzle.goal
    found: list[Grid] = []
    with suppress(LimitError):
        for solution in islice(solutions(puzzle, budget=2 * _WORK), _SOLUTIONS):
            found.append(solution)  # one by one, so that a limit keeps those before it
        if not found:
            raise NoSolutionError(
                "the puzzle has no solution, so there is no picture to repair;"
                " diagnose looks for a mistyped clue"
            )
    if not found:
        raise LimitError("no solution was found in good time; give the puzzle its goal")
    return min(found, key=_roughness)


def _finishes(puzzle: Puzzle, level: Level) -> bool:
    with suppress(LimitError), Deduction(puzzle, budget=_WORK) as deduction:
        return deduction.apply(level) is Status.FOUND
    return False


def _roughness(grid: Grid) -> int:
    # Every solution has the same runs along its lines, so only the diagonals tell them apart.
    # A blank margin keeps ink on the border from seeming smoother for its fewer neighbours.
    margin = BLANK * (grid.width + 2)
    pairs = pairwise([margin, *(BLANK + row + BLANK for row in grid.rows), margin])
    return sum(sum(map(ne, up, low[1:])) + sum(map(ne, up[1:], low)) for up, low in pairs)
