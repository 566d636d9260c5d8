"""Draws the whole board, numbered, with one moment of an argument on it."""

from collections.abc import Iterator, Mapping

from nonokit.caps import CAPS
from nonokit.clues import Line
from nonokit.drawing.hexagon_diagrams import over_hexagon
from nonokit.drawing.hexagon_layout import line_corners
from nonokit.drawing.layout import clue_reach, lay_out
from nonokit.drawing.panel import Panel
from nonokit.drawing.pen import CELL, MARGIN, Pen, cross, is_pale, outline, strip
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import WHITE, Box, Drawing, Polygon, Shape, Stroke, Text
from nonokit.drawing.silhouettes import half_cell, shapes_left
from nonokit.drawing.svg import to_svg
from nonokit.grid import BLANK, Cell, Grid
from nonokit.hexagon import Hexagon
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant

_PEN = Pen(
    thin=1,
    band=Role.BAND,
    ink=Role.INK,
    faint_ink=Role.FAINT,
    paint=Role.PAINT,
    cross=Role.CROSS,
    thin_color=Role.THIN,
    heavy_color=Role.HEAVY,
    always_crosses=True,
    reversed_ink=Role.BAND,
)
_NARROWED_KEY = "A colour that is struck out cannot go in that cell."
_SHAPES_KEY = "Small shapes show what a cell can still be."
_NARROWED_KEY_WIDTH = 230
_SMALLEST_PATCH = 4.5
_NUMBER_SIZE, _ROOM_FOR_NUMBERS = 10, 12


def panel_drawing(puzzle: Puzzle, panel: Panel) -> Drawing:
    """Draws the board with its clues, and with the numbers of its lines on the other two sides."""
    if isinstance(geometry := geometry_of(puzzle), Hexagon):
        return _hexagon_board(puzzle, geometry, panel)
    board = _board(puzzle, panel, clues=True)
    right, bottom = board.width - MARGIN, board.height - MARGIN
    left, top = right - puzzle.width * CELL, bottom - puzzle.height * CELL
    beside = 6 * len(str(puzzle.height)) + 6
    places = {
        Line("row", r): (right + 2 + beside / 2, top + r * CELL + 13.5)
        for r in range(puzzle.height)
    }
    places |= {
        Line("column", c): (left + (c + 0.5) * CELL, bottom + 12) for c in range(puzzle.width)
    }
    shapes = list(board.shapes)
    for line, (x, y) in places.items():
        ink: str = Role.INK if line in panel.lit else Role.FAINT
        # A solid badge tells a broken line from a lit one, even in grey print.
        if line == panel.broken:
            width = beside if line.axis == "row" else CELL
            shapes.append(Box(x - width / 2, y - 9.5, width, 12, Role.BROKEN))
            ink = WHITE
        shapes.append(Text(x, y, _NUMBER_SIZE, str(line.number + 1), ink, "middle"))
    whole_width, height = board.width + beside, board.height + _ROOM_FOR_NUMBERS
    if any(len(value) > 1 for _, _, value in (*panel.decided, *panel.follows)):
        height += _NUMBER_SIZE + 5
        words = _SHAPES_KEY if puzzle.variant is Variant.TRIANGLES else _NARROWED_KEY
        shapes.append(Text(MARGIN, height - MARGIN, _NUMBER_SIZE, words, Role.INK))
        whole_width = max(whole_width, _NARROWED_KEY_WIDTH)
    return Drawing(whole_width, height, shapes, Role.BACKGROUND)


def paint_of(symbol: str, palette: Mapping[str, str]) -> str:
    return WHITE if symbol == BLANK else palette.get(symbol, Role.PAINT)


def painted(box: Box, symbol: str, palette: Mapping[str, str]) -> Box | Polygon:
    """Fills a box with a symbol's colour, or half of it for a cap."""
    box = box._replace(color=paint_of(symbol, palette))
    return half_cell(box, symbol) if symbol in CAPS and symbol not in palette else box


def new_mark(cell: Box, old: str, new: str, puzzle: Puzzle, color: str) -> Iterator[Shape]:
    """Draws a mark that is not yet made, given the characters that the cell had and now has.

    Paint leaves a margin, and a cross takes `color`.
    """
    x, y, width, height, _ = cell
    if new == BLANK:
        yield from cross(x + width / 2, y + height / 2, min(4, width / 4), 1.8, color)
    elif len(new) == 1:
        margin, paint = min(4, round(width / 5)), paint_of(new, puzzle.palette)
        box = Box(x + margin, y + 4, width - 2 * margin, height - 8, paint)
        yield painted(box, new, puzzle.palette)
        if is_pale(paint):
            yield from outline(*box[:4], 1, Role.CROSS)
    else:
        lost = "".join(symbol for symbol in old if symbol not in new + BLANK)
        yield from narrowed_mark(cell, new, lost, puzzle)


def narrowed_mark(cell: Box, options: str, barred: str, puzzle: Puzzle) -> Iterator[Shape]:
    """Draws a struck-out patch of each barred colour or, failing that, the colours still left."""
    if puzzle.variant is Variant.TRIANGLES:
        yield from shapes_left(cell, options, Role.CROSS, 0.8)
        return
    (x, y, width, height, _), palette = cell, puzzle.palette
    size = min((width - 2) / max(len(barred), 1) - 1, 10)
    if not barred or size < _SMALLEST_PATCH:
        paints = [paint_of(option, palette) for option in options]
        yield from strip(x + 2, y + height - 7, width - 4, paints, 0.7)
        return
    top = y + (height - size) / 2
    for i, color in enumerate(barred):
        left = x + (width + 1 - len(barred) * (size + 1)) / 2 + i * (size + 1)
        yield Box(left, top, size, size, paint_of(color, palette))
        yield from outline(left, top, size, size, 0.5, Role.CROSS)
        for weight, ink in (2.8, Role.PAPER), (1.2, Role.BROKEN):
            yield Stroke(left, top + size, left + size, top, weight, ink)


def _bands(panel: Panel) -> dict[Line, str]:
    bands: dict[Line, str] = dict.fromkeys(panel.lit, Role.LIT_BAND)
    return bands | {panel.broken: Role.BROKEN_BAND} if panel.broken else bands


def _hexagon_board(puzzle: Puzzle, hexagon: Hexagon, panel: Panel) -> Drawing:
    """Clues stand on every side, so there is no room for the lines' numbers."""
    drawn = lay_out(puzzle, panel.grid, pen=_PEN, bands=_bands(panel))
    left, top, *_ = clue_reach(puzzle, _PEN)
    paper = [Polygon(line_corners(hexagon, row), Role.PAPER) for row in hexagon.rows]
    under, over = (
        Drawing(0, 0, [*shapes]).placed(MARGIN + left, MARGIN + top)
        for shapes in (paper, over_hexagon(hexagon, puzzle.palette, panel))
    )
    return Drawing(drawn.width, drawn.height, [*under, *drawn.shapes, *over], Role.BACKGROUND)


def _board(puzzle: Puzzle, panel: Panel, clues: bool) -> Drawing:
    width, height = puzzle.width * CELL, puzzle.height * CELL
    washes = [_line_box(puzzle, line, Role.LIT_WASH) for line in panel.lit]
    if panel.broken:
        washes.append(_line_box(puzzle, panel.broken, Role.BROKEN_WASH))
    under: list[Shape] = [Box(0, 0, width, height, Role.PAPER)]
    # In a colour puzzle a wash could be taken for paint, so there a line is only outlined.
    if not puzzle.palette:
        under += washes
    drawn = lay_out(puzzle, panel.grid, clues=clues, pen=_PEN, bands=_bands(panel))
    corner = drawn.width - MARGIN - width, drawn.height - MARGIN - height
    over = Drawing(width, height, [*_over(puzzle, panel)])
    shapes = [*Drawing(width, height, under).placed(*corner), *drawn.shapes, *over.placed(*corner)]
    return drawn._replace(shapes=shapes)


def _line_box(puzzle: Puzzle, line: Line, color: str) -> Box:
    if line.axis == "row":
        return Box(0, line.number * CELL, puzzle.width * CELL, CELL, color)
    return Box(line.number * CELL, 0, CELL, puzzle.height * CELL, color)


def _cell_box(cell: Cell, inset: float, color: str = "") -> Box:
    return Box(cell[1] * CELL, cell[0] * CELL, CELL, CELL, color).inset(inset)


def _over(puzzle: Puzzle, panel: Panel) -> Iterator[Shape]:
    """Draws what lies over the marks. Each role has a shape of its own, so grey print shows it."""
    for line in panel.lit:
        yield from outline(*_line_box(puzzle, line, "")[:4], 2, Role.LIT_EDGE)
    kinds = (
        (panel.follows, Role.FOLLOWS, Role.SUPPOSED),
        (panel.decided, Role.DECIDED_WASH, Role.DECIDED),
    )
    narrowed = panel.grid.narrowed
    for marks, wash, color in kinds:
        # A cell may be narrowed more than once, and its last mark stands.
        values = {(r, c): value for r, c, value in marks if (r, c) not in panel.supposed}
        yield from (_cell_box(cell, 0.5, wash) for cell in values)
        for cell, value in values.items():
            old = narrowed.get(cell, puzzle.symbols)
            yield from new_mark(_cell_box(cell, 0), old, value, puzzle, color)
    if panel.broken:
        yield from outline(*_line_box(puzzle, panel.broken, "")[:4], 2.5, Role.BROKEN)
    # Only a cell that a player can mark is framed.
    for r, c, value in panel.decided:
        if len(value) == 1:
            yield from outline(*_cell_box((r, c), 0.5)[:4], 3, Role.DECIDED)
    for cells, color in (panel.supposed, Role.SUPPOSED), (panel.wrong, Role.BROKEN):
        for inset, weight, ink in (3, 1, Role.PAPER), (1.25, 2.5, color):
            for cell in cells:
                yield from outline(*_cell_box(cell, inset)[:4], weight, ink)


def key() -> str:
    """Returns an SVG that says what each kind of cell means."""
    drawing = key_drawing()
    meanings = (shape.words for shape in drawing.shapes if isinstance(shape, Text))
    return to_svg(drawing, "Key: " + "; ".join(meanings))


def key_drawing(has_colors: bool = True) -> Drawing:
    puzzle = Puzzle([None], [None], palette={"r": "#d1342b", "b": "#2563c9"})
    plain, empty, filled, row = Puzzle([None], [None]), Grid(["?"]), Grid(["#"]), Line("row", 0)
    narrowed = Grid(["?"], {(0, 0): f"{BLANK}b"})
    entries = {
        "Filled": (plain, Panel(filled)),
        "Crossed: known to be blank": (plain, Panel(Grid([BLANK]))),
        "A line, block or cell that the reason uses": (plain, Panel(empty, lit=[row])),
        "Decided by this step": (plain, Panel(empty, decided=[(0, 0, "#")])),
        "Supposed, for the sake of argument": (plain, Panel(filled, supposed=[(0, 0)])),
        "Would follow from what is supposed": (plain, Panel(empty, follows=[(0, 0, "#")])),
        "A line or a try that cannot work": (plain, Panel(empty, broken=row)),
    }
    if has_colors:
        entries["Can still be blank or blue, but no other colour"] = puzzle, Panel(narrowed)
        entries["Red is ruled out by this step"] = (
            puzzle,
            Panel(empty, decided=[(0, 0, f"{BLANK}b")]),
        )
    shapes: list[Shape] = []
    pitch = CELL + 2 * MARGIN
    for i, (meaning, (owner, panel)) in enumerate(entries.items()):
        shapes += _board(owner, panel, clues=False).placed(0, i * pitch)
        shapes.append(Text(pitch + MARGIN, i * pitch + MARGIN + 14, 12, meaning, Role.INK))
    return Drawing(320, len(entries) * pitch, shapes, Role.BACKGROUND)
