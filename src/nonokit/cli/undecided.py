"""A failing puzzle drawn for a terminal, with the cells that logic cannot decide."""

from collections.abc import Collection

from nonokit.drawing.terminal import Screen, draw, marks_key
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result
from nonokit.engine.solver import UNDECIDED, Solver
from nonokit.grid import UNKNOWN, Cell, cut_into_rows
from nonokit.logic.steps import Level

MOST_DRAWN = 20
"""In one run. More would push the results off the screen."""
_TALLEST = 150


def undecided_drawn(result: Result, ambiguous: Collection[Cell], screen: Screen) -> str:
    """The picture and a key to it. Nothing if there is none to draw, or no room."""
    puzzle, varying = result.puzzle, set(ambiguous)
    too_large = puzzle.width > screen.columns or puzzle.height > _TALLEST
    if result.line_solvable or not result.solutions or too_large:
        return ""
    picture = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else result.solution
    with Solver(puzzle) as solver:
        solver.deduce(Level.EXPERT.rank, Limits())
        known = solver.deduced_cells()
    signs = "".join(
        UNKNOWN if known[cell] == UNDECIDED and divmod(cell, puzzle.width) not in varying else sign
        for cell, sign in enumerate("".join(picture))
    )
    key = [f"{marks_key(screen)} differ between solutions."] * bool(varying)
    key += [f"{UNKNOWN} is beyond line logic."] * (UNKNOWN in signs)
    drawn = draw(puzzle, cut_into_rows(signs, puzzle.width), screen, varying)
    return f"{drawn}{' '.join(key)}\n"
