"""Finds small puzzles that have one solution, at the point where line logic stalls."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from nonokit.course.arguments import blocks_with_an_argument
from nonokit.course.syllabus import Shape
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.result import Verdict
from nonokit.engine.solver import Solver
from nonokit.grid import BLANK, FILLED, Grid, cut_into_rows
from nonokit.logic.across.best_deduction import may_offer
from nonokit.logic.levels import Level
from nonokit.logic.steps import LAST_RESORT
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle

_DENSITY = 0.4
_CHANGES_IN_A_DESCENT = 600
_CHANCE_OF_A_STEP_BACK = 0.2
_FEW_BLOCKS = 2
"""Lookahead is seldom the easiest move if more blocks than this have a named argument."""


def stalled_positions(
    technique: str, shape: Shape, random: Random, limits: Limits
) -> Iterator[Puzzle]:
    """Yields positions that are worth asking whether this technique is their easiest move."""
    while True:
        picture = Grid.from_bools(
            [random.random() < _DENSITY for _ in range(shape.width)] for _ in range(shape.height)
        )
        if not (position := _stalled(picture, limits)):
            continue
        if technique == LAST_RESORT:
            yield from _descent(picture, position, random, limits)
        elif may_offer(WorkingBoard(position), technique):
            yield position


def _descent(picture: Grid, position: Puzzle, random: Random, limits: Limits) -> Iterator[Puzzle]:
    """Changes a picture a cell or two at a time, towards one with no named argument.

    Only one stalled puzzle in several hundred needs the last resort, so chance alone is too slow.
    """
    count, seen = len([*blocks_with_an_argument(WorkingBoard(position))]), {picture}
    for _ in range(_CHANGES_IN_A_DESCENT):
        changed = _changed(picture, random)
        if changed not in seen and (stalled := _stalled(changed, limits)):
            allowed = count + (random.random() < _CHANCE_OF_A_STEP_BACK)
            blocks = [*islice(blocks_with_an_argument(WorkingBoard(stalled)), allowed + 1)]
            if len(blocks) <= allowed:
                picture, count = changed, len(blocks)
                if count <= _FEW_BLOCKS:
                    yield stalled
        seen.add(changed)


def _stalled(picture: Grid, limits: Limits) -> Puzzle | None:
    """Returns the picture's puzzle with all that line logic decides as its givens."""
    puzzle = Puzzle.from_goal(picture)
    with Solver(puzzle) as solver:
        if solver.deduce(Level.EXPERT.rank, limits) is Status.FOUND:
            return None
        known = solver.deduced_grid()
        if solver.solve(limits).verdict is not Verdict.UNIQUE:
            return None
    return puzzle.replace(goal=None, givens=known)


def _changed(picture: Grid, random: Random) -> Grid:
    cells = list("".join(picture))
    for place in random.sample(range(len(cells)), random.choice((1, 1, 2))):
        cells[place] = BLANK if cells[place] == FILLED else FILLED
    return cut_into_rows("".join(cells), picture.width)
