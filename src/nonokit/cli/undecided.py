"""A failing puzzle drawn for a terminal, with the cells that logic cannot decide."""

from collections.abc import Collection

from nonokit.drawing.terminal import Screen, draw, marks_key
from nonokit.engine.result import Result
from nonokit.grid import UNKNOWN, Cell, Grid
from nonokit.variants import Variant

MOST_DRAWN = 20
"""One run draws no more puzzles than this, or they would push the results off the screen."""
_TALLEST = 150


def undecided_drawn(
    result: Result, undecided: Collection[Cell] | None, ambiguous: Collection[Cell], screen: Screen
) -> str:
    """Returns the picture and a key to it, or nothing if there is none to draw or no room."""
    puzzle, varying = result.puzzle, set(ambiguous)
    has_room = puzzle.width <= screen.columns and puzzle.height <= _TALLEST
    if not (undecided and has_room) or puzzle.variant is Variant.TRIDDLER:
        return ""
    picture = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else result.solution
    beyond = set(undecided) - varying
    shown = Grid(
        "".join(UNKNOWN if (r, c) in beyond else sign for c, sign in enumerate(row))
        for r, row in enumerate(picture)
    )
    key = []
    if varying:
        key.append(f"{marks_key(screen)} differ between solutions.")
    if beyond:
        key.append(f"{UNKNOWN} is beyond line logic.")
    return f"{draw(puzzle, shown, screen, varying)}{' '.join(key)}\n"
