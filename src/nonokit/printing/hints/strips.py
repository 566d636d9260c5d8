"""Draws a hint's line as a strip of cells after its clue. Distances are in points."""

from collections.abc import Iterator

from nonokit.bitsets import union
from nonokit.clues import Block, Line
from nonokit.drawing.clue_layout import ClueLayout, column_shrinkage, numbers_of
from nonokit.drawing.layout import lay_out
from nonokit.drawing.pen import CELL, MARGIN, Pen, ink_on, outline
from nonokit.drawing.shapes import Box, Drawing, Shape, Text
from nonokit.drawing.silhouettes import ink_blot
from nonokit.grid import UNKNOWN, Grid
from nonokit.palette import BLACK
from nonokit.printing.hints.facts import LineHint
from nonokit.printing.kdp import LEAST_LINE_WEIGHT
from nonokit.printing.text_pages.typesetting import Typesetter
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

# These are shares of the font size.
_CELL, _ROW, _BASELINE = 1.2, 1.5, 0.96
_PADDING, _AFTER_CLUE, _BLOT_RADIUS = 0.28, 0.7, 0.48
_SILHOUETTE_SLOT = 1.4
_RULED_EVERY = 5


def strip_rows(
    hint: LineHint, puzzle: Puzzle, size: float, width: float, setter: Typesetter
) -> list[Drawing]:
    """Returns as many rows as it takes. A strip is cut only at a heavy line."""
    cells_in_a_row = _RULED_EVERY * max(1, int(width / (_RULED_EVERY * _CELL * size)))
    numbers = [
        _silhouette(block, hint.line, puzzle, size, setter)
        if block and puzzle.variant is Variant.TRIANGLES
        else _clue_number(block, puzzle, size, setter)
        for block in hint.clue or [None]
    ]
    pieces = [
        _piece(hint, slice(start, start + cells_in_a_row), puzzle, size)
        for start in range(0, len(hint.marks), cells_in_a_row)
    ]
    numbers[-1] = numbers[-1]._replace(width=numbers[-1].width + _AFTER_CLUE * size)
    rows: list[list[Shape]] = [[]]
    x, rise = 0.0, max(number.height for number in numbers) - _CELL * size
    for part in *numbers, *pieces:
        if x and x + part.width > width:
            rows.append([])
            x = 0
        rows[-1] += part.placed(x, (_ROW - _CELL) * size / 2 + rise - (part.height - _CELL * size))
        x += part.width
    return [Drawing(width, _ROW * size + rise, shapes) for shapes in rows]


def _clue_number(block: Block | None, puzzle: Puzzle, size: float, setter: Typesetter) -> Drawing:
    """Draws a block's length, on its colour if it has one. With no block, it draws a 0."""
    text = str(block.length if block and not block.blotted else 0)
    width, height = setter.width_of(text, size) + 2 * _PADDING * size, _CELL * size
    shapes: list[Shape] = []
    ink = BLACK
    if block and (color := puzzle.palette.get(block.color)):
        shapes.append(Box(0, 0, width, height, color))
        shapes += outline(0, 0, width, height, LEAST_LINE_WEIGHT, BLACK)
        ink = ink_on(color)
    if block and block.blotted:
        shapes.append(ink_blot(width / 2, height / 2, _BLOT_RADIUS * size, ink))
    else:
        shapes.append(Text(width / 2, _BASELINE * size, size, text, ink, "middle"))
    return Drawing(width, height, shapes)


def _silhouette(
    block: Block, line: Line, puzzle: Puzzle, size: float, setter: Typesetter
) -> Drawing:
    """Draws a block as the puzzle's page has it. A column's stays upright, as its half cells do."""
    pen = Pen(number=CELL / _SILHOUETTE_SLOT, digit_width=setter.width_of("0", 1))
    layout, (number,), is_across = ClueLayout(puzzle, pen), numbers_of((block,)), line.axis == "row"
    # A number above a column may shrink, and this one must not fall under the size of the text.
    if not is_across:
        size /= column_shrinkage(len(number.words))
    length = layout.slot_length(number, is_across)
    slot = Box(0, 0, length, CELL, "") if is_across else Box(0, 0, CELL, length, "")
    drawing = Drawing(slot.width, slot.height, [*layout.drawn(number, slot, is_across)])
    return drawing.scaled(1.001 * size / pen.number)


def _piece(hint: LineHint, part: slice, puzzle: Puzzle, size: float) -> Drawing:
    marks, cell = hint.marks[part], _CELL * size
    scale = cell / CELL
    thin = 1.001 * LEAST_LINE_WEIGHT / scale
    pen = Pen(thin=thin, heavy=1.6 * thin, cross=BLACK, always_crosses=True)
    cells = lay_out(puzzle, Grid([marks]), clues=False, pen=pen)
    shapes = [*cells.placed(-MARGIN * scale, -MARGIN * scale, scale)]
    shapes += _flags(hint, part, size)
    return Drawing(len(marks) * cell, cell, shapes)


def _flags(hint: LineHint, part: slice, size: float) -> Iterator[Text]:
    """Flags the cells that the hint is about, but does not show what becomes of them."""
    flagged = union([*hint.decided.values(), *hint.ruled_out.values()])
    for i, position in enumerate(range(len(hint.marks))[part]):
        if flagged >> position & 1:
            yield Text((i + 0.5) * _CELL * size, _BASELINE * size, size, UNKNOWN, BLACK, "middle")
