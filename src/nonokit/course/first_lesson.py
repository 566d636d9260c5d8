"""The first lesson: what a clue means, what a cross is for, and a first picture.

It must start before Python has loaded, so the answer to every try is worked out beforehand.
"""

from collections.abc import Iterator
from itertools import product
from operator import xor
from typing import NamedTuple

from nonokit.clues import Line, clue_of, clue_text
from nonokit.course.judging import Answer, Outcome
from nonokit.course.marks import clash, marked, new_marks, refutation
from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid, cut_into_rows
from nonokit.logic.contradictions import contradiction
from nonokit.logic.lessons import lone_row
from nonokit.logic.levels import Level
from nonokit.logic.scenes import Scene
from nonokit.logic.steps import Mark
from nonokit.logic.wording import conclusion
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle

ANCHOR, TITLE, GIST = "start", "First steps", "Clues, crosses and a first picture"
_RUB_OUT = "Mark a cell again to rub it out."


class Drill(NamedTuple):
    """A drill is one line, in which each try is answered as it is made."""

    puzzle: Puzzle
    task: str
    praise: str
    shown: str
    """These cells are one right answer. Crosses are asked for only if it leaves no cell empty."""

    @property
    def has_tools(self) -> bool:
        """The choice of paint or cross is not shown until there are crosses."""
        return BLANK in self.shown

    @property
    def scene(self) -> Scene:
        """This shows the answer to a player who asks for it."""
        board = WorkingBoard(self.puzzle)
        line = next(line for line, clue in enumerate(board.clues) if clue)
        return _showing(board, line, new_marks(board, self._grid(self.shown)))

    def _grid(self, cells: str) -> Grid:
        return cut_into_rows(cells, self.puzzle.width)

    def answers(self) -> dict[str, Answer]:
        """Has each way to mark the cells that is right or wrong, and not merely unfinished."""
        start = "".join(WorkingBoard(self.puzzle).grid())
        options = [UNKNOWN + BLANK + FILLED if cell == UNKNOWN else cell for cell in start]
        tries = map("".join, product(*options))
        return {cells: answer for cells in tries if (answer := self._answer(cells))}

    def _answer(self, cells: str) -> Answer | None:
        board = WorkingBoard(self.puzzle)
        tried = new_marks(board, self._grid(cells))
        (clue,) = filter(None, board.clues)
        painted = clue_of(cells.replace(UNKNOWN, BLANK))
        if not (broken := clash(board, [], tried)):
            has_crosses = UNKNOWN not in cells or UNKNOWN in self.shown
            is_done = painted == clue and has_crosses
            return Answer(Outcome.FOUND, (Scene(self.praise),)) if is_done else None
        words = contradiction(broken.board, broken.line)
        if painted != clue and cells.count(FILLED) >= self.shown.count(FILLED):
            words = f"Your cells read {clue_text(painted)}, but the clue is {clue_text(clue)}."
        return Answer(Outcome.IMPOSSIBLE, (Scene(f"{words} {_RUB_OUT}"),), broken.marks)


DRILLS = (
    Drill(
        lone_row([3], "?????"),
        "The number is a clue: paint 3 cells, side by side. Tap or click each, or drag.",
        "That is a block of 3. It could lie elsewhere too: in a puzzle, the columns decide.",
        "?###?",
    ),
    Drill(
        lone_row([3, 1], "?????"),
        "Two numbers are two blocks, in that order, with a gap between. Paint them.",
        "Right: a 3, a gap, and a 1.",
        "###?#",
    ),
    Drill(
        lone_row([2], "?##??"),
        "This row has its 2, so its other cells stay blank. Choose Cross, and cross them.",
        "A cross is your note that a cell is blank.",
        ".##..",
    ),
    Drill(
        Puzzle([None] * 5, [[3]], givens=[*"?.???"]),
        "Columns have clues too, read downwards. No block can lie on a cross, so where is the 3?",
        "Right. The cross left it only one place.",
        "?.###",
    ),
)

PICTURE = Puzzle.from_goal(["#...#", "#####", "#.#.#", "#####", ".#.#."])
PICTURE_TASK = "Now a picture. Every row and column must meet its clue."
PICTURE_PRAISE = "An owl! That is your first nonogram, and you never had to guess."


class _Guidance(NamedTuple):
    line: Line
    mark: str
    """The player makes this mark wherever the line's clue calls for it."""
    words: str
    is_lit: bool = True


_ALONE = "Now finish it yourself. The grey clues are already met."
_GUIDANCE = (
    _Guidance(
        Line("row", 1), FILLED, "Start with a big number. Row 2 needs all 5 cells: paint them."
    ),
    _Guidance(Line("row", 3), FILLED, "So does row 4."),
    _Guidance(
        Line("row", 2), FILLED, "Row 3 has three 1s. With gaps between, they just fit. Paint them."
    ),
    _Guidance(Line("row", 2), BLANK, "Row 3 is complete, so cross its gaps."),
    _Guidance(
        Line("column", 1), FILLED, "Column 2 needs a 1, then a 2. Paint where the 2 can grow."
    ),
    _Guidance(Line("column", 3), FILLED, "Column 4 is the same."),
    _Guidance(Line("row", 4), BLANK, "Row 5 now has its 1 and 1. Cross the rest."),
    _Guidance(Line("column", 0), FILLED, _ALONE, is_lit=False),
    _Guidance(Line("column", 4), FILLED, _ALONE, is_lit=False),
)


class Guide(NamedTuple):
    """A guide leads through one line of the picture, once the guides before it have been done."""

    scene: Scene
    shown: Scene
    """This has the line's cells, for a player who asks."""
    wrong: list[Answer]
    """These answer each mark that the picture does not have."""


def guides() -> Iterator[Guide]:
    board = WorkingBoard(PICTURE)
    for line, mark, words, is_lit in _GUIDANCE:
        wrong = [_wrong(board, each) for each in new_marks(board, _inverse(PICTURE))]
        number, solved = board.geometry.number(line), board.copy()
        solved.write(number, board.states[number].lost_at(Level.EXPERT))
        cells = [each for each in new_marks(board, solved.grid()) if each.value == mark]
        yield Guide(Scene(words, (line,) if is_lit else ()), _showing(board, number, cells), wrong)
        board = marked(board, cells)


def _showing(board: WorkingBoard, line: int, cells: list[Mark]) -> Scene:
    """Says and shows what to mark in a line."""
    state, name = board.states[line], board.lines[line]
    lost = tuple(map(xor, state.possible, marked(board, cells).states[line].possible))
    return Scene(conclusion(name, state, lost, board.names), (name,), cells=tuple(cells))


def _inverse(puzzle: Puzzle) -> Grid:
    assert puzzle.goal
    return Grid.from_bools([not cell for cell in row] for row in puzzle.goal.to_bools())


def _wrong(board: WorkingBoard, mark: Mark) -> Answer:
    trial = marked(board, [mark])
    if (line := trial.broken_line()) is not None:
        scene = Scene(f"{contradiction(trial, line)} {_RUB_OUT}", broken=board.lines[line])
    else:
        broken = refutation(board, mark)[-1].broken
        scene = Scene(f"No need to guess: that would break {broken} later on. {_RUB_OUT}")
    return Answer(Outcome.IMPOSSIBLE, (scene,), (mark,))
