"""The rules that the core answers for both Python and JavaScript.

They are the difficulty, the check of a player's marks, the next move, and the cells that
vary. core/nonokit.h describes each question and its lists, and core/questions/ works them out.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, OutOfMemoryError
from nonokit.grid import Grid, Planes

# The constants of core/nonokit.h.
_GRADING, _MARK_CHECK, _VARYING = 0, 2, 6
_GRADE, _FIT, _WRONG_MARKS, _CONFLICT = 0, 4, 5, 6
_MOVE, _OBVIOUS, _TURNS, _VARYING_CELLS, _MEASURES = 7, 9, 10, 11, 15


def ask_difficulty(solver: Solver, limits: Limits) -> tuple[int, float, float | None]:
    """The rank of the grade, the effort and any minutes of a puzzle that has one solution."""
    solver.ask(_GRADING)
    solver.work_on(_GRADING, limits)
    rank, millions, tenths, hundredths = solver.answer(_GRADING, _GRADE)
    return rank, (millions * 10_000_000 + tenths) / 10, None if hundredths < 0 else hundredths / 100


def last_measures(solver: Solver) -> list[int]:
    """What the minutes of the last `ask_difficulty` came from."""
    return list(solver.answer(_GRADING, _MEASURES))


class Fit(IntEnum):
    """How a player's marks fit the puzzle."""

    UNCHECKED = 0
    """A limit came before that was known."""
    FITTING = 1
    """One solution has them all."""
    MISTAKEN = 2
    UNSOLVABLE = 3
    """The puzzle has no solution, whatever is marked."""


class MarkCheck(NamedTuple):
    fit: Fit
    thorough: bool
    """Whether every mark was checked by itself."""
    wrong: Sequence[int]
    """The cells whose marks no solution has."""
    conflict: Sequence[int]
    """If there are none of those, cells whose marks no solution has together."""


def check_marks(solver: Solver, marks: Planes, limits: Limits) -> MarkCheck:
    """Checks marks against every solution. At a limit, it gives what is known by then."""
    puzzle = solver.puzzle
    known = [puzzle.goal] if puzzle.goal and puzzle.is_solution(puzzle.goal) else []
    with solver.assuming(marks):
        solver.ask(_MARK_CHECK, known)
        with suppress(LimitError):
            solver.work_on(_MARK_CHECK, limits)
        fit, thorough = solver.answer(_MARK_CHECK, _FIT)
        wrong = solver.answer(_MARK_CHECK, _WRONG_MARKS)
        return MarkCheck(Fit(fit), bool(thorough), wrong, solver.answer(_MARK_CHECK, _CONFLICT))


class Aim(IntEnum):
    """What a move must lead to. Each is a question of the core."""

    ANY_MARK = 3
    PAINT = 4
    """A cell to paint, with crosses only as steps on the way."""
    UNOBVIOUS_MARK = 5
    """The same as ANY_MARK once the obvious crosses are made, or as PAINT if there is no cross."""


class Turn(NamedTuple):
    """Parallel lines, each of which makes a level's move without marking a wanted cell."""

    rank: int
    lines: list[int]


class NextMove(NamedTuple):
    line: int | None
    """None if line logic marks no other cell."""
    rank: int
    """That of the lowest level at which it does."""
    painting: bool
    obvious: Sequence[int]
    """The cells that were first crossed as obvious."""
    turns: list[Turn]
    """The moves that lead up to it."""
    is_solved: bool
    """Whether every block is painted already, so that there is no move to make."""


def next_move(solver: Solver, marks: Planes, aim: Aim, limits: Limits) -> NextMove | None:
    """None if it comes to a clue that the marks break."""
    with solver.assuming(marks):
        solver.ask(aim)
        if solver.work_on(aim, limits) is Status.EXHAUSTED:
            return None
        line, rank, painting, open_cells = solver.answer(aim, _MOVE)
        obvious, numbers = solver.answer(aim, _OBVIOUS), solver.answer(aim, _TURNS)
    moves = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    turns = [
        Turn(level, [moved for _, _, moved in group])
        for (_, level), group in groupby(moves, key=lambda move: move[:2])
    ]
    return NextMove(
        line if line >= 0 else None, rank, bool(painting), obvious, turns, not open_cells
    )


class Varying(NamedTuple):
    cells: Sequence[int]
    """Each was seen to differ between two solutions."""
    complete: bool
    """Whether every other cell is proven to be the same in all. A limit may come first."""


def varying_cells(solver: Solver, solutions: Sequence[Grid], limits: Limits) -> Varying:
    """Goes on with a solver that has just found these solutions, and no others."""
    complete = False
    solver.ask(_VARYING, solutions)
    with suppress(LimitError, OutOfMemoryError):
        solver.work_on(_VARYING, limits)
        complete = True
    return Varying(solver.answer(_VARYING, _VARYING_CELLS), complete)
