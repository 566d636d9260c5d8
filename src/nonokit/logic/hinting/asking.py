"""The function that programs call for a hint."""

from collections.abc import Iterable

from nonokit.engine.options import check_puzzle
from nonokit.grid import UNKNOWN, Grid
from nonokit.logic.hinting.advice import advise
from nonokit.logic.hinting.hints import Hint
from nonokit.puzzle import Puzzle, check_grid

TIMEOUT = 10.0


def hint(
    puzzle: Puzzle,
    marks: Grid | Iterable[str] | None = None,
    *,
    timeout: float | None = TIMEOUT,
    skip_obvious: bool = False,
) -> Hint:
    """Checks a player's marks and, if one solution has them all, gives the easiest next step.

    Without `marks`, it takes those that were saved with the puzzle, if any. `skip_obvious` takes
    the obvious crosses as made, and leads a player who has made none to a cell to paint.
    """
    check_puzzle(puzzle)
    marks = puzzle.saved if marks is None else marks
    if marks is None:
        marks = [UNKNOWN * puzzle.width] * puzzle.height
    grid = marks if isinstance(marks, Grid) else Grid(marks)
    check_grid(puzzle, grid, "marks")
    return advise(puzzle, grid, timeout, skip_obvious)
