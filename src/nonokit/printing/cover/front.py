"""The front: the title, a half-solved puzzle or the user's picture, what is inside, the author."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nonokit.drawing.pdf import true_width
from nonokit.drawing.pen import CELL, MARGIN
from nonokit.drawing.shapes import WHITE
from nonokit.palette import BLACK
from nonokit.printing.cover.design import (
    LEGIBLE_CELL,
    Design,
    cell_to_fit,
    mixed,
    sides_past_the_corner,
)
from nonokit.printing.cover.geometry import Area
from nonokit.printing.cover.pictures import jpeg_for
from nonokit.printing.cover.showpieces import Showpiece, best_half_solved
from nonokit.printing.cover.typesetting import Block, fitted, headline, no_room_for, sizes_from
from nonokit.printing.items import Warn
from nonokit.printing.kdp import COVER_MARGIN, LEAST_FONT_SIZE
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

_TILT, _PENCIL_TILT = -3.5, 20  # These are in degrees, clockwise.
_WIDE = 1.15  # A cover that is this much wider than high has its words beside the picture.
_BEST_SIDE = 20  # A puzzle of this many cells a side has both a good picture and large clues.
_WOOD, _LEAD, _METAL, _RUBBER = "#f0cf9e", "#2b2b2b", "#c4c8cc", "#f2a5a0"


def paint_front_with_puzzle(design: Design, pieces: Sequence[Showpiece]) -> Showpiece:
    """Returns the puzzle that it chose."""
    painter, unit = design.painter, design.wrap.unit
    room = _paint_words(design, design.book.features).inset(3.8 * unit)
    # The badge lies in the corner between the clues, and reaches beyond it if that is small.
    radius = _badge_radius(design, min(room.width, room.height))
    reach = 2 * radius - 2.5 * unit

    def cell_for(puzzle: Puzzle) -> float:
        wide, tall = sides_past_the_corner(puzzle)
        across, down = (room.width - reach) / wide, (room.height - reach) / tall
        return min(cell_to_fit(puzzle, room), across, down)

    legible = [piece for piece in pieces if cell_for(piece.puzzle) >= LEGIBLE_CELL]
    piece, grid = best_half_solved(legible or pieces, _BEST_SIDE)
    cell = cell_for(piece.puzzle)
    drawing, margin = design.drawn(piece.puzzle, grid, cell), MARGIN * cell / CELL
    width, height = (side * cell for side in sides_past_the_corner(piece.puzzle))
    bottom = max(drawing.height, height + reach) / 2
    right = max(drawing.width / 2, width + reach - room.width / 2)
    card = Area(right - drawing.width, bottom - drawing.height, drawing.width, drawing.height)
    cells = Area(right - margin - width, bottom - margin - height, width, height)
    with painter.turned(*room.middle, _TILT):
        design.paint_card(card.inset(-2.2 * unit))
        painter.shapes(drawing.placed(card.x, card.y))
        _paint_badge(design, cells.x - radius, cells.y - radius, radius - 0.4 * unit)
        _paint_pencil(design, cells)
    return piece


def paint_front_with_picture(design: Design, picture: "Image", warn: Warn) -> None:
    """The picture is shown whole, so no badge lies on it, and a label gives the count."""
    book, frame = design.book, 1.4 * design.wrap.unit
    room = _paint_words(design, [book.summary, *book.features])
    area = room.inset(frame).fitted(*picture.size)
    design.paint_card(area.inset(-frame))
    design.painter.picture(jpeg_for(picture, area, warn), area)


def _paint_words(design: Design, labels: Sequence[str]) -> Area:
    """Paints the words, and returns the room that they leave for a picture."""
    wrap, gap = design.wrap, 2 * design.wrap.unit
    _paint_author(design)
    room = wrap.front.inset(wrap.margin)
    room = room.between(room.y, design.above_band)
    if wrap.front.width > _WIDE * wrap.front.height:
        column = room._replace(width=0.44 * room.width)
        column = column.between(column.y, _paint_labels(design, labels, column) - gap)
        titles = _titles(design, column)
        _paint_titles(design, titles, column.middle[0], column.middle[1] - _height(titles) / 2)
        return room._replace(x=column.right + gap, width=room.width - column.width - gap)
    titles = _titles(design, room._replace(height=0.33 * room.height))
    _paint_titles(design, titles, room.middle[0], room.y)
    return room.between(room.y + _height(titles) + gap, _paint_labels(design, labels, room) - gap)


def _titles(design: Design, room: Area) -> tuple[Block, Block]:
    """Sets the title and the subtitle. A book that has none gets one that says what it is."""
    unit, bold = design.wrap.unit, design.fonts.bold()
    title, subtitle = design.book.title_and_subtitle
    subtitle = subtitle or design.book.words.say("cover.subtitle")
    # A subtitle takes room in step with its length.
    share = min(max(0.3, len(subtitle) / (len(subtitle) + 2 * len(title))), 0.7)
    under = headline(subtitle, room.width, share * room.height, 4.8 * unit, bold, 1.35)
    height = room.height - under.height - unit
    return headline(title, 0.98 * room.width, height, 24 * unit, bold, 1.08), under


def _height(titles: tuple[Block, Block]) -> float:
    """The title's lines are set so tight that its tails need some more room under it."""
    title, subtitle = titles
    return title.height + 0.12 * title.size + subtitle.height


def _paint_titles(design: Design, titles: tuple[Block, Block], x: float, top: float) -> None:
    title, subtitle = titles
    design.painter.text(title, x, top, WHITE, is_heavy=True)
    y = top + _height(titles) - subtitle.height
    design.painter.text(subtitle, x, y, design.scheme.accent)


def _paint_author(design: Design) -> None:
    wrap, band = design.wrap, design.band
    room = wrap.front.inset(wrap.margin).between(band.y, band.bottom - COVER_MARGIN)
    block = fitted(design.book.author, *room[2:], 5.4 * wrap.unit, design.fonts.bold())
    design.painter.centred_text(block, room, design.scheme.ground)


def _paint_labels(design: Design, labels: Sequence[str], room: Area) -> float:
    """Paints rows of rounded labels at the foot of the room, and returns where they begin."""
    if not labels:
        return room.bottom
    rows = _label_rows(design, labels, room.width)
    size = rows[0][0].size
    height, gap = 1.8 * size, 0.5 * size
    y = top = room.bottom - len(rows) * (height + gap)
    for row in rows:
        x = room.middle[0] - _row_width(row) / 2
        for block in row:
            label = Area(x, y, _row_width([block]), height)
            design.painter.box(label, WHITE, height / 2)
            design.painter.centred_text(block, label, design.scheme.ground)
            x = label.right + gap
        y += height + gap
    return top


def _label_rows(design: Design, labels: Sequence[str], width: float) -> list[list[Block]]:
    """The labels shrink a little to share one row, and otherwise take as many as they need."""
    usual = 4.2 * design.wrap.unit
    for size in sizes_from(usual):
        rows: list[list[Block]] = [[]]
        for block in (Block([label], size, 1, design.fonts.bold()) for label in labels):
            if rows[-1] and _row_width([*rows[-1], block]) > width:
                rows.append([])
            rows[-1].append(block)
        is_small = size <= max(0.8 * usual, LEAST_FONT_SIZE)
        if max(map(_row_width, rows)) <= width and (len(rows) == 1 or is_small):
            return rows
    raise no_room_for(max(labels, key=len))


def _row_width(row: Sequence[Block]) -> float:
    return sum(block.width + 2.1 * block.size for block in row) - 0.5 * row[0].size


def _badge_word(design: Design) -> str:
    return design.book.words.say("cover.puzzles" if design.book.items[1:] else "cover.one_puzzle")


def _badge_radius(design: Design, side: float) -> float:
    """The badge grows for a language whose word would otherwise be too small to print."""
    word = LEAST_FONT_SIZE * true_width(_badge_word(design), design.fonts.bold())
    return max(min(11.5 * design.wrap.unit, 0.18 * side), min(0.72 * word, 0.3 * side))


def _paint_badge(design: Design, x: float, y: float, radius: float) -> None:
    painter, bold, count = design.painter, design.fonts.bold(), len(design.book.items)
    painter.disc(x, y, radius, WHITE)
    painter.disc(x, y, 0.93 * radius, design.scheme.badge)
    number = fitted(str(count), 1.4 * radius, radius, 0.85 * radius, bold, 1)
    word = fitted(_badge_word(design), 1.5 * radius, radius, 0.31 * radius, bold, 1)
    top = y - (number.height + word.height) / 2 - 0.05 * radius
    painter.text(number, x, top, WHITE, is_heavy=True)
    painter.text(word, x, top + number.height, WHITE)


def _paint_pencil(design: Design, cells: Area) -> None:
    """Lays a pencil on the grid's lower right, which is the part that is solved last."""
    painter, color = design.painter, design.scheme.badge
    length = 0.62 * min(cells.width, cells.height)
    half = length / 20

    def part(start: float, end: float, top: float = -1, bottom: float = 1) -> Area:
        return Area(start * length, top * half, (end - start) * length, (bottom - top) * half)

    with painter.turned(cells.right - 0.74 * length, cells.bottom - 0.36 * length, _PENCIL_TILT):
        for end, paint in (0.2, _WOOD), (0.07, _LEAD):
            side = half * end / 0.2
            painter.polygon([(0, 0), (end * length, -side), (end * length, side)], paint)
        painter.box(part(0.86, 1), _RUBBER, half / 2)
        painter.box(part(0.2, 0.86), color, 0)
        painter.box(part(0.2, 0.86, bottom=-0.35), mixed(color, WHITE, 0.25), 0)
        painter.box(part(0.2, 0.86, top=0.35), mixed(color, BLACK, 0.2), 0)
        painter.box(part(0.84, 0.92), _METAL, 0)
