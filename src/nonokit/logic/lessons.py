"""Each technique with a worked example. The real rules solve it, so the diagram cannot drift."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from nonokit.engine.solver import Solver
from nonokit.grid import Cell, Grid
from nonokit.logic.board import Board
from nonokit.logic.explaining import next_step
from nonokit.logic.steps import Step
from nonokit.puzzle import Puzzle

_Moment = tuple[str, Grid, list[Cell]]


class Lesson(NamedTuple):
    name: str
    description: str
    puzzle: Puzzle
    step: Step
    moments: list[_Moment]
    """The grid before and after the step, each with a caption and the cells that changed."""

    @property
    def anchor(self) -> str:
        return self.name.replace(" ", "-")

    @property
    def caption(self) -> str:
        return f"{self.name.capitalize()}: {self.step.text}"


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
    board, solver = Board(puzzle), Solver(puzzle)
    while True:
        before, step = board.grid(), next_step(board, solver)
        if step is None:
            raise AssertionError(f"the example of {name} does not use it")
        if step.technique == name:
            break
    moments = [("Before", before, []), *_supposing(before, step)]
    moments.append(("After", board.grid(), [mark[:2] for mark in step.cells]))
    return Lesson(name, description, puzzle, step, moments)


def _supposing(before: Grid, step: Step) -> Iterator[_Moment]:
    if step.assumed:
        rows = [list(row) for row in before]
        marks = [step.assumed, *(mark for link in step.chain for mark in link.cells)]
        for row, column, value in marks:
            rows[row][column] = value
        yield "Suppose", Grid(map("".join, rows)), [mark[:2] for mark in marks]
