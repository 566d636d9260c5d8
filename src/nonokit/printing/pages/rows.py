"""Sets cards in rows, and shares a page's height among the rows. Distances are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.drawing.shapes import Drawing, Shape
from nonokit.printing.pages.cards import GAP, Block, Card, stacked

Room = tuple[float, float]
"""A room is a width and a height."""

# Puzzles of one size have the same cells on a page, unless one could have this many times more.
_UNLIKE_CELLS = 1.12
_UNLIKE_WIDTHS = 1.3
_MOST_DROP = 4  # A picture moves down by up to this many cells, to line up with its neighbours.
_WIDEST_IN_A_TABLE = 270
_TALLEST_IN_A_TABLE = 1.25  # This is a share of the column's width.
_WIDEST_GAP = 3 * GAP
_HALVINGS = 20


class Place(NamedTuple):
    """A card's place in a row."""

    block: Block
    width: float
    caption_height: float
    least_cell: float
    most_cell: float

    def height(self, cell: float) -> float:
        """Returns the card's height with the nearest size of cell that it may have."""
        cell = max(self.least_cell, min(cell, self.most_cell))
        return self.block.picture_height(cell) + self.caption_height

    def cell_to_fit(self, height: float) -> float:
        return min(self.most_cell, self.block.cell_down(height - self.caption_height))


Row = Sequence[Place]


def row_of(blocks: Sequence[Block], widths: Sequence[float], least_cells: Sequence[float]) -> Row:
    row = [
        Place(block, width, block.caption_height(width), least, block.cell_across(width))
        for block, width, least in zip(blocks, widths, least_cells, strict=True)
    ]
    if not blocks[0].style.is_table:
        return row
    # In a table the pictures stand on one line, and none towers over the rest.
    caption_height = max(place.caption_height for place in row)
    for i, (block, width, _, least, most) in enumerate(row):
        side = min(width, _WIDEST_IN_A_TABLE)
        modest = min(block.cell_across(side), block.cell_down(_TALLEST_IN_A_TABLE * side))
        row[i] = Place(block, width, caption_height, least, min(most, max(least, modest)))
    return row


class Page(NamedTuple):
    rows: Sequence[Row]
    cells: Sequence[float]
    """This is the size of the cells on each card."""
    room: Room
    is_turned: bool = False

    @property
    def blocks(self) -> list[Block]:
        return [place.block for row in self.rows for place in row]

    @property
    def cards(self) -> list[Card]:
        return [block.card for block in self.blocks]

    def drawn(self) -> Drawing:
        cells = iter(self.cells)
        rows = [_row_drawn(row, [next(cells) for _ in row]) for row in self.rows]
        spare = self.room[1] + GAP - sum(row.height + GAP for row in rows)
        if self.blocks[0].style.is_table:
            y, gap = 0.0, min(_WIDEST_GAP, GAP + spare / len(rows))
        else:
            # The rows are spread over the page, a little above its middle.
            y, gap = spare / (len(rows) + 1.5), GAP + spare / (len(rows) + 1.5)
        shapes: list[Shape] = []
        for row in rows:
            shapes += row.placed(0, y)
            y += row.height + gap
        return Drawing(*self.room, shapes)


def filled_page(rows: Sequence[Row], room: Room, is_turned: bool = False) -> Page:
    """Lets all the cells grow together until the page is full, and each card then fill its row."""
    room_for_rows = room[1] - GAP * (len(rows) - 1)
    low, high = 0.0, max(place.most_cell for row in rows for place in row) + 1
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if sum(row_height(row, middle) for row in rows) <= room_for_rows:
            low = middle
        else:
            high = middle
    heights = [row_height(row, low) for row in rows]
    spare = (room_for_rows - sum(heights)) / len(rows)
    cells = [
        place.cell_to_fit(height + spare)
        for row, height in zip(rows, heights, strict=True)
        for place in row
    ]
    places = [place for row in rows for place in row]
    return Page(rows, [*_matched(places, cells)], room, is_turned)


def are_alike(blocks: Sequence[Block]) -> bool:
    """Says whether cards would be about equally wide with cells of one size."""
    sides = [block.wide for block in blocks]
    return max(sides) < _UNLIKE_WIDTHS * min(sides)


def row_height(row: Row, cell: float) -> float:
    return max(place.height(cell) for place in row)


def _matched(places: Sequence[Place], cells: Sequence[float]) -> Iterator[float]:
    """Gives grids of one size the same cells where they nearly have them, since that looks tidy."""
    sizes = [(place.block.card.puzzle.width, place.block.card.puzzle.height) for place in places]
    for place, size, cell in zip(places, sizes, cells, strict=True):
        least = max(cell / _UNLIKE_CELLS, place.least_cell, min(cell, place.block.legible_cell))
        alike = (other for its, other in zip(sizes, cells, strict=True) if its == size)
        yield min((other for other in alike if other >= least), default=cell)


def _row_drawn(row: Row, cells: Sequence[float]) -> Drawing:
    """Lines up the headings, and the feet of the pictures that are about equally tall."""
    parts = [
        (*place.block.captions(place.width), place.block.picture(cell, place.width))
        for place, cell in zip(row, cells, strict=True)
    ]
    height = max(place.height(cell) for place, cell in zip(row, cells, strict=True))
    foot = max(above.height + picture.height for above, _, picture in parts)
    shapes: list[Shape] = []
    x = 0.0
    for place, cell, (above, below, picture) in zip(row, cells, parts, strict=True):
        drop = min(foot, height - below.height) - above.height - picture.height
        if drop > _MOST_DROP * cell and not place.block.style.is_table:
            drop = 0
        shapes += stacked([above, Drawing(0, drop, []), picture, below]).placed(x, 0)
        x += place.width + GAP
    return Drawing(x - GAP, height, shapes)
