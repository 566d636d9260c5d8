"""Each technique with a worked example. The real rules solve it, so the diagram cannot drift."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from nonokit.engine.solver import Solver
from nonokit.logic.explaining import next_step
from nonokit.logic.figures.illustrations import Illustration, illustrated
from nonokit.logic.hinting.asking import hint
from nonokit.logic.levels import Level
from nonokit.logic.scenes import scenes_of
from nonokit.logic.steps import Step
from nonokit.logic.technique_names import TECHNIQUES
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


def lone_row(clue: Sequence[int], cells: str) -> Puzzle:
    """Returns a puzzle of one row with these marks, whose columns have no clues."""
    return Puzzle([clue], [None] * len(cells), givens=[cells])


_EXAMPLES = {
    "simple boxes": (
        "A long block has little room to move. Push the blocks as far as they go to one end of the"
        " line, and then to the other. Wherever the same block lies both times, it must always"
        " lie, so fill those cells.",
        lone_row([4, 2], "?????????"),
    ),
    "finished line": (
        "Count the cells. If a line already has every filled cell that its clue asks for, cross"
        " the rest. If it has only just enough cells without a cross, fill them all.",
        lone_row([3, 1], "?###??#?"),
    ),
    "punctuating": (
        "A block that already has its full length cannot grow. Cross the cell at each end of it,"
        " as a full stop ends a sentence.",
        lone_row([1, 3], "????###???"),
    ),
    "glue": (
        "A filled cell near an edge or a cross is part of a block that cannot go far that way."
        " So the block has to stretch the other way, and you can fill as far as it must reach.",
        lone_row([5], "?#????????"),
    ),
    "simple spaces": (
        "A block that has to cover a filled cell can stretch only so far from it, either way."
        " Cross the cells that no block can reach.",
        lone_row([3], "????#????"),
    ),
    "forcing": (
        "No block can lie on a cross, so crosses cut a line into spaces. Cross a space that is too"
        " short for any block. If a block has to go in a tight space, push it to both ends of"
        " that space, and fill the cells that it covers both times.",
        lone_row([3, 2], "????.?.??.??"),
    ),
    "joining": (
        "If two filled cells can only be parts of the same block, fill the cells between them,"
        " since a block has no holes.",
        lone_row([4], "???#??#???"),
    ),
    "splitting": (
        "Look at one open cell between two filled ones. If filling it would make a block longer"
        " than the clue allows, cross it.",
        lone_row([2, 2], "???#?#????"),
    ),
    "mercury": (
        "Push the first or last block against its edge. If it would then touch a filled cell and"
        " become too long, it cannot lie there, so cross the cell at the edge. The block pulls"
        " away, as mercury does from the wall of a glass.",
        lone_row([3, 2], "???#????????"),
    ),
    "every arrangement": (
        "When no quicker rule helps, list every way to place the line's blocks that agrees with"
        " its marks. Fill a cell that is filled in all of them, and cross one that is filled in"
        " none.",
        lone_row([1, 2], "????#.??"),
    ),
    "edge logic": (
        "When no single line helps, try a block in one place along an edge of the grid. Each cell"
        " that it fills starts a block in the line that crosses it, so you can see what would"
        " happen further in. If that breaks a clue there, the block cannot be in that place.",
        _picture("..##. ##... .#..# ....#"),
    ),
    "internal edge logic": (
        "Edge logic works away from the edge too. Try a block in one place, and see what the lines"
        " that cross it would have to do. If that breaks the clue of a line alongside, the block"
        " cannot be in that place.",
        _picture("..## .#.. ##.. .#.. #..# ...#"),
    ),
    "two-way logic": (
        "If a block has only two places left, try each of them, and follow it a little way. A cell"
        " that comes out the same both times can be marked, whichever place is right.",
        _picture("#..# #... ..#. .##."),
    ),
    "smile logic": (
        "Sometimes each column needs one more filled cell, in one of the same two rows. Then"
        " wherever one row is filled, the other is blank, and often only one way meets both clues."
        " A 2 has to sit between two 1s, which draws a smile. Two columns work alike.",
        _picture("#..# .##."),
    ),
    "summing": (
        "Add up the clues of the first few rows. Then push every column's blocks up, or down, and"
        " count the cells that land in those rows. If the two numbers are equal, each column must"
        " have just as many cells there as it has when pushed. This works from any edge.",
        _picture("#... .#.. #..# .##."),
    ),
    "lookahead": (
        "When nothing else helps, suppose that one cell is filled, or blank, and work out what"
        " would follow, line by line. If you reach a clue that cannot be met, you supposed wrongly,"
        " so mark that cell the other way.",
        _picture("...##. ##.#.. ...#.# .##..# .#..#. ..#..."),
    ),
}


@cache
def lessons() -> tuple[Lesson, ...]:
    """Returns a lesson for every technique, and one for colour, in the order to learn them."""
    found = [_lesson(name, *_EXAMPLES[name]) for name in TECHNIQUES]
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
    puzzle = Puzzle.from_goal(["b.b.", ".r.b", ".b.."], palette={"r": "#d1342b", "b": "#5aa9f0"})
    description = (
        "Each number has a colour. Blocks of one colour need a gap between them, but blocks of"
        " different colours may touch. A cell can only take a colour that is in the clues of both"
        " its row and its column, so ruling a colour out works like a cross for that colour."
    )
    found = hint(puzzle)
    assert found.step
    example = illustrated(puzzle, found.marks, found.scenes[1:])
    return Lesson("colour", description, puzzle, found.step.level, tuple(example))
