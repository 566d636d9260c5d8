"""Says how poor a page of cards would be. A cost is counted in pages, and distances in points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from nonokit.printing.pages.cards import GAP
from nonokit.printing.pages.rows import Room, Row, are_alike, row_height

CHANGE_COST = 0.2
"""A page costs this much more if its rows are not those of the page before."""
# Rows of different lengths look untidy, and most of all if their cards are alike.
_UNEVEN_COST, _NEEDLESSLY_UNEVEN_COST = 0.15, 0.9
_BROKEN_COLUMNS_COST = 0.6
_TURNED_COST, _NEEDLESSLY_TURNED_COST = 0.4, 1
_CRAMPED_COST = 0.8  # Each card costs this much with the least cells of its style.
# It costs a page to leave this share of one empty. The cost rises steeply with the share.
_COSTLY_EMPTINESS, _STEEPNESS = 0.42, 4


class _Measures(NamedTuple):
    """A row at one height."""

    height: float
    side: float
    """This is the side of a square with the area that the cards take."""
    shortfall: float
    """This is 0 if the cells are roomy on average, and 1 if they are the least of their style."""
    cramping: float
    """This is the cost of the cells that are less than roomy."""


class MeasuredRow(NamedTuple):
    """A row that could be on a page, with its smallest cells and with its largest."""

    row: Row
    least: _Measures
    most: _Measures


def measured(row: Row, room: Room) -> MeasuredRow:
    heights = row_height(row, -math.inf), min(row_height(row, math.inf), room[1])
    return MeasuredRow(row, *(_measures(row, height) for height in heights))


def page_cost(rows: Sequence[MeasuredRow], room: Room) -> float:
    """Estimates the cost by stretching each row by the same share of what it could take."""
    spare, stretch = room[1] + GAP, 0.0
    for _, least, most in rows:
        spare -= least.height + GAP
        stretch += most.height - least.height
    share = min(1, spare / stretch) if stretch > 0 else 0
    area = cramping = 0.0
    for row, least, most in rows:
        area += (least.side + share * (most.side - least.side)) ** 2
        shortfall = least.shortfall + share * (most.shortfall - least.shortfall)
        cramping += max(most.cramping, len(row) * _cramping(shortfall))
    emptiness = 1 - area / ((room[0] + GAP) * (room[1] + GAP))
    return 1 + (emptiness / _COSTLY_EMPTINESS) ** _STEEPNESS + cramping + _unevenness(rows)


def turning_cost(gains: Sequence[bool]) -> float:
    """Returns the cost of turning a page, given which of its cards come out larger that way."""
    if not any(gains):
        return math.inf
    return _TURNED_COST + _NEEDLESSLY_TURNED_COST * gains.count(False)


def _measures(row: Row, height: float) -> _Measures:
    area = shortfalls = cramping = 0.0
    for place in row:
        cell, style = max(0, place.cell_to_fit(height)), place.block.style
        area += (place.block.picture_width(cell) + GAP) * (place.height(cell) + GAP)
        shortfall = (style.roomy_cell - cell) / (style.roomy_cell - style.least_cell)
        shortfalls += shortfall
        cramping += _cramping(shortfall)
    return _Measures(height, math.sqrt(max(0, area)), shortfalls / len(row), cramping)


def _cramping(shortfall: float) -> float:
    return _CRAMPED_COST * shortfall**2 if shortfall > 0 else 0


def _unevenness(rows: Sequence[MeasuredRow]) -> float:
    """Rows are even if each has as many cards, or if they keep to the columns of a table."""
    first = rows[0].row[0]
    if first.block.style.is_table:
        return _BROKEN_COLUMNS_COST * (len({row[0].width for row, _, _ in rows}) - 1)
    if len({len(row) for row, _, _ in rows}) == 1:
        return 0
    blocks = [place.block for row, _, _ in rows for place in row]
    return _NEEDLESSLY_UNEVEN_COST if are_alike(blocks) else _UNEVEN_COST
