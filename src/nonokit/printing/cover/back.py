"""The back: what the book offers, a small sample, and room for the barcode."""

import math
from collections.abc import Iterator, Sequence

from nonokit.drawing.layout import starting_grid
from nonokit.drawing.shapes import WHITE, Box
from nonokit.printing.captions import cell_count, size_caption
from nonokit.printing.cover.design import LEGIBLE_CELL, Book, Design, cell_to_fit
from nonokit.printing.cover.geometry import Area
from nonokit.printing.cover.showpieces import EXAMPLE_PIECE, Showpiece, appeal
from nonokit.printing.cover.typesetting import Block, fitted, no_room_for, sizes_from
from nonokit.printing.kdp import COVER_MARGIN
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_BEST_SIDE = 10
_TEXT_SHARE = 0.62  # The words may take this share of the height, and the sample has the rest.
_INDENT = 1.3  # A point's text starts this many times its font size from the edge.


def paint_back(design: Design, pieces: Sequence[Showpiece], on_front: Showpiece | None) -> None:
    wrap, unit = design.wrap, design.wrap.unit
    room = wrap.back.inset(1.2 * wrap.margin)
    room = room.between(room.y, min(design.above_band, wrap.barcode.y) - 4 * unit)
    bottom = _paint_text(design, room._replace(height=_TEXT_SHARE * room.height))
    # A book that prints no answers gives none away here either.
    others = [piece for piece in pieces if piece is not on_front and design.book.has_answers]
    _paint_sample(design, room.between(bottom + 5 * unit, room.bottom), others)
    # The barcode may rise above the band, so the band's colour goes all round it.
    frame = Box(*wrap.barcode.inset(-1.5 * unit), design.scheme.accent)
    design.painter.shapes([frame, Box(*wrap.barcode, WHITE)])
    if on_front and on_front.label:
        _paint_note(design, design.book.words.say("cover.on_the_front", number=on_front.label))


def _paint_text(design: Design, room: Area) -> float:
    """Paints the heading, the blurb and the points, and returns where they end."""
    painter, words, unit = design.painter, design.book.words, design.wrap.unit
    heading = fitted(
        words.say("cover.heading"),
        room.width,
        room.height / 3,
        7.5 * unit,
        design.fonts.bold(),
        1.15,
    )
    painter.text(heading, room.x, room.y, design.scheme.accent, "start")
    y = room.y + heading.height + 2.5 * unit
    blurb, *points = _paragraphs(design, room.between(y, room.bottom))
    painter.text(blurb, room.x, y, WHITE, "start")
    y += blurb.height + blurb.size / 2
    for point in points:
        size = point.size
        y += size / 2
        square = Box(room.x, y + 0.3 * size, 0.7 * size, 0.7 * size, design.scheme.accent)
        painter.shapes([square])
        painter.text(point, room.x + _INDENT * size, y, WHITE, "start")
        y += point.height
    return y


def _paragraphs(design: Design, room: Area) -> list[Block]:
    """Sets the blurb and the points in one size, the largest at which they all fit."""
    book = design.book
    has_triddler = any(item.puzzle.variant is Variant.TRIDDLER for item in book.items)
    text = book.words.say("variants.blurb" if has_triddler else "cover.blurb")
    points = [*filter(str.strip, _points(book))]
    for size in sizes_from(3.9 * design.wrap.unit):
        blocks = [fitted(text, room.width, math.inf, size, design.fonts, 1.4)]
        width = room.width - _INDENT * size
        blocks += [
            fitted(point, width, math.inf, size, design.fonts.bold(), 1.3) for point in points
        ]
        if sum(block.height + size / 2 for block in blocks) <= room.height:
            return blocks
    raise no_room_for(text)


def _points(book: Book) -> Iterator[str]:
    """Yields only what is true of this book."""
    words, puzzles = book.words, [item.puzzle for item in book.items]
    yield words.joined(book.summary, book.grade_range)
    smallest, largest = (size_caption(pick(puzzles, key=cell_count), words) for pick in (min, max))
    if smallest != largest:
        yield words.say("cover.sizes", smallest=smallest, largest=largest)
    if book.is_large_print:
        yield words.say("cover.large_clues")
    yield words.say("cover.lesson")
    if book.has_hints:
        yield words.say("cover.hints")
    if book.has_answers and all(item.answer for item in book.items):
        yield words.say("cover.answers")


def _paint_sample(design: Design, room: Area, pieces: Sequence[Showpiece]) -> None:
    """Paints a puzzle, an arrow and its answer on one card, if the words have left room."""
    painter, unit = design.painter, design.wrap.unit
    padding, arrow = 3 * unit, 10 * unit
    inside = room.inset(padding)
    left = inside._replace(width=0.58 * (inside.width - arrow))
    right = inside._replace(width=inside.width - arrow - left.width)

    def cell_for(puzzle: Puzzle) -> float:
        return min(cell_to_fit(puzzle, left), cell_to_fit(puzzle, right, has_clues=False))

    legible = [piece for piece in pieces if cell_for(piece.puzzle) >= LEGIBLE_CELL]
    puzzle, answer, _ = max(legible, key=lambda one: appeal(one, _BEST_SIDE), default=EXAMPLE_PIECE)
    if (cell := cell_for(puzzle)) < LEGIBLE_CELL:
        return
    before = design.drawn(puzzle, starting_grid(puzzle), cell)
    after = design.drawn(puzzle, answer, cell, has_clues=False)
    pair = Area.around(*room.middle, before.width + arrow + after.width, before.height)
    design.paint_card(room.between(pair.y - padding, pair.bottom + padding))
    painter.shapes(before.placed(pair.x, pair.y))
    painter.shapes(after.placed(pair.right - after.width, pair.bottom - after.height))
    x, y, step = pair.x + before.width + arrow / 2, pair.bottom - after.height / 2, arrow / 10
    outline = (-3, -1), (0, -1), (0, -2.6), (3.2, 0), (0, 2.6), (0, 1), (-3, 1)
    corners = [(x + across * step, y + down * step) for across, down in outline]
    painter.polygon(corners, design.scheme.badge)


def _paint_note(design: Design, text: str) -> None:
    wrap, band = design.wrap, design.band
    left = wrap.back.x + 1.2 * wrap.margin
    width, height = wrap.barcode.x - 2 * wrap.unit - left, band.height - COVER_MARGIN
    block = fitted(text, width, height, 2.8 * wrap.unit, design.fonts.bold())
    top = band.y + (height - block.height) / 2
    design.painter.text(block, left, top, design.scheme.ground, "start")
