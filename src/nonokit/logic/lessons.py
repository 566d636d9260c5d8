"""Each technique with a worked example. The real rules solve it, so the diagram cannot drift."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nonokit.drawing.layout import CELL, MARGIN, lay_out
from nonokit.drawing.shapes import GREY, Drawing, Shape, Stroke, Text
from nonokit.drawing.svg import to_svg
from nonokit.grid import BLANK, Cell, Grid
from nonokit.logic.explaining import next_step
from nonokit.logic.sheets import Sheet
from nonokit.logic.steps import Step
from nonokit.puzzle import Puzzle, clue_text


class Lesson(NamedTuple):
    name: str
    anchor: str
    description: str
    text: str
    """What `explain` says about the example."""
    svg: str
    level: str
    """The level of the example. Another use of the technique may have another."""


def _row(clue: Sequence[int], cells: str) -> Puzzle:
    return Puzzle([clue], [None] * len(cells), givens=[cells])


_EXAMPLES = {
    "simple boxes": (
        "Push the blocks to one end of the line, and then to the other."
        " A cell that the same block covers both times is filled.",
        _row([4, 2], "??????????"),
    ),
    "finished line": (
        "If the filled cells add up to the clue, cross the rest."
        " If the cells that are not crossed add up to it, fill them.",
        _row([3, 1], "?###???#??"),
    ),
    "simple spaces": (
        "A block that covers a filled cell can reach only so far from it."
        " Cross the cells that no block can reach.",
        _row([3], "????#?????"),
    ),
    "forcing": (
        "Crosses cut a line into gaps. A gap that is too short for a block is crossed,"
        " and a block that is forced into a tight gap fills its middle.",
        _row([3, 2], "????.?.???"),
    ),
    "glue": (
        "A filled cell near an edge or a cross belongs to a block that cannot grow that way,"
        " so the block spreads the other way.",
        _row([5], "??#???????"),
    ),
    "joining": (
        "If only one block can cover two filled cells, it covers the cells between them too.",
        _row([4], "???#??#???"),
    ),
    "splitting": (
        "If filling the cell between two runs would make a block that is too long, cross it.",
        _row([2, 2], "???#?#????"),
    ),
    "punctuating": (
        "A block that has its full length gets a cross at each end.",
        _row([1, 3], "????###???"),
    ),
    "mercury": (
        "If the first block, pushed against the edge, would touch a filled cell and become too"
        " long, it pulls away from the edge, as mercury does from the wall of a glass.",
        _row([2, 2], "??#???????"),
    ),
    "every arrangement": (
        "The last resort on one line: go through every way to place the blocks,"
        " and keep what they all agree on.",
        _row([1, 2], "????#.??"),
    ),
    "lookahead": (
        "When no line has a move, suppose something about one cell and follow the lines from there."
        " If a clue can no longer be met, the opposite is true.",
        Puzzle([[2], [1], [1, 1]], [[1], [1], [1], [2]], givens=["????", "...#", "????"]),
    ),
}


@cache
def lessons() -> tuple[Lesson, ...]:
    """Every technique that a step can name, in the order that a beginner would learn them."""
    return tuple(_lesson(name, *example) for name, example in _EXAMPLES.items())


def _lesson(name: str, description: str, puzzle: Puzzle) -> Lesson:
    sheet = Sheet(puzzle)
    while True:
        before, step = sheet.grid(), next_step(sheet)
        if step is None:
            raise AssertionError(f"the example of {name} does not use it")
        if step.technique == name:
            break
    panels = [("Before", before, []), *_supposing(before, step)]
    panels.append(("After", sheet.grid(), [mark[:2] for mark in step.cells]))
    drawing = _stacked(puzzle, panels) if puzzle.height == 1 else _in_a_row(puzzle, panels)
    svg = to_svg(drawing.scaled(1.3), f"{name.capitalize()}: {step.text}")
    return Lesson(name, name.replace(" ", "-"), description, step.text, svg, step.level.value)


_Panel = tuple[str, Grid, list[Cell]]


def _supposing(before: Grid, step: Step) -> Iterator[_Panel]:
    if step.assumed:
        rows = [list(row) for row in before]
        marks = [step.assumed, *(mark for link in step.chain for mark in link.cells)]
        for row, column, value in marks:
            rows[row][column] = value
        yield "Suppose", Grid(map("".join, rows)), [mark[:2] for mark in marks]


def _stacked(puzzle: Puzzle, panels: list[_Panel]) -> Drawing:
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


def _in_a_row(puzzle: Puzzle, panels: list[_Panel]) -> Drawing:
    shapes: list[Shape] = []
    x = height = 0.0
    for caption, grid, marked in panels:
        panel = lay_out(puzzle, grid, marked=marked)
        height = panel.height + 14
        middle = x + panel.width - MARGIN - grid.width * CELL / 2
        shapes += [*panel.placed(x, 0), Text(middle, height - 4, 10, caption, GREY, "middle")]
        x += panel.width + MARGIN
    return Drawing(x, height, shapes)
