"""Draws a figure's blocks: in the clue above its line, and in the tracks below it."""

from collections.abc import Iterator
from typing import NamedTuple

from nonokit.clues import Block, pieces
from nonokit.drawing.figures.figure import Bar, Figure, Kind, Track, stretches_of
from nonokit.drawing.figures.folding import clue_slots
from nonokit.drawing.figures.ruler import LEFT, Ruler
from nonokit.drawing.lettering import text_width, wrapped_lines
from nonokit.drawing.pen import ink_on, outline
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import WHITE, Box, Shape, Stroke, Text, by_look
from nonokit.drawing.silhouettes import half_cell, ink_blot
from nonokit.grid import FILLED

_MOST_CLUE_SLOTS = 14
_TITLE_SIZE, _CLUE_SIZE, _BAR_SIZE, _LABEL_SIZE = 12, 13, 11, 10.5
_BAR_HEIGHT, _REACH_HEIGHT, _LABEL_HEIGHT = 13, 4, 11
_LABEL_MEASURE = 0.85 * _LABEL_SIZE
"""`text_width` allows for any letters in any font, and the labels' plain words need less."""
_NARROWEST_WITH_ARROW = 34
_CAP_WIDTH = 11


def heading_shapes(figure: Figure, ruler: Ruler) -> Iterator[Shape]:
    title = str(figure.line).capitalize()
    yield Text(2, 15, _TITLE_SIZE, title, Role.INK)
    x = round(text_width(title, _TITLE_SIZE)) + 6.0
    slots = clue_slots(figure, _MOST_CLUE_SLOTS)
    if not slots:
        yield Text(x + 8, 15.5, _CLUE_SIZE, "0", Role.INK, "middle")
    widths = [
        _clue_width(figure.clue[slot.start] if len(slot) == 1 else Block(1)) for slot in slots
    ]
    scale = min(1, (ruler.width - x) / max(sum(widths), 1))
    size, shapes = min(_CLUE_SIZE, round(17 * scale)), list[Shape]()
    for slot, width in zip(slots, widths, strict=True):
        j, box = slot.start, Box(x, 3, width * scale - 4, 15, "")
        block, is_lit = figure.clue[j], j in figure.lit
        x += width * scale
        if len(slot) > 1:
            shapes.append(_number("…", box, size, Role.FAINT))
        elif block.capped:
            role = Role.DONE if j in figure.done else Role.LIT if is_lit else Role.THIN
            shapes += _capped(figure, block, box._replace(color=role), _CAP_WIDTH * scale, size)
        elif j in figure.done:
            shapes.append(_label(block, box, size, Role.DONE))
        elif figure.palette or is_lit:
            paint = figure.palette.get(block.color, Role.LIT)
            shapes += _block(box._replace(color=paint), is_lit)
            shapes.append(_label(block, box, size, ink_on(paint)))
        else:
            shapes.append(_label(block, box, size, Role.INK))
    yield from _in_order(figure, shapes)


def _clue_width(block: Block) -> float:
    if not block.capped:
        return len(str(abs(block.length))) * 7 + 13
    widths = (
        len(str(piece.length)) * 7 + 6 if piece.color == FILLED else _CAP_WIDTH
        for piece in pieces((block,))
    )
    return sum(widths) + 4


class TrackShapes(NamedTuple):
    shapes: list[Shape]
    last_bar: float
    """The lowest bar ends here."""
    bottom: float


def track_shapes(figure: Figure, ruler: Ruler, top: float) -> TrackShapes:
    """Labels go beside their bars until one has no room there, and from then on under them."""
    shapes: list[Shape] = []
    faults: list[Shape] = []
    last_bar, is_beside = top, True
    for track in figure.tracks:
        height = _REACH_HEIGHT if track.claim == "reach" else _BAR_HEIGHT
        ink = Role.BROKEN_INK if track.claim == "fails" else Role.INK
        if track.bars or track.faults:
            row = Box(0, top, 0, height, "")
            shapes += (
                shape for bar in track.bars for shape in _bar(figure, ruler, track, bar, row)
            )
            faults += _faults(ruler, track, row)
            last_bar = top + height
            top = last_bar + 2
        if is_beside and (x := _place_beside(track, ruler)):
            baseline = last_bar - height / 2 + 3.5
            shapes.append(Text(x, baseline, _LABEL_SIZE, track.label, ink, "middle"))
            top += 3 + (_BAR_HEIGHT - height) / 2
            continue
        is_beside = False
        for words in wrapped_lines(track.label, _LABEL_MEASURE, ruler.width - 4):
            x = _place_under(track, ruler, words)
            shapes.append(Text(x, top + 8, _LABEL_SIZE, words, ink, "middle"))
            top += _LABEL_HEIGHT
        top += 3 if track.label else 1
    return TrackShapes([*_in_order(figure, shapes), *by_look(faults)], last_bar, top)


def _place_beside(track: Track, ruler: Ruler) -> float | None:
    """Returns the middle of a label that is level with its bars, if there is room for it."""
    if not ((track.bars or track.faults) and track.label):
        return None
    spans = [ruler.span(bar.cells) for bar in track.bars]
    spans += map(ruler.span, stretches_of(track.faults))
    half = text_width(track.label, _LABEL_MEASURE) / 2 + 4
    beside = spans
    # A label that names a block must not stand next to another.
    if track.claim == "only" or any(bar.kind is Kind.RULED_OUT for bar in track.bars):
        beside = [ruler.span(bar.cells) for bar in track.bars if bar.kind is not Kind.OTHER]
    # The best place is in the room that the blocks have left, on the side that they came from.
    places = sorted(
        (place for x, width in beside for place in (x - half, x + width + half)),
        reverse=track.claim != "last",
    )
    for place in places:
        is_clear = all(place <= x - half or x + width + half <= place for x, width in spans)
        if is_clear and half <= place <= ruler.width - half:
            return round(place)
    return None


def _place_under(track: Track, ruler: Ruler, words: str) -> float:
    """Returns the middle of a label under the bars that it speaks of, as far as the edges allow."""
    middle = (LEFT + ruler.right) / 2
    if bars := [bar for bar in track.bars if bar.kind is not Kind.OTHER] or list(track.bars):
        x, width = ruler.span(range(bars[0].start, bars[-1].cells.stop))
        middle = x + width / 2
    half = text_width(words, _LABEL_MEASURE) / 2 + 2
    return round(min(max(middle, half), ruler.width - half))


def _bar(figure: Figure, ruler: Ruler, track: Track, bar: Bar, row: Box) -> Iterator[Shape]:
    if ruler.slots.shown.isdisjoint(bar.cells):
        return
    paint = figure.palette.get(bar.color, Role.THIN if bar.kind is Kind.OTHER else Role.LIT)
    if bar.kind is Kind.RULED_OUT:
        paint = Role.BROKEN_WASH
    box = _under(bar.cells, ruler, row)._replace(color=paint)
    block = figure.block_of(bar)
    if block.capped:
        yield from _capped(figure, block, box, ruler.pitch - 1, _BAR_SIZE)
        return
    if bar.kind is Kind.RULED_OUT:
        yield box
        yield from outline(*box[:4], 1.5, Role.BROKEN)
    else:
        yield from _block(box, bar.kind is Kind.LIT and track.claim != "reach")
    if track.claim != "reach":
        clear = _under(track.clear_part(bar), ruler, row)
        yield _label(block, clear, _BAR_SIZE, ink_on(paint))
    if track.claim in ("first", "last") and box.width >= _NARROWEST_WITH_ARROW:
        tip, back = (box.x + 4, 3) if track.claim == "first" else (box.x + box.width - 4, -3)
        middle = box.y + box.height / 2
        for y in middle - 3, middle + 3:
            yield Stroke(tip, middle, tip + back, y, 1.2, ink_on(paint))


def _faults(ruler: Ruler, track: Track, row: Box) -> Iterator[Shape]:
    for stretch in stretches_of(track.faults):
        box = _under(stretch, ruler, row)._replace(color=Role.BROKEN)
        yield box
        yield _number("!", box, _BAR_SIZE, WHITE)


def _under(cells: range, ruler: Ruler, row: Box) -> Box:
    x, width = ruler.span(cells)
    return row._replace(x=x + 1, width=width - 2)


def _number(words: str, box: Box, size: float, ink: str) -> Text:
    baseline = round(box.y + box.height / 2 + size * 0.36, 1)
    return Text(box.x + box.width / 2, baseline, size, words, ink, "middle")


def _label(block: Block, box: Box, size: float, ink: str) -> Shape:
    if block.blotted:
        return ink_blot(box.x + box.width / 2, box.y + box.height / 2, size / 2, ink)
    return _number(str(block.length), box, size, ink)


def _in_order(figure: Figure, shapes: list[Shape]) -> list[Shape]:
    """Sorting makes a shorter SVG, but could hide a blot under the box that it stands on."""
    return shapes if any(block.blotted for block in figure.clue) else by_look(shapes)


def _capped(
    figure: Figure, block: Block, box: Box, cap_width: float, size: float
) -> Iterator[Shape]:
    """Draws a block piece by piece. A column lies on its side, but its caps are not turned."""
    own, x = pieces((block,)), box.x
    is_lit = box.color is Role.LIT
    edge, weight = (Role.LIT_EDGE, 1.5) if is_lit else (Role.HEAVY, 0.7)
    caps = len(block.color) - 1
    if caps == len(own):
        cap_width = box.width / caps
    for piece in own:
        width = box.width - caps * cap_width if piece.color == FILLED else cap_width
        part = box._replace(x=x, width=width)
        x += width
        if piece.color == FILLED:
            yield from _block(part, is_lit)
            yield _number(str(piece.length), part, size, ink_on(box.color))
        else:
            yield (half := half_cell(part, piece.color))
            yield half._replace(color=edge, weight=weight)
    # Such caps may meet the rest of their block only at a corner, so a frame holds it together.
    if figure.line.axis != "row" and len(own) > 1:
        yield from outline(*box[:4], 0.4, edge)


def _block(box: Box, is_lit: bool) -> Iterator[Shape]:
    """Draws a block with an edge. If it is lit and has a colour of its own, that edge is a halo."""
    yield box
    if not is_lit:
        yield from outline(*box[:4], 0.7, Role.HEAVY)
    elif box.color is Role.LIT:
        yield from outline(*box[:4], 1.5, Role.LIT_EDGE)
    else:
        yield from outline(*box[:4], 2.5, Role.LIT_EDGE)
        yield from outline(*box.inset(1)[:4], 1, Role.PAPER)
