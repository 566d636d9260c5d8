"""Draws a figure's line: its numbers, its marks, what the step leans on, and what it decides."""

from collections.abc import Iterable, Iterator

from nonokit.drawing.diagrams import narrowed_mark, new_mark, painted
from nonokit.drawing.figures.figure import Figure, stretches_of
from nonokit.drawing.figures.folding import key_cells
from nonokit.drawing.figures.ruler import LEFT, Ruler
from nonokit.drawing.pen import cross, is_pale, outline
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Shape, Stroke, Text, by_look
from nonokit.grid import BLANK

_TOP, _HEIGHT = 34, 20
LINE_BOTTOM = _TOP + _HEIGHT
_WORD_SIZE, _NUMBER_SIZE = 10, 9
_RIM = 2


def line_shapes(figure: Figure, ruler: Ruler) -> Iterator[Shape]:
    shown = ruler.slots.shown

    def boxes(cells: Iterable[int], color: str) -> list[Box]:
        spans = map(ruler.span, stretches_of(shown.intersection(cells)))
        return [Box(x, _TOP, width, _HEIGHT, color) for x, width in spans]

    pieces = boxes(shown, Role.PAPER)
    leaned, decided = (
        boxes(figure.leaned_on, Role.LIT_WASH),
        boxes(figure.decided, Role.DECIDED_WASH),
    )
    # Without a rim of paper, a filled cell would look like a hole in a dark page.
    yield from (piece.inset(-_RIM) for piece in pieces)
    # In a colour puzzle, an amber wash could be taken for paint.
    if not figure.palette:
        yield from leaned
    yield from decided
    yield from by_look(shape for cell in sorted(shown) for shape in _cell(figure, ruler, cell))
    for cell in sorted(shown):
        if cell - 1 in shown:
            x = ruler.middle(cell) - ruler.pitch / 2
            yield Stroke(x, _TOP + 0.5, x, LINE_BOTTOM - 0.5, 1, Role.THIN)
    for piece in pieces:
        yield from outline(*piece[:4], 1, Role.HEAVY)
    # What the step leans on is underlined, and an end that it leans on is thickened.
    yield from (box._replace(y=LINE_BOTTOM + 1, height=3, color=Role.LIT_EDGE) for box in leaned)
    for end, x in (-1, LEFT - 4), (len(figure.cells), ruler.right + 1):
        if end in figure.leaned_on:
            yield Box(x, _TOP - _RIM, 3, _HEIGHT + _RIM + 4, Role.LIT_EDGE)
    for box in decided:
        yield from outline(*box[:4], 2, Role.DECIDED)
    for fold in ruler.slots.folds:
        middle, step = LEFT + (fold + 0.5) * ruler.pitch, (ruler.pitch - 2 * _RIM) / 3
        for x in middle - step, middle, middle + step:
            yield Box(round(x - 0.75, 1), _TOP + _HEIGHT / 2, 1.5, 1.5, Role.INK)
    yield from _numbers(figure, ruler)


def _numbers(figure: Figure, ruler: Ruler) -> Iterator[Shape]:
    """Numbers every cell that there is room for, and the cells that matter before the rest."""
    baseline = _TOP - _RIM - 2.5
    yield Text(2, baseline, _WORD_SIZE, figure.counted, Role.FAINT)
    if figure.line.axis != "row":
        yield Text(2, _TOP + 13.5, _WORD_SIZE, "top", Role.FAINT)
    key = key_cells(figure)

    def unimportance(cell: int) -> tuple[bool, ...]:
        is_key = cell in key
        return not (is_key and cell in figure.targets), not is_key, cell not in figure.leaned_on

    halves: dict[int, float] = {}
    for cell in sorted(sorted(ruler.slots.shown), key=unimportance):
        half, x = len(str(cell + 1)) * _NUMBER_SIZE * 0.28 + 1.9, ruler.middle(cell)
        if all(abs(x - ruler.middle(other)) >= half + room for other, room in halves.items()):
            halves[cell] = half
    for cell in sorted(halves, key=lambda cell: (cell in figure.decided, cell)):
        ink = Role.INK if cell in figure.decided else Role.FAINT
        yield Text(ruler.middle(cell), baseline, _NUMBER_SIZE, str(cell + 1), ink, "middle")


def _cell(figure: Figure, ruler: Ruler, cell: int) -> Iterator[Shape]:
    box = Box(ruler.middle(cell) - ruler.pitch / 2, _TOP, ruler.pitch, _HEIGHT, "")
    options = figure.cells[cell]
    if left := figure.decided.get(cell):
        yield from new_mark(box, options, left, figure.puzzle, Role.DECIDED)
    elif options == BLANK:
        yield from cross(
            ruler.middle(cell), _TOP + _HEIGHT / 2, min(3, box.width / 4), 1.4, Role.CROSS
        )
    elif len(options) == 1:
        yield (paint := painted(box, options, figure.palette))
        if is_pale(paint.color):
            yield from outline(*box.inset(3)[:4], 1, Role.CROSS)
    elif len(options) < len(figure.names):
        yield from narrowed_mark(box, options, figure.barred.get(cell, ""), figure.puzzle)
