"""Small edits that bring a picture to exactly one grade.

They pause after each try, so that a caller can spread the work over several turns.
"""

from collections.abc import Generator
from statistics import mode
from typing import TypeAlias, TypeVar

from nonokit.author.draft import Draft, one_of
from nonokit.author.generating.blobs import Draw

# After so many edits in a row that gain nothing, another picture is the better bet.
_PATIENCE = 120

_Result = TypeVar("_Result")
Pausing: TypeAlias = Generator[None, None, _Result]
"""Work that yields whenever it can be paused, and returns its result."""


def steer(draft: Draft, lowest: int, highest: int, draw: Draw) -> Pausing[int]:
    """Edits a draft until its grade's rank is in a range, and then returns 0.

    On giving up it returns 1 if the draft is too hard, and -1 if it is too easy.
    """
    stages = draft.stuck_by_level(0, highest)
    distance, idle = _distance(stages, lowest), 0
    blank, leeway = draft.cells.count(0), 3 + len(draft.cells) // 25
    # Any picture turns easy if it is filled in far enough, but it is then no picture.
    while distance[0] and idle < _PATIENCE and abs(draft.cells.count(0) - blank) <= leeway:
        yield
        idle += 1
        # Too hard, it needs help where the level is stuck. Too easy, where it is nearly so.
        stuck = next(filter(None, reversed(stages)), 0)
        cell = _edge_cell(draft, stuck, draw)
        old, frays = draft.cells[cell], len(_unlike(draft, cell)) < 2
        draft.paint(cell, _other_color(draft, cell))
        tried = draft.stuck_by_level(0, highest)
        reached = _distance(tried, lowest)
        # Edits that change nothing let it drift, but must not wear the shapes down to static.
        if reached > distance or (frays and reached == distance) or _has_lost(draft, old):
            draft.paint(cell, old)
            continue
        if reached < distance:
            idle = 0
        stages, distance = tried, reached
    if stages[-1]:
        return 1
    return -1 if distance[0] else 0


def tidy(draft: Draft, lowest: int, highest: int) -> Pausing[None]:
    """Removes the specks, pinholes and spikes that the grade does not depend on."""
    for cell in range(len(draft.cells)):
        if len(_unlike(draft, cell)) > 2:
            yield
            old = draft.cells[cell]
            draft.paint(cell, _other_color(draft, cell))
            if _has_lost(draft, old) or _distance(draft.stuck_by_level(0, highest), lowest)[0]:
                draft.paint(cell, old)


def _distance(stages: list[int], lowest: int) -> tuple[int, ...]:
    """Less is nearer. First come the cells left open, and then how the lower levels struggle."""
    if left := stages[-1].bit_count():
        return (1 + left,)
    below = [-stuck.bit_count() for stuck in stages[:lowest]][::-1]
    return (1, *below) if below and not below[0] else (0,)


def _edge_cell(draft: Draft, stuck: int, draw: Draw) -> int:
    """A cell on the edge of a shape, most likely at a corner."""
    for _ in range(20):
        if stuck and draw() < 0.85:
            cell = draft.near(one_of(stuck, draw()), draw())
        else:
            cell = int(draw() * len(draft.cells))
        if (unlike := len(_unlike(draft, cell))) > 1 or (unlike and draw() < 0.3):
            break
    return cell


def _unlike(draft: Draft, cell: int) -> list[int]:
    """The colours of those cells at its sides that differ from a cell."""
    cells, width = draft.cells, draft.width
    column = cell % width
    sides = (
        (cell - 1, column > 0),
        (cell + 1, column + 1 < width),
        (cell - width, cell >= width),
        (cell + width, cell + width < len(cells)),
    )
    return [cells[side] for side, exists in sides if exists and cells[side] != cells[cell]]


def _other_color(draft: Draft, cell: int) -> int:
    """What a cell becomes when it is edited. It joins the shape that most surrounds it."""
    if unlike := _unlike(draft, cell):
        return mode(unlike)
    return 0 if draft.cells[cell] else 1


def _has_lost(draft: Draft, color: int) -> bool:
    """Whether an edit took away the last cell of a colour. A picture needs no blank cells."""
    return color != 0 and color not in draft.cells
