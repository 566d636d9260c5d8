"""Decides which cards go on which page, and in cells of what size. Distances are in points."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from nonokit.drawing.shapes import Drawing, Shape
from nonokit.printing.cards import GAP, LEGIBLE_CELL, Card, Style

Room = tuple[float, float]
"""A room is a width and a height."""

# A page is turned sideways only if that makes its cells this many times as large.
_LEAST_GAIN_FROM_TURNING = 1.1
# A card that needs cells below this share of the usual size does not shrink the others.
_OUTLIER_SHARE = 0.88


class Page(NamedTuple):
    cards: Sequence[Card]
    cells: Sequence[float]
    """This is the size of the cells on each card."""
    room: Room
    arrangement: tuple[int, int] = (1, 1)
    is_turned: bool = False

    def drawn(self, style: Style) -> Drawing:
        (across, down), shapes = self.arrangement, list[Shape]()
        width, height = _slot(self.room, across, down)
        pairs = zip(self.cards, self.cells, strict=True)
        drawings = [card.drawn(cell, width, style) for card, cell in pairs]
        for r in range(down):
            row = drawings[r * across : (r + 1) * across]
            spare = height - max((drawing.height for drawing in row), default=0)
            y = r * (height + GAP)
            if style.has_one_cell_size:
                y += spare / 3
            for c, drawing in enumerate(row):
                shapes += drawing.placed(c * (width + GAP) + (width - drawing.width) / 2, y)
        return Drawing(*self.room, shapes)


def paginate(
    runs: Sequence[Sequence[Card]], room: Room, turned: Room, style: Style, per_page: int | None
) -> list[list[Page]]:
    """Lays out each run of cards in order, starting each run on a new page."""
    if per_page and per_page > 1:
        paged = [[*_pages_of_count(cards, room, style, per_page)] for cards in runs]
    else:
        paged = [[_page_alone(card, room, turned, style) for card in cards] for cards in runs]
    if not per_page:
        least = (
            min(_common_cell(paged, style), style.least_cell)
            if style.has_one_cell_size
            else style.least_cell
        )
        paged = [[*_pages_shared(pages, room, style._replace(least_cell=least))] for pages in paged]
    cell = _common_cell(paged, style) if style.has_one_cell_size else style.least_cell
    return [[_with_final_cells(page, cell, room, style) for page in pages] for pages in paged]


def _common_cell(paged: Sequence[Sequence[Page]], style: Style) -> float:
    """Returns the largest cell that suits all the cards, except any that need a far smaller one."""
    cells = [cell for pages in paged for page in pages for cell in page.cells]
    usual = median(cells)
    least = min(style.least_cell, _OUTLIER_SHARE * usual, usual)
    if style.for_press and least < LEGIBLE_CELL <= usual:
        least = LEGIBLE_CELL
    return min(cell for cell in cells if cell >= least)


def _with_final_cells(page: Page, cell: float, room: Room, style: Style) -> Page:
    """Turns a page back upright if cells of this size still fit.

    In a style with one cell size, it also shrinks any larger cells to this size.
    """
    if page.is_turned and (upright := page.cards[0].cell_to_fit(*room, style)) >= cell:
        page = Page(page.cards, [upright], room)
    return (
        page._replace(cells=[min(own, cell) for own in page.cells])
        if style.has_one_cell_size
        else page
    )


def _page_alone(card: Card, room: Room, turned: Room, style: Style) -> Page:
    upright, cell = (card.cell_to_fit(*sides, style) for sides in (room, turned))
    if cell > _LEAST_GAIN_FROM_TURNING * upright:
        return Page([card], [cell], turned, is_turned=True)
    return Page([card], [upright], room)


def _pages_shared(alone: Sequence[Page], room: Room, style: Style) -> Iterator[Page]:
    """Gives each page the arrangement that holds the most cards."""
    start = 0
    while start < len(alone):
        choices = [alone[start]]
        for across, down in style.arrangements:
            cards, cells = [], []
            for (card,), *_ in alone[start : start + across * down]:
                cell = card.cell_to_fit(*_slot(room, across, down), style)
                if cell < style.least_cell:
                    break
                cards.append(card)
                cells.append(cell)
            if cards:
                choices.append(Page(cards, cells, room, (across, down)))
        yield (page := max(choices, key=lambda page: (len(page.cards), min(page.cells))))
        start += len(page.cards)


def _pages_of_count(cards: Sequence[Card], room: Room, style: Style, count: int) -> Iterator[Page]:
    """Gives each page the arrangement of `count` that has the largest cells."""
    downs = {-(-count // across): across for across in range(count, 0, -1)}
    for start in range(0, len(cards), count):
        some, choices = cards[start : start + count], []
        for down, across in sorted(downs.items(), key=lambda way: way[0] * way[1]):
            cells = [card.cell_to_fit(*_slot(room, across, down), style) for card in some]
            choices.append(Page(some, cells, room, (across, down)))
        yield max(choices, key=lambda page: min(page.cells))


def _slot(room: Room, across: int, down: int) -> Room:
    return (room[0] + GAP) / across - GAP, (room[1] + GAP) / down - GAP
