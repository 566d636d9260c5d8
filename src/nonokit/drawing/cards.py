"""A picture with its captions, and how many of them fit a page. Distances are in points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.drawing.layout import CELL
from nonokit.drawing.lettering import broken, text_width
from nonokit.drawing.shapes import GREY, Drawing, Shape, Text
from nonokit.puzzle import BLACK

GAP = 16
_LEADING = 1.3


class Style(NamedTuple):
    """The sizes of one kind of page. Cells go below `least_cell` only for a card that is alone."""

    least_cell: float
    most_cell: float
    heading_size: float
    credit_size: float
    arrangements: tuple[tuple[int, int], ...] = ()
    """How many cards across and down a page may have, the roomiest first."""


class Card(NamedTuple):
    number: int
    heading: str
    picture: Drawing
    credits: str

    def cell_to_fit(self, width: float, height: float, style: Style) -> float:
        above, below = self._captions(width, style)
        room = height - above.height - below.height
        scale = min(width / self.picture.width, room / self.picture.height)
        return min(CELL * scale, style.most_cell)

    def drawn(self, cell: float, width: float, style: Style) -> Drawing:
        """The card, with its captions broken to `width`."""
        above, below = self._captions(width, style)
        shapes: list[Shape] = []
        y = widest = 0.0
        for part in above, self.picture.scaled(cell / CELL), below:
            shapes += part.placed(0, y)
            y, widest = y + part.height, max(widest, part.width)
        return Drawing(widest, y, shapes)

    def _captions(self, width: float, style: Style) -> tuple[Drawing, Drawing]:
        return (
            paragraph(self.heading, style.heading_size, width),
            paragraph(self.credits, style.credit_size, width, GREY),
        )


class Page(NamedTuple):
    """The part within the margins."""

    drawing: Drawing
    cards: Sequence[Card]
    cell: float
    """The smallest on the page."""


def paragraph(text: str, size: float, width: float, color: str = BLACK) -> Drawing:
    indent = 3  # lines it up with a picture, which has a margin of its own
    lines = broken(text, size, width - indent)
    shapes: list[Shape] = [
        Text(indent, size * (1 + i * _LEADING), size, line, color) for i, line in enumerate(lines)
    ]
    widest = max((indent + text_width(line, size) for line in lines), default=0)
    return Drawing(widest, len(lines) * size * _LEADING, shapes)


def paginate(cards: Sequence[Card], width: float, height: float, style: Style) -> Iterator[Page]:
    """Keeps the order, and gives each page the arrangement that holds the most cards."""
    start = 0
    while start < len(cards):
        choices = []
        for across, down in style.arrangements:
            slot = (width + GAP) / across - GAP, (height + GAP) / down - GAP
            cells: list[float] = []
            for card in cards[start : start + across * down]:
                cell = card.cell_to_fit(*slot, style)
                if cell < style.least_cell and across * down > 1:
                    break
                cells.append(cell)
            if cells:
                choices.append((cells, across, slot))
        cells, across, slot = max(choices, key=lambda choice: (len(choice[0]), min(choice[0])))
        chosen = cards[start : start + len(cells)]
        shapes: list[Shape] = []
        for i, card in enumerate(chosen):
            drawing, (r, c) = card.drawn(cells[i], slot[0], style), divmod(i, across)
            x = c * (slot[0] + GAP) + (slot[0] - drawing.width) / 2
            shapes += drawing.placed(x, r * (slot[1] + GAP))
        yield Page(Drawing(width, height, shapes), chosen, min(cells))
        start += len(cells)
