"""A small puzzle at several moments, drawn together to show a technique."""

from collections.abc import Sequence

from nonokit.clues import clue_text
from nonokit.drawing.layout import CELL, MARGIN, lay_out
from nonokit.drawing.shapes import GREY, Drawing, Shape, Stroke, Text
from nonokit.drawing.svg import to_svg
from nonokit.grid import BLANK, Cell, Grid
from nonokit.puzzle import Puzzle

Panel = tuple[str, Grid, list[Cell]]
"""A caption, the grid at that moment, and the cells to point out."""


def diagram(puzzle: Puzzle, panels: Sequence[Panel], description: str) -> str:
    """An SVG. The panels of a single row go one above another, and others side by side."""
    drawing = _stacked(puzzle, panels) if puzzle.height == 1 else _in_a_row(puzzle, panels)
    return to_svg(drawing.scaled(1.3), description)


def _stacked(puzzle: Puzzle, panels: Sequence[Panel]) -> Drawing:
    left, top, pitch = 84, 14, CELL + 2 * MARGIN
    shapes: list[Shape] = [
        Text(left + MARGIN + (i + 0.5) * CELL, top - 2, 9, str(i + 1), GREY, "middle")
        for i in range(puzzle.width)
    ]
    for i, (caption, grid, marked) in enumerate(panels):
        baseline = top + i * pitch + MARGIN + 14.5
        shapes.append(Text(MARGIN, baseline, 10, caption, GREY))
        shapes.append(Text(left - 18, baseline, 12.5, clue_text(puzzle.rows[0]), anchor="middle"))
        shapes += lay_out(puzzle, grid, clues=False, marked=marked).placed(left, top + i * pitch)
        # A finished grid is drawn without its crosses, which are the point here.
        for cell in (
            c for c, symbol in enumerate(grid.rows[0]) if grid.complete and symbol == BLANK
        ):
            x, y = left + MARGIN + cell * CELL + 7, top + i * pitch + MARGIN + 7
            shapes += Stroke(x, y, x + 6, y + 6, 1.1, GREY), Stroke(x, y + 6, x + 6, y, 1.1, GREY)
    return Drawing(left + puzzle.width * CELL + 2 * MARGIN, top + len(panels) * pitch, shapes)


def _in_a_row(puzzle: Puzzle, panels: Sequence[Panel]) -> Drawing:
    shapes: list[Shape] = []
    x = height = 0.0
    for caption, grid, marked in panels:
        panel = lay_out(puzzle, grid, marked=marked)
        height = panel.height + 14
        middle = x + panel.width - MARGIN - grid.width * CELL / 2
        shapes += [*panel.placed(x, 0), Text(middle, height - 4, 10, caption, GREY, "middle")]
        x += panel.width + MARGIN
    return Drawing(x, height, shapes)
