"""Checks on the sizes, grades and ways of tracing that authors ask for."""

import re
from typing import Final, Literal, NamedTuple, Self, TypeAlias, get_args

from nonokit.arguments import as_whole, is_list
from nonokit.engine.options import check_whole
from nonokit.errors import PuzzleError, quoted
from nonokit.logic.levels import LINE_LEVELS, Level

GRADES = (*LINE_LEVELS, Level.LOOKAHEAD)
"""The grades at which a puzzle can be fair."""

Size: TypeAlias = int | tuple[int, int] | str
"""One number, `(width, height)`, or either as text: `15` or `20x15`."""


Style: TypeAlias = Literal["shaded", "silhouette", "outline", "negative", "threshold"]
STYLES: tuple[Style, ...] = get_args(Style)
THRESHOLD: Final = "threshold"
MAX_SIDE, MAX_COLORS = 200, 26


class TracingOptions(NamedTuple):
    """The options of `from_picture` that say how pixels become cells."""

    sides: tuple[int, ...] = ()
    colors: int | None = None
    threshold: int | None = None
    invert: bool = False
    crop: bool = True
    stretch: bool = False
    style: str | None = None

    @property
    def repaints(self) -> bool:
        return bool(self.colors or self.threshold or self.invert or self.style)

    def checked(self) -> Self:
        colors = _up_to(MAX_COLORS, "colors", self.colors)
        threshold = _up_to(255, "threshold", self.threshold)
        style, by_brightness = self.style, self.invert or threshold
        if style not in (None, *STYLES):
            raise PuzzleError(f"the style must be one of {', '.join(STYLES)}, not {quoted(style)}")
        if colors and by_brightness:
            raise PuzzleError("threshold and invert are for black and white, so not for colors")
        if colors and style not in (None, "shaded", "outline")[: 1 + colors]:
            raise PuzzleError("with colors the style is shaded or, with two or more, outline")
        if by_brightness and style not in (None, THRESHOLD):
            raise PuzzleError(f"the style {style} takes no threshold and cannot be inverted")
        return self._replace(colors=colors, threshold=threshold)


def _up_to(most: int, name: str, value: int | None) -> int | None:
    if value is None:
        return None
    if (number := check_whole(name, value, 1)) > most:
        raise PuzzleError(f"{name} must be {most} or less, not {quoted(number)}")
    return number


def level_of(grade: str, allowed: tuple[Level, ...] = GRADES) -> Level:
    if not isinstance(grade, str) or grade.lower() not in allowed:
        raise PuzzleError(f"the grade must be one of {', '.join(allowed)}, not {quoted(grade)}")
    return Level(grade.lower())


def sides_of(size: Size, most: int) -> tuple[int, ...]:
    """Returns the one or two numbers of a size."""
    sides: tuple[object, ...] = tuple(size) if is_list(size) else (size,)
    if isinstance(size, str) and re.fullmatch(r" *\d{1,9} *([xX×] *\d{1,9} *)?", size):
        sides = tuple(map(int, re.findall(r"\d+", size)))
    numbers = tuple(number for side in sides if (number := as_whole(side)) is not None)
    if len(numbers) != len(sides) or len(numbers) not in (1, 2):
        raise PuzzleError(
            f"the size must be a number, or a width and a height as in 20x15, not {quoted(size)}"
        )
    if not all(1 <= side <= most for side in numbers):
        raise PuzzleError(
            f"each side must be from 1 to {most} cells, but the size is {quoted(size)}"
        )
    return numbers
