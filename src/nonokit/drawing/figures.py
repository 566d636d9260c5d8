"""Draws the figure of a step in one line: the clue, the numbered line, and the tracks under it."""

from collections.abc import Iterator

from nonokit.clues import clue_text
from nonokit.drawing.diagrams import new_mark, paint_of
from nonokit.drawing.layout import cross, ink_on, is_pale, outline, strip
from nonokit.drawing.lettering import text_width, wrapped_lines
from nonokit.drawing.line_figure import (
    Bar,
    Figure,
    Kind,
    Track,
    clue_slots,
    key_cells,
    line_slots,
    stretches_of,
)
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import WHITE, Box, Drawing, Shape, Stroke, Text
from nonokit.drawing.svg import to_svg
from nonokit.grid import BLANK

WIDTH = 340
"""A figure fits a phone's screen at its own size, unless very many of its cells matter."""

_LEFT, _RIGHT = 40, 6
_MOST_SLOTS, _MOST_CLUE_SLOTS = 25, 14
_NARROWEST, _WIDEST = 7, 24
_LINE_TOP, _LINE_HEIGHT = 32, 21
_BAR_HEIGHT, _REACH_HEIGHT, _LABEL_HEIGHT = 13, 5, 12
_TITLE_SIZE, _CLUE_SIZE, _BAR_SIZE, _LABEL_SIZE, _NUMBER_SIZE = 12, 13, 11, 10.5, 9


def figure_svg(figure: Figure) -> str:
    return to_svg(figure_drawing(figure), figure_label(figure))


def figure_label(figure: Figure) -> str:
    """Says briefly what is drawn. The step's own words, which go with it, give the reason."""
    shown = "; ".join(track.label for track in figure.tracks if track.label)
    return f"Drawing of {figure.line}, with the clue {clue_text(figure.clue)}: {shown}."


def figure_drawing(figure: Figure) -> Drawing:
    return _Layout(figure).drawing()


class _Layout:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.slots = figure, line_slots(figure, _MOST_SLOTS)
        # Whole and half units keep the SVG short.
        fitting = (WIDTH - _LEFT - _RIGHT) * 2 // len(self.slots) / 2
        self.pitch = min(max(fitting, _NARROWEST), _WIDEST)
        self.right = _LEFT + self.pitch * len(self.slots)
        self.slot_of = [i for i, slot in enumerate(self.slots) for _ in slot]
        self.shown = {slot.start for slot in self.slots if len(slot) == 1}
        self.width = max(WIDTH, self.right + _RIGHT)

    def drawing(self) -> Drawing:
        top = _LINE_TOP + _LINE_HEIGHT + 7.0
        bottom, tracks = top, list[Shape]()
        for track in self.figure.tracks:
            height = _REACH_HEIGHT if track.claim == "reach" else _BAR_HEIGHT
            if track.bars:
                tracks += self._track(track, top, height)
                bottom = top + height
                top = bottom + 2
            for words in wrapped_lines(track.label, _LABEL_SIZE * 0.85, self.width - _LEFT):
                tracks.append(self._label(track, words, top + _LABEL_SIZE * 0.8))
                top += _LABEL_HEIGHT
        shapes = [*self._guides(bottom), *self._heading(), *self._numbers(), *self._line(), *tracks]
        return Drawing(self.width, top + 1, shapes, Role.BACKGROUND)

    def _span(self, cells: range) -> tuple[float, float]:
        """Returns the left edge and the width of some cells."""
        first, last = self.slot_of[cells[0]], self.slot_of[cells[-1]]
        return _LEFT + first * self.pitch, (last + 1 - first) * self.pitch

    def _middle(self, cell: int) -> float:
        return _LEFT + (self.slot_of[cell] + 0.5) * self.pitch

    def _is_seen(self, cells: range) -> bool:
        return not self.shown.isdisjoint(cells)

    def _guides(self, bottom: float) -> Iterator[Shape]:
        """Leads the eye from the decided cells down through the tracks."""
        top = _LINE_TOP + _LINE_HEIGHT
        if any(track.bars for track in self.figure.tracks):
            for stretch in stretches_of(self.figure.decided):
                x, width = self._span(stretch)
                yield Box(x, top, width, bottom - top + 1, Role.DECIDED_BAND)

    def _heading(self) -> Iterator[Shape]:
        figure = self.figure
        title = str(figure.line).capitalize()
        yield Text(2, 14, _TITLE_SIZE, title, Role.INK)
        x = round(text_width(title, _TITLE_SIZE)) + 6.0
        slots = clue_slots(figure, _MOST_CLUE_SLOTS)
        numbers = [str(figure.clue[slot.start].length) if len(slot) == 1 else "…" for slot in slots]
        widths = [len(number) * 7.5 + 11 for number in numbers]
        scale = min(1, (self.width - x) / max(sum(widths), 1))
        if not slots:
            yield Text(x + 8, 14.5, _CLUE_SIZE, "0", Role.INK, "middle")
        for slot, number, width in zip(slots, numbers, widths, strict=True):
            box = Box(x, 2, width * scale - 3, 16, "")
            yield from self._clue_number(slot, number, box, min(_CLUE_SIZE, 16 * scale))
            x += width * scale

    def _clue_number(self, slot: range, number: str, box: Box, size: float) -> Iterator[Shape]:
        figure, j = self.figure, slot.start
        x, y, width, height, _ = box
        ink: str = Role.INK
        if len(slot) > 1 or j in figure.done:
            ink = Role.FAINT
        elif figure.palette:
            paint = figure.palette[figure.clue[j].color]
            yield from _block(box._replace(color=paint), is_lit=j in figure.lit)
            ink = ink_on(paint)
        elif j in figure.lit:
            yield from _block(box._replace(color=Role.LIT), is_lit=True)
            ink = Role.PAINT
        yield Text(x + width / 2, y + height / 2 + size * 0.36, size, number, ink, "middle")
        if len(slot) == 1 and j in figure.done:
            yield Stroke(x + 2, y + height - 3, x + width - 2, y + 3, 1, Role.FAINT)

    def _numbers(self) -> Iterator[Shape]:
        """Numbers every cell that there is room for, and the cells that matter before the rest."""
        figure, baseline = self.figure, _LINE_TOP - 3
        yield Text(2, baseline, _NUMBER_SIZE + 1, figure.counted, Role.FAINT)
        if figure.line.axis == "column":
            yield Text(2, _LINE_TOP + 14, _NUMBER_SIZE + 1, "top", Role.FAINT)
        key, taken = key_cells(figure), dict[int, float]()
        for cell in sorted(self.shown, key=lambda c: (c not in key, c % 5 != 4, c)):
            half = len(str(cell + 1)) * _NUMBER_SIZE * 0.28 + 1.4
            x = self._middle(cell)
            if all(abs(x - self._middle(other)) >= half + room for other, room in taken.items()):
                taken[cell] = half
        for cell in sorted(taken, key=lambda c: (c in figure.decided, c)):
            ink = Role.INK if cell in figure.decided else Role.FAINT
            yield Text(self._middle(cell), baseline, _NUMBER_SIZE, str(cell + 1), ink, "middle")

    def _line(self) -> Iterator[Shape]:
        figure, top, height = self.figure, _LINE_TOP, _LINE_HEIGHT
        pieces = [self._span(stretch) for stretch in stretches_of(self.shown)]
        for x, width in pieces:
            yield Box(x, top, width, height, Role.PAPER)
        leaned = [*stretches_of(self.shown.intersection(figure.leaned_on))]
        for x, width in map(self._span, leaned):
            yield Box(x, top, width, height, Role.LIT_WASH)
        for cell in sorted(self.shown - figure.decided.keys(), key=figure.cells.__getitem__):
            yield from self._cell(cell)
        decided = [*stretches_of(self.shown.intersection(figure.decided))]
        for x, width in map(self._span, decided):
            yield Box(x, top, width, height, Role.DECIDED_WASH)
        for i in range(1, len(self.slots)):
            x = _LEFT + i * self.pitch
            yield Stroke(x, top + 0.5, x, top + height - 0.5, 1, Role.THIN)
        for x, width in pieces:
            yield from outline(x, top, width, height, 1, Role.HEAVY)
        yield from self._folds()
        yield from self._leaning(leaned)
        for stretch in decided:
            for cell in stretch:
                yield from self._decided(cell)
        for x, width in map(self._span, decided):
            yield from outline(x, top, width, height, 2, Role.DECIDED)

    def _folds(self) -> Iterator[Shape]:
        for slot in self.slots:
            if len(slot) > 1:
                x, size = self._middle(slot.start), min(self.pitch - 1, _CLUE_SIZE)
                yield Text(x, _LINE_TOP + 12, size, "…", Role.INK, "middle")

    def _leaning(self, leaned: list[range]) -> Iterator[Shape]:
        """Underlines the cells that the reason leans on, and thickens the ends that it does."""
        figure, size = self.figure, len(self.figure.cells)
        for x, width in map(self._span, leaned):
            yield Box(x, _LINE_TOP + _LINE_HEIGHT + 1, width, 3, Role.LIT_EDGE)
        for end, x in (-1, _LEFT - 4), (size, self.right + 1):
            if end in figure.leaned_on:
                yield Box(x, _LINE_TOP - 0.5, 3, _LINE_HEIGHT + 4.5, Role.LIT_EDGE)

    def _box(self, cell: int) -> Box:
        return Box(self._middle(cell) - self.pitch / 2, _LINE_TOP, self.pitch, _LINE_HEIGHT, "")

    def _cell(self, cell: int) -> Iterator[Shape]:
        figure, box = self.figure, self._box(cell)
        options = figure.cells[cell]
        if options == BLANK:
            arm = min(3.5, self.pitch / 4)
            yield from cross(self._middle(cell), box.y + box.height / 2, arm, 1.4, Role.CROSS)
        elif len(options) == 1:
            paint = paint_of(options, figure.palette)
            yield box._replace(color=paint)
            if is_pale(paint):
                yield from outline(
                    box.x + 3, box.y + 3, box.width - 6, box.height - 6, 1, Role.CROSS
                )
        elif len(options) < len(figure.names):
            yield from self._narrowed(cell, options, figure.barred.get(cell, ""))

    def _decided(self, cell: int) -> Iterator[Shape]:
        figure, left = self.figure, self.figure.decided[cell]
        if len(left) == 1:
            yield from new_mark(self._box(cell), left, figure.palette, Role.DECIDED)
        else:
            yield from self._narrowed(cell, left, figure.ruled_out(cell).replace(BLANK, ""))

    def _narrowed(self, cell: int, options: str, barred: str) -> Iterator[Shape]:
        """Draws the colours that a cell may take, under a cross in each that it notably may not."""
        x, y, width, height, _ = self._box(cell)
        paints = [paint_of(option, self.figure.palette) for option in options]
        yield from strip(x + 2, y + height - 7.5, width - 4, paints, 0.7)
        each = (width - 3) / max(len(barred), 1)
        for i, color in enumerate(barred if each >= 6 else ""):
            middle, arm = (x + 1.5 + (i + 0.5) * each, y + 7), min(3, each / 2 - 1.5)
            paint = self.figure.palette[color]
            if ink_on(paint) != WHITE:
                yield from cross(*middle, arm, 3, Role.HEAVY)
            yield from cross(*middle, arm, 1.8, paint)

    def _track(self, track: Track, top: float, height: float) -> Iterator[Shape]:
        yield Stroke(_LEFT, top + height / 2, self.right, top + height / 2, 1, Role.BAND)
        bars = [bar for bar in track.bars if self._is_seen(bar.cells)]
        # Shapes of one kind are drawn together, which lets an SVG share their attributes.
        shapes = [shape for bar in bars for shape in self._bar(bar, track, top, height)]
        yield from sorted(shapes, key=lambda shape: (Box, Stroke, Text).index(type(shape)))
        for stretch in stretches_of(track.faults):
            x, width = self._span(stretch)
            yield Box(x, top - 0.5, width, height + 1, Role.BROKEN)
            yield Text(x + width / 2, top + height - 2.5, _BAR_SIZE, "!", WHITE, "middle")

    def _bar(self, bar: Bar, track: Track, top: float, height: float) -> Iterator[Shape]:
        palette, (x, width) = self.figure.palette, self._span(bar.cells)
        paint = palette.get(bar.color, Role.THIN if bar.kind is Kind.OTHER else Role.LIT)
        box = Box(x + 1, top, width - 2, height, paint)
        if bar.kind is Kind.RUN:
            paint = Role.BROKEN_WASH
            yield box._replace(color=paint)
            yield from outline(*box[:4], 1.5, Role.BROKEN)
        else:
            yield from _block(box, is_lit=bar.kind is Kind.LIT)
        if bar.kind is not Kind.REACH:
            clear = [cell for cell in bar.cells if cell not in track.faults]
            x, width = self._span(range(clear[0], clear[-1] + 1))
            number = str(bar.length)
            yield Text(
                x + width / 2, top + height - 2.5, _BAR_SIZE, number, ink_on(paint), "middle"
            )

    def _label(self, track: Track, words: str, baseline: float) -> Text:
        """Puts a label under the bars that it speaks of, as far as the edges allow."""
        bars = [bar for bar in track.bars if bar.kind is not Kind.OTHER]
        cells = range(bars[0].start, bars[-1].cells.stop) if bars else range(len(self.slot_of))
        x, width = self._span(cells)
        half = text_width(words, _LABEL_SIZE) * 0.45
        middle = min(max(x + width / 2, half + 2), self.width - half - 2)
        ink = Role.BROKEN_INK if track.claim == "fails" else Role.INK
        return Text(round(middle), baseline, _LABEL_SIZE, words, ink, "middle")


def _block(box: Box, is_lit: bool) -> Iterator[Shape]:
    """Draws a block with an edge, which is heavy and amber if the block is lit."""
    x, y, width, height, paint = box
    if is_lit and paint is not Role.LIT:
        # A block in a colour of its own is lit by a halo.
        yield Box(x - 1.5, y - 1.5, width + 3, height + 3, Role.LIT_EDGE)
        yield Box(x - 0.5, y - 0.5, width + 1, height + 1, Role.LIT)
        yield Box(x + 1, y + 1, width - 2, height - 2, paint)
    else:
        yield box
        yield from outline(
            x, y, width, height, *((1.5, Role.LIT_EDGE) if is_lit else (0.7, Role.HEAVY))
        )
