"""Decides which cards go on which page, and in which rows. Distances are in points.

A page is a stack of rows, and each row is as tall as its cards need. Each page that could be made
has a cost, for its paper, its empty space and its small cells. As in the breaking of a paragraph
into lines, the breaks are those that make the whole run cheapest, so that no page is left with
scraps.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.printing.pages.cards import GAP, Block, Card
from nonokit.printing.pages.page_costs import (
    CHANGE_COST,
    MeasuredRow,
    measured,
    page_cost,
    turning_cost,
)
from nonokit.printing.pages.rows import Page, Room, Row, are_alike, filled_page, row_of
from nonokit.printing.pages.styles import ROUNDING, Style

# A page is turned sideways only if that makes its cells this many times as large.
_LEAST_GAIN_FROM_TURNING = 1.1
# A card is at least this many times as wide as its heading's type is large.
_LEAST_WIDTH = 9.5


def paginate(
    runs: Sequence[Sequence[Card]], room: Room, turned: Room, style: Style, per_page: int | None
) -> list[list[Page]]:
    """Lays out each run of cards in order, starting each run on a new page."""
    paged = []
    for cards in runs:
        blocks = [_block(card, style, room) for card in cards]
        if per_page and per_page > 1:
            starts = range(0, len(blocks), per_page)
            paged.append([_page_of_all(blocks[i : i + per_page], room) for i in starts])
        else:
            paged.append(_cheapest_pages(blocks, room, turned, per_page or style.most_cards))
    return paged


def _block(card: Card, style: Style, room: Room) -> Block:
    """Crowds the clues in large print, and wherever they would otherwise be illegible."""
    block = Block(card, style, is_crowded=style.is_large_print)
    if block.cell_to_fit(*room) < block.legible_cell:
        return Block(card, style, is_crowded=True)
    return block


def _page_of_all(blocks: Sequence[Block], room: Room) -> Page:
    """Finds the rows that give the smallest cells on the page their largest size."""
    pages, count = [], len(blocks)
    for across in sorted({math.ceil(count / down) for down in range(1, count + 1)}):
        groups = [blocks[start : start + across] for start in range(0, count, across)]
        rows = [row_of(group, _widths(group, room[0]), [0] * len(group)) for group in groups]
        pages.append(filled_page(rows, room))
    return max(pages, key=lambda page: sorted(page.cells))


def _widths(blocks: Sequence[Block], width: float) -> list[float]:
    """Shares a row's width: equally if the cards are much alike, and otherwise by their shapes."""
    width -= GAP * (len(blocks) - 1)
    sides, least = [block.wide for block in blocks], _LEAST_WIDTH * blocks[0].style.heading_size
    if are_alike(blocks) or width < least * len(blocks):
        return [width / len(blocks)] * len(blocks)
    # The narrowest are served first, since their captions may need more than their share.
    widths, total = [0.0] * len(blocks), sum(sides)
    for i in sorted(range(len(blocks)), key=sides.__getitem__):
        widths[i] = max(least, width * sides[i] / total)
        width, total = width - widths[i], total - sides[i]
    return widths


class _Rows:
    """Offers the rows and the pages that a run of cards can make in one room."""

    def __init__(self, blocks: Sequence[Block], least_cells: Sequence[float], room: Room) -> None:
        self.room, self._blocks, self._least_cells = room, blocks, least_cells
        self._style = style = blocks[0].style
        fitting = int((room[0] + GAP) / (_LEAST_WIDTH * style.heading_size + GAP))
        self._most_across = max(1, min(style.most_across, fitting))
        self._options: dict[tuple[int, int], MeasuredRow | None] = {}

    def pages_from(self, start: int, limit: int) -> Iterator[tuple[int, list[MeasuredRow]]]:
        """Yields each page that begins at `start` and ends by `limit`, with where it ends."""
        for across in range(1, self._most_across + 1):
            # If no row of so many fits at the top, fewer across have made these pages already.
            if self._option(start, across):
                yield from self._growing_pages(start, limit, across, across)
            if across > 1 and not self._style.is_table:
                yield from self._growing_pages(start, limit, 1, across)

    def _growing_pages(
        self, end: int, limit: int, first: int, across: int
    ) -> Iterator[tuple[int, list[MeasuredRow]]]:
        """Adds rows of as many cards as fit, up to `first` and then up to `across` in each."""
        options: list[MeasuredRow] = []
        height = -GAP - ROUNDING  # A card that was sized to the whole page must fit it.
        while end < limit:
            fitting = (
                option
                for count in range(across if options else first, 0, -1)
                if (option := self._option(end, count))
                and end + len(option.row) <= limit
                and height + GAP + option.least.height <= self.room[1]
            )
            if (option := next(fitting, None)) is None:
                return
            options = [*options, option]
            end, height = end + len(option.row), height + GAP + option.least.height
            yield end, options

    def _option(self, start: int, count: int) -> MeasuredRow | None:
        if (start, count) not in self._options:
            self._options[start, count] = self._new_option(start, count)
        return self._options[start, count]

    def _new_option(self, start: int, count: int) -> MeasuredRow | None:
        blocks = self._blocks[start : start + count]
        # In a table, the last row of all keeps to the columns even if it does not fill them.
        widths = [(self.room[0] + GAP) / count - GAP] * len(blocks)
        if not self._style.is_table:
            widths = _widths(blocks, self.room[0])
        row = row_of(blocks, widths, self._least_cells[start : start + count])
        if any(place.most_cell < place.least_cell for place in row):
            return None
        return measured(row, self.room)


class _Break(NamedTuple):
    """The cheapest way to set the cards before some place, by the last page that it has."""

    cost: float
    start: int
    rows: Sequence[Row]
    is_turned: bool


def _cheapest_pages(
    blocks: Sequence[Block], upright: Room, turned: Room, most_cards: int
) -> list[Page]:
    least_cells = [_least_cell(block, upright, turned) for block in blocks]
    gains = [_gains_from_turning(block, upright, turned) for block in blocks]
    rows = {False: _Rows(blocks, least_cells, upright), True: _Rows(blocks, least_cells, turned)}
    breaks = {0: _Break(0, 0, [], False)}
    for start in range(len(blocks)):
        limit = min(start + most_cards, len(blocks))
        pattern = [*map(len, breaks[start].rows)]
        for is_turned in (False, True) if any(gains[start:limit]) else (False,):
            for end, options in rows[is_turned].pages_from(start, limit):
                its_rows = [option.row for option in options]
                cost = breaks[start].cost + page_cost(options, rows[is_turned].room)
                if is_turned:
                    cost += turning_cost(gains[start:end])
                if start and [*map(len, its_rows)] != pattern:
                    cost += CHANGE_COST
                if end not in breaks or cost < breaks[end].cost:
                    breaks[end] = _Break(cost, start, its_rows, is_turned)
    pages, end = [], len(blocks)
    while end:
        _, end, chosen, is_turned = breaks[end]
        pages.append(filled_page(chosen, turned if is_turned else upright, is_turned))
    return pages[::-1]


def _gains_from_turning(block: Block, upright: Room, turned: Room) -> bool:
    cell, turned_cell = block.cell_to_fit(*upright), block.cell_to_fit(*turned)
    if cell < block.legible_cell:
        return turned_cell > cell
    return not block.style.is_table and turned_cell > _LEAST_GAIN_FROM_TURNING * cell


def _least_cell(block: Block, upright: Room, turned: Room) -> float:
    """Returns the smallest cell that a card may have. A page to itself always allows it.

    A card that has small cells even on an upright page of its own may share one if it loses nothing
    by that, as a long strip does. If its clues would be illegible there, the page is turned.
    """
    cell, turned_cell = block.cell_to_fit(*upright), block.cell_to_fit(*turned)
    return max(min(cell, block.style.least_cell), min(max(cell, turned_cell), block.legible_cell))
