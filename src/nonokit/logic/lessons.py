"""Each technique with a worked example. The real rules solve it, so the diagram cannot drift."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nonokit.drawing.diagrams import Panel
from nonokit.engine.solver import Solver
from nonokit.grid import Cell, Grid
from nonokit.logic.explaining import next_step
from nonokit.logic.hinting.asking import hint
from nonokit.logic.levels import Level
from nonokit.logic.steps import Case, Mark, Step
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle


class Lesson(NamedTuple):
    name: str
    description: str
    puzzle: Puzzle
    text: str
    """This is what the solver says of the example."""
    level: Level
    panels: list[Panel]

    @property
    def anchor(self) -> str:
        return self.name.replace(" ", "-")

    @property
    def caption(self) -> str:
        return f"{self.name.capitalize()}: {self.text}"


def _picture(rows: str) -> Puzzle:
    return Puzzle.from_goal(rows.split())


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
        _row([3, 2], "????.?.??.??"),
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
    "edge logic": (
        "Try a block in each of its places along an edge. The lines that cross it start there, so"
        " they say much about the lines beside it. A place that breaks one of those is ruled out.",
        _picture("...### .#.#.. ###... #.#..."),
    ),
    "internal edge logic": (
        "The same away from the edge: try a block's places, follow the lines that cross it, and"
        " rule out each place that breaks a parallel line.",
        _picture("..##.. ....#. ..##.# ##.... #...##"),
    ),
    "two-way logic": (
        "If a block has only two places, follow each of them a little way."
        " A cell that comes out the same both times is decided, whichever place is right.",
        _picture("#..#. #.#.. .##.# .#..#"),
    ),
    "smile logic": (
        "Where each crossing line has one cell left to put in either of two lines, those two are"
        " each other's opposite. A 2 then has to sit between two 1s, which draws a smile.",
        _picture("#..# .##."),
    ),
    "summing": (
        "Add up the clues of the lines at one edge. If the crossing lines can give no more cells"
        " than that to those lines, or no fewer, each must give exactly its limit.",
        _picture("#.#. .#.. ..## ##.."),
    ),
    "lookahead": (
        "The last resort: suppose something about one cell, and follow the lines as far as it"
        " takes. If a clue can no longer be met, the opposite is true.",
        _picture("...#.## ..##.#. #.#.#.. ##..#.. .#....."),
    ),
}


@cache
def lessons() -> tuple[Lesson, ...]:
    """Returns a lesson for every technique, and one for colour, in the order to learn them."""
    found = [_lesson(name, *example) for name, example in _EXAMPLES.items()]
    beyond = [lesson.level for lesson in found].index(Level.LOOKAHEAD)
    return (*found[:beyond], _color_lesson(), *found[beyond:])


def _lesson(name: str, description: str, puzzle: Puzzle) -> Lesson:
    """Shows the first step of that name, with any more of it that follow on the same line."""
    board, grids, steps = WorkingBoard(puzzle), [], list[Step]()
    with Solver(puzzle) as solver:
        while not (steps and steps[0].argument):
            before, step = board.grid(), next_step(board, solver)
            if step and step.technique == name:
                grids += [before, board.grid()]
                steps.append(step)
            elif steps or not step:
                break
    panels = [Panel("Before", grids[0])]
    if argument := steps[0].argument:
        panels = [*_supposing(name, grids[0], argument.cases)]
    panels.append(Panel("After", grids[-1], _cells([m for step in steps for m in step.cells])))
    text = " ".join(step.text for step in steps)
    return Lesson(name, description, puzzle, text, steps[0].level, panels)


def _supposing(name: str, before: Grid, cases: Sequence[Case]) -> Iterator[Panel]:
    captions = {"two-way logic": ("One way", "The other"), "summing": ("Pushed",)}
    for caption, case in zip(captions.get(name, ("Suppose",)), cases, strict=False):
        follows = [mark for inference in case.follows for mark in inference.cells]
        grid = _marked(before, case.supposed)
        yield Panel(caption, grid, (), _cells(case.supposed), follows, case.broken)


def _color_lesson() -> Lesson:
    puzzle = Puzzle.from_goal(["b.b.", ".r.b", ".b.."], palette={"r": "#d1342b", "b": "#2563c9"})
    description = (
        "Blocks of different colours need no gap between them. A cell can only take a colour that"
        " both its row and its column have to place, so one line can act as a cross for the other."
    )
    found, start = hint(puzzle), WorkingBoard(puzzle).grid()
    assert found.step
    ruled = [mark for reason in found.reasons for mark in reason.cells]
    panels = [
        Panel("Rule out", narrowed := _marked(start, ruled), _cells(ruled)),
        Panel("After", _marked(narrowed, found.cells), _cells(found.cells)),
    ]
    text = " ".join(found.stages[1:])
    return Lesson("colour", description, puzzle, text, found.step.level, panels)


def _cells(marks: Sequence[Mark]) -> list[Cell]:
    return [mark[:2] for mark in marks]


def _marked(grid: Grid, marks: Sequence[Mark]) -> Grid:
    rows, narrowed = [list(row) for row in grid], dict(grid.narrowed)
    for row, column, value in marks:
        if len(value) == 1:
            rows[row][column] = value
        else:
            narrowed[row, column] = value
    return Grid(map("".join, rows), narrowed)
