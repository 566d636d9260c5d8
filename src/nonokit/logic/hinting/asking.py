"""The function that programs call for a hint, or for several in a row."""

import os
from collections.abc import Callable, Iterator
from typing import overload

from nonokit.engine.options import check_puzzle, check_whole, limits_from
from nonokit.grid import UNKNOWN, Grid, GridLike, with_marks
from nonokit.logic.hinting.advice import advise
from nonokit.logic.hinting.hints import Hint
from nonokit.puzzle import Puzzle, check_grid, geometry_of

TIMEOUT = 10.0


@overload
def hint(
    puzzle: Puzzle,
    marks: GridLike | os.PathLike[str] | None = ...,
    *,
    timeout: float | None = ...,
    skip_obvious: bool = ...,
    count: None = ...,
    save_marks: str | os.PathLike[str] | None = ...,
) -> Hint: ...
@overload
def hint(
    puzzle: Puzzle,
    marks: GridLike | os.PathLike[str] | None = ...,
    *,
    timeout: float | None = ...,
    skip_obvious: bool = ...,
    count: int,
    save_marks: str | os.PathLike[str] | None = ...,
) -> list[Hint]: ...
def hint(
    puzzle: Puzzle,
    marks: GridLike | os.PathLike[str] | None = None,
    *,
    timeout: float | None = TIMEOUT,
    skip_obvious: bool = False,
    count: int | None = None,
    save_marks: str | os.PathLike[str] | None = None,
) -> Hint | list[Hint]:
    """Checks a player's marks and, if one solution has them all, gives the easiest next step.

    `marks` is a grid, or the `Path` of a file of marks. Without it, those that were saved with the
    puzzle are taken, if any. `skip_obvious` takes the obvious crosses as made, and leads a player
    who has made none to a cell to paint.

    With `count`, it returns a list of up to that many hints in a row, which share the `timeout`.
    The marks after the hints are written to the file `save_marks`.
    """
    check_puzzle(puzzle)
    if count is not None:
        count = check_whole("count", count, 1)
    if isinstance(marks, os.PathLike):
        from nonokit.formats.marks import read_marks

        marks = read_marks(marks, puzzle)
    grid, limits = checked_marks(puzzle, marks), limits_from(timeout)
    series = hints_in_a_row(puzzle, grid, count or 1, lambda: limits.seconds_left, skip_obvious)
    if save_marks is None:
        hints = list(series)
    else:
        # Most hints save nothing, and need not load the readers of formats.
        from nonokit.formats.saving_marks import marks_file, refuse_own_picture

        refuse_own_picture(save_marks, puzzle, grid)
        with marks_file(save_marks, puzzle) as save:
            hints = list(series)
            save(marks_after(hints[-1]))
    return hints[0] if count is None else hints


def checked_marks(puzzle: Puzzle, marks: GridLike | None) -> Grid:
    """Returns the marks to start from, which by default are those saved with the puzzle."""
    marks = puzzle.saved if marks is None else marks
    if marks is None:
        marks = geometry_of(puzzle).outlined(Grid([UNKNOWN * puzzle.width] * puzzle.height))
    return check_grid(puzzle, marks, "marks")


def seconds_for_each(timeout: float | None) -> Callable[[], float]:
    """A given timeout covers a whole series. Without one, each hint has the usual time."""
    limits = limits_from(timeout)
    return lambda: TIMEOUT if timeout is None else limits.seconds_left


def hints_in_a_row(
    puzzle: Puzzle, marks: Grid, count: int, seconds: Callable[[], float], skip_obvious: bool
) -> Iterator[Hint]:
    """Yields each hint from the marks that the last one leaves, up to one that changes no mark.

    `seconds` says how long the next hint may take.
    """
    for _ in range(count):
        found = advise(puzzle, marks, seconds(), skip_obvious)
        yield found
        if not found.cells:
            return
        marks = marks_after(found)


def marks_after(found: Hint) -> Grid:
    """Returns the board of a player who has marked a step's cells, or rubbed out the wrong marks.

    Obvious crosses stay undrawn, since a player with no crosses is led to cells to paint. Of marks
    that are wrong only together, the player must choose which to take back.
    """
    if found.kind == "mistake":
        marks = [(row, column, UNKNOWN) for row, column, _ in found.cells]
    else:
        marks = [*found.cells]
    return with_given_cells(found.puzzle, with_marks(found.marks, marks))


def with_given_cells(puzzle: Puzzle, marks: Grid) -> Grid:
    """Adds the cells that are known from the start, wherever the player has made no mark."""
    narrowed = marks.narrowed
    given = [
        (r, c, symbol)
        for r, row in enumerate(puzzle.givens or ())
        for c, symbol in enumerate(row)
        if symbol != UNKNOWN and marks[r, c] == UNKNOWN and (r, c) not in narrowed
    ]
    return with_marks(marks, given)
