"""Each technique with a worked example. The real rules solve it, so the diagram cannot drift."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from nonokit.engine.solver import Solver
from nonokit.logic.explaining import next_step
from nonokit.logic.hinting.asking import hint
from nonokit.logic.illustrations import Illustration, illustrated
from nonokit.logic.levels import Level
from nonokit.logic.scenes import scenes_of
from nonokit.logic.steps import Step
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle


class Lesson(NamedTuple):
    name: str
    description: str
    puzzle: Puzzle
    level: Level
    example: tuple[Illustration, ...]
    """These are the solver's words for the example, a part at a time, with their pictures."""

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.example)

    @property
    def svgs(self) -> list[str]:
        return [picture.svg for part in self.example for picture in part.pictures]

    @property
    def html(self) -> str:
        """This is the example as `figure` elements, each with its words and its pictures."""
        return "".join(part.html for part in self.example)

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
    board, steps, start = WorkingBoard(puzzle), list[Step](), None
    with Solver(puzzle) as solver:
        while not (steps and steps[0].argument):
            before, step = board.grid(), next_step(board, solver)
            if step and step.technique == name:
                start = start or before
                steps.append(step)
            elif steps or not step:
                break
    scenes = [scene for step in steps for scene in scenes_of(step)]
    # A figure shows all of an example that has only one line.
    example = illustrated(puzzle, start if steps[0].argument else None, scenes)
    return Lesson(name, description, puzzle, steps[0].level, tuple(example))


def _color_lesson() -> Lesson:
    puzzle = Puzzle.from_goal(["b.b.", ".r.b", ".b.."], palette={"r": "#d1342b", "b": "#2563c9"})
    description = (
        "Blocks of different colours need no gap between them. A cell can only take a colour that"
        " both its row and its column have to place, so one line can act as a cross for the other."
    )
    found = hint(puzzle)
    assert found.step
    example = illustrated(puzzle, found.marks, found.scenes[1:])
    return Lesson("colour", description, puzzle, found.step.level, tuple(example))
