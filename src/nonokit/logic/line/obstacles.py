"""Why a block cannot lie on some cells, so that a reason can say what is wrong with each rival."""

from collections.abc import Sequence
from enum import Enum, auto

from nonokit.bitsets import positions
from nonokit.logic.line.cell_sets import around, between, starts, stretches
from nonokit.logic.line.line_facts import LineFacts, Rule
from nonokit.logic.line.pieces import PieceLine
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import LineView

MOST_WAYS_SHOWN = 4


class Obstacle(Enum):
    """The obstacles are listed from the plainest."""

    TOO_SHORT = auto()
    """The block is shorter than the cells that it would have to cover."""
    TOO_LONG = auto()
    """The block is longer than the gap that holds those cells."""
    NO_ROOM_BEFORE = auto()
    """The blocks that come before it would not fit between the crosses."""
    NO_ROOM_AFTER = auto()
    TOUCHING = auto()
    """It would touch a cell of its own colour, and so grow too long."""
    UNCOVERED_BEFORE = auto()
    """The blocks that come before it could not cover the filled cells on their side."""
    UNCOVERED_AFTER = auto()


def rivals_of(view: LineView, color: int, owners: Sequence[int]) -> list[int]:
    """Returns the blocks that have to be ruled out before a run is known to be the owners'.

    Where a run has several owners, only its block's length matters, and not which block it is.
    """
    kinds = [*map(view.line.kind, owners)] if len(owners) > 1 else []
    others = [j for j in view.left_of_color(color) if j not in owners]
    return [j for j in others if view.line.kind(j) not in kinds]


def obstacles_to(view: LineView, j: int, start: int, end: int) -> tuple[Obstacle, ...]:
    """Finds why a block cannot cover all of these cells. It must be known that it cannot.

    There are several obstacles if its places there fail in different ways.
    """
    line, (length, color, _) = view.line, view.blocks[j]
    if line.is_blot(j):
        return (_obstacle_to_blot(view, j, start, end),)
    if length < end - start:
        return (Obstacle.TOO_SHORT,)
    places = starts(line.possible[color], length) & between(end - length, start + 1)
    if not places:
        return (Obstacle.TOO_LONG,)
    found = {_obstacle_at(view, j, place) for place in positions(places)}
    return tuple(obstacle for obstacle in Obstacle if obstacle in found)


def _obstacle_to_blot(view: LineView, j: int, start: int, end: int) -> Obstacle:
    line, (first, last) = view.line, view.past_crosses[j]
    assert isinstance(line, PieceLine)
    if start < first:
        return Obstacle.NO_ROOM_BEFORE
    if end - 1 > last:
        return Obstacle.NO_ROOM_AFTER
    low, _ = line.gap_around(start, view.blocks[j].color)
    can_start = line.can_start(j, between(low, start + 1))
    return Obstacle.UNCOVERED_AFTER if can_start else Obstacle.UNCOVERED_BEFORE


def _obstacle_at(view: LineView, j: int, place: int) -> Obstacle:
    line, (length, color, _) = view.line, view.blocks[j]
    first, last = view.past_crosses[j]
    if place < first:
        return Obstacle.NO_ROOM_BEFORE
    if place > last:
        return Obstacle.NO_ROOM_AFTER
    if line.known(color) & around(between(place, place + length)):
        return Obstacle.TOUCHING
    # With the filled cells after the block rubbed out, only those before it can be at fault.
    blank, *colors = line.possible
    rubbed = line.with_cells((blank | between(place, line.size), *colors))
    return Obstacle.UNCOVERED_AFTER if rubbed.fits({j: 1 << place}) else Obstacle.UNCOVERED_BEFORE


def is_by_supposing(facts: LineFacts, line: LineState, lost: CellsByColor) -> bool:
    """Tells whether a step is best explained by supposing that its one cell were filled."""
    if facts.rule is Rule.EVERY_ARRANGEMENT and not line.is_capped:
        takes_one_color = not lost[0] and sum(cells.bit_count() for cells in lost) == 1
        return takes_one_color and (facts.arrangements or 0) > MOST_WAYS_SHOWN
    return facts.rule in (Rule.SPLIT, Rule.TOO_LONG)


def supposed_run(line: LineState, lost: CellsByColor) -> tuple[int, int, int]:
    """Returns the start, end and colour of the run that a step's first cell would be part of."""
    color = next(color for color, cells in enumerate(lost) if cells)
    cell = lost[color] & -lost[color]
    start, end = next(run for run in stretches(line.known(color) | cell) if between(*run) & cell)
    return start, end, color
