"""Checks on the sizes and grades that authors ask for."""

import re
from typing import TypeAlias

from nonokit.errors import PuzzleError, quoted
from nonokit.logic.steps import LINE_LEVELS, Level

GRADES = (*LINE_LEVELS, Level.LOOKAHEAD)
"""The grades at which a puzzle can be fair."""

Size: TypeAlias = int | tuple[int, int] | str
"""One number, `(width, height)`, or either as text: `15` or `20x15`."""


def level_of(grade: str) -> Level:
    if not isinstance(grade, str) or grade.lower() not in GRADES:
        raise PuzzleError(f"the grade must be one of {', '.join(GRADES)}, not {quoted(grade)}")
    return Level(grade.lower())


def sides_of(size: Size, most: int) -> tuple[int, ...]:
    """The one or two numbers of a size."""
    sides: tuple[object, ...] = tuple(size) if isinstance(size, tuple | list) else (size,)
    if isinstance(size, str) and re.fullmatch(r" *\d{1,9} *([xX×] *\d{1,9} *)?", size):
        sides = tuple(map(int, re.findall(r"\d+", size)))
    numbers = tuple(side for side in sides if type(side) is int)
    if numbers != sides or len(numbers) not in (1, 2):
        raise PuzzleError(
            f"the size must be a number, or a width and a height as in 20x15, not {quoted(size)}"
        )
    if not all(1 <= side <= most for side in numbers):
        raise PuzzleError(
            f"each side must be from 1 to {most} cells, but the size is {quoted(size)}"
        )
    return numbers
