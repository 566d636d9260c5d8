"""A small puzzle at several moments, drawn together to show a technique."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.clues import Line, clue_text
from nonokit.drawing.layout import CELL, MARGIN, lay_out, outline
from nonokit.drawing.shapes import GREY, Box, Drawing, Shape, Stroke, Text
from nonokit.drawing.svg import to_svg
from nonokit.grid import BLANK, Cell, Grid
from nonokit.puzzle import BLACK, Puzzle

_SUPPOSED, _FOLLOWS, _BROKEN = "#1f7ae0", "#cfe4fb", "#e0281c"
_ROOM_FOR_NUMBERS = 12


class Panel(NamedTuple):
    caption: str
    grid: Grid
    decided: Sequence[Cell] = ()
    supposed: Sequence[Cell] = ()
    follows: Sequence[tuple[int, int, str]] = ()
    """These marks are not in the grid, as they would only follow from those supposed."""
    broken: Line | None = None


def diagram(puzzle: Puzzle, panels: Sequence[Panel], description: str) -> str:
    """Returns an SVG. The panels of a single row go one above another, and others side by side."""
    drawing = _stacked(puzzle, panels) if puzzle.height == 1 else _in_a_row(puzzle, panels)
    return to_svg(drawing.scaled(1.3), description)


def key() -> str:
    """Returns an SVG that says what each kind of cell means."""
    puzzle = Puzzle([None], [None], palette={"r": "#d1342b", "b": "#2563c9"})
    plain, empty, filled, cell = Puzzle([None], [None]), Grid(["?"]), Grid(["#"]), [(0, 0)]
    narrowed = Grid(["?"], {(0, 0): f"{BLANK}b"})
    entries = (
        (plain, Panel("Filled", filled)),
        (plain, Panel("Crossed: known to be blank", Grid([BLANK]))),
        (plain, Panel("Decided by this step", filled, decided=cell)),
        (plain, Panel("Supposed, for the sake of argument", filled, supposed=cell)),
        (plain, Panel("Would follow from what is supposed", empty, follows=[(0, 0, "#")])),
        (plain, Panel("A line that could not meet its clue", empty, broken=Line("row", 0))),
        (puzzle, Panel("Can still be blank or blue, but no other colour", narrowed)),
    )
    shapes: list[Shape] = []
    for i, (owner, panel) in enumerate(entries):
        top = i * (CELL + 2 * MARGIN)
        shapes += _panel(owner, panel, clues=False).placed(0, top)
        shapes.append(Text(CELL + 3 * MARGIN, top + MARGIN + 14, 11, panel.caption, BLACK))
    drawing = Drawing(290, len(entries) * (CELL + 2 * MARGIN), shapes)
    return to_svg(drawing.scaled(1.3), "Key: " + "; ".join(panel.caption for _, panel in entries))


def _stacked(puzzle: Puzzle, panels: Sequence[Panel]) -> Drawing:
    left, top, pitch = 84, 14, CELL + 2 * MARGIN
    shapes: list[Shape] = [
        Text(left + MARGIN + (i + 0.5) * CELL, top - 2, 9, str(i + 1), GREY, "middle")
        for i in range(puzzle.width)
    ]
    for i, panel in enumerate(panels):
        baseline = top + i * pitch + MARGIN + 14.5
        shapes.append(Text(MARGIN, baseline, 10, panel.caption, GREY))
        shapes.append(Text(left - 18, baseline, 12.5, clue_text(puzzle.rows[0]), anchor="middle"))
        shapes += _panel(puzzle, panel, clues=False).placed(left, top + i * pitch)
    return Drawing(left + puzzle.width * CELL + 2 * MARGIN, top + len(panels) * pitch, shapes)


def _in_a_row(puzzle: Puzzle, panels: Sequence[Panel]) -> Drawing:
    shapes: list[Shape] = []
    x = height = 0.0
    for panel in panels:
        drawn = _panel(puzzle, panel, clues=True)
        right, bottom = x + drawn.width - MARGIN, drawn.height - MARGIN
        left, top = right - puzzle.width * CELL, bottom - puzzle.height * CELL
        shapes += drawn.placed(x, 0)
        for r in range(puzzle.height):
            shapes.append(Text(right + 7, top + r * CELL + 13, 9, str(r + 1), GREY, "middle"))
        for c in range(puzzle.width):
            shapes.append(Text(left + (c + 0.5) * CELL, bottom + 11, 9, str(c + 1), GREY, "middle"))
        height = drawn.height + _ROOM_FOR_NUMBERS + 14
        shapes.append(Text((left + right) / 2, height - 4, 11, panel.caption, BLACK, "middle"))
        x += drawn.width + _ROOM_FOR_NUMBERS
    return Drawing(x, height, shapes)


def _panel(puzzle: Puzzle, panel: Panel, clues: bool) -> Drawing:
    drawn = lay_out(puzzle, panel.grid, clues=clues, marked=panel.decided)
    width, height = puzzle.width * CELL, puzzle.height * CELL
    over = Drawing(width, height, [*_supposing(puzzle, panel)])
    corner = drawn.width - MARGIN - width, drawn.height - MARGIN - height
    return drawn._replace(shapes=[*drawn.shapes, *over.placed(*corner)])


def _supposing(puzzle: Puzzle, panel: Panel) -> Iterator[Shape]:
    # A finished grid is drawn without its crosses, which are the point here.
    if panel.grid.complete:
        for r, row in enumerate(panel.grid):
            for c, symbol in enumerate(row):
                if symbol == BLANK:
                    yield from _cross(c * CELL, r * CELL)
    for r, c, value in panel.follows:
        yield Box(c * CELL + 1, r * CELL + 1, CELL - 2, CELL - 2, _FOLLOWS)
        if value == BLANK:
            yield from _cross(c * CELL, r * CELL)
        else:
            yield Box(c * CELL + 5, r * CELL + 5, 10, 10, puzzle.palette.get(value, BLACK))
    for r, c in panel.supposed:
        yield from outline(c * CELL + 2, r * CELL + 2, CELL - 4, CELL - 4, 2.5, _SUPPOSED)
    if line := panel.broken:
        at = line.number * CELL
        across = line.axis == "row"
        box = (0, at, puzzle.width * CELL, CELL) if across else (at, 0, CELL, puzzle.height * CELL)
        yield from outline(*box, 2.5, _BROKEN)


def _cross(x: float, y: float) -> Iterator[Stroke]:
    yield Stroke(x + 7, y + 7, x + 13, y + 13, 1.1, GREY)
    yield Stroke(x + 7, y + 13, x + 13, y + 7, 1.1, GREY)
