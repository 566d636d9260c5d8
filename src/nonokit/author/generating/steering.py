"""Small edits that bring a picture to exactly one grade.

They pause after each try, so that a caller can spread the work over several turns.
"""

from collections.abc import Generator, Sequence
from functools import lru_cache
from math import floor
from operator import neg
from typing import TypeAlias, TypeVar

from nonokit.author.draft import Draft
from nonokit.author.generating.blobs import Draw

# After so many edits in a row that gain nothing, another picture is the better bet.
_PATIENCE = 120

_Result = TypeVar("_Result")
Pausing: TypeAlias = Generator[None, None, _Result]
"""Work that yields whenever it can be paused, and returns its result."""
_Sides: TypeAlias = list[tuple[int, int, int, int]]
"""The cells at the four sides of each cell. Beyond the border, the cell itself stands in."""


def steer(draft: Draft, lowest: int, highest: int, draw: Draw) -> Pausing[int]:
    """Edits a draft until its grade's rank is in a range, and then returns 0.

    On giving up it returns 1 if the draft is too hard, and -1 if it is too easy.
    """
    cells, sides = draft.cells, side_cells(draft.width, draft.height)
    # Too hard, it needs help where the level is stuck. Too easy, where it is nearly so.
    left, stuck = draft.stages(highest)
    distance, idle = _distance(left, lowest), 0
    # Any picture turns easy if it is filled in far enough, but it is then no picture.
    blanks_gained, leeway = 0, 3 + len(cells) // 25
    while distance[0] and idle < _PATIENCE and abs(blanks_gained) <= leeway:
        yield
        idle += 1
        cell, unlike = _edge_cell(draft, sides, stuck, draw)
        old, new = cells[cell], _other_color(draft, sides, cell)
        draft.paint(cell, new)
        tried = draft.stages(highest)
        reached = _distance(tried[0], lowest)
        # Edits that change nothing let it drift, but must not wear the shapes down to static.
        if reached > distance or (unlike < 2 and reached == distance) or _has_lost(draft, old):
            draft.paint(cell, old)
            continue
        if reached < distance:
            idle = 0
        (left, stuck), distance = tried, reached
        blanks_gained += (new == 0) - (old == 0)
    if left[-1]:
        return 1
    return -1 if distance[0] else 0


def tidy(draft: Draft, lowest: int, highest: int) -> Pausing[None]:
    """Removes the specks, pinholes and spikes that the grade does not depend on."""
    cells, sides = draft.cells, side_cells(draft.width, draft.height)
    for cell in range(len(cells)):
        if unlike_sides(cells, sides, cell) > 2:
            yield
            old = cells[cell]
            draft.paint(cell, _other_color(draft, sides, cell))
            if _has_lost(draft, old) or _distance(draft.stages(highest)[0], lowest)[0]:
                draft.paint(cell, old)


def _distance(left: Sequence[int], lowest: int) -> tuple[int, ...]:
    """Less is nearer. First come the cells left open, and then how the lower levels struggle."""
    if left[-1]:
        return (1 + left[-1],)
    if not lowest or left[lowest - 1]:
        return (0,)
    return (1, *map(neg, left[lowest - 1 :: -1]))


def _edge_cell(draft: Draft, sides: _Sides, stuck: Sequence[int], draw: Draw) -> tuple[int, int]:
    """A cell on the edge of a shape, most likely at a corner, and how many sides differ from it."""
    cells = draft.cells
    for _ in range(20):
        if stuck and draw() < 0.85:
            cell = draft.near(stuck[floor(draw() * len(stuck))], draw())
        else:
            cell = floor(draw() * len(cells))
        if (unlike := unlike_sides(cells, sides, cell)) > 1 or (unlike and draw() < 0.3):
            break
    return cell, unlike


@lru_cache(maxsize=8)
def side_cells(width: int, height: int) -> _Sides:
    return [
        (
            cell - 1 if cell % width > 0 else cell,
            cell + 1 if cell % width + 1 < width else cell,
            cell - width if cell // width > 0 else cell,
            cell + width if cell // width + 1 < height else cell,
        )
        for cell in range(width * height)
    ]


def unlike_sides(cells: bytearray, sides: _Sides, cell: int) -> int:
    """How many of the cells at its sides differ from a cell."""
    left, right, above, below = sides[cell]
    return 4 - (cells[left], cells[right], cells[above], cells[below]).count(cells[cell])


def _other_color(draft: Draft, sides: _Sides, cell: int) -> int:
    """What a cell becomes when it is edited. It joins the shape that most surrounds it."""
    cells = draft.cells
    if len(draft.symbols) > 2:
        unlike = [cells[side] for side in sides[cell] if cells[side] != cells[cell]]
        if unlike:
            return max(unlike, key=unlike.count)
    return 0 if cells[cell] else 1


def _has_lost(draft: Draft, color: int) -> bool:
    """Whether an edit took away the last cell of a colour. A picture needs no blank cells."""
    return color != 0 and color not in draft.cells
