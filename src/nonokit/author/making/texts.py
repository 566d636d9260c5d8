"""Words in place of a picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from nonokit.author.aim import Aim
from nonokit.author.making.result import Made, MakeWarning
from nonokit.author.options import TracingOptions
from nonokit.engine.limits import Limits
from nonokit.engine.reasons import plural
from nonokit.errors import OptionError, quoted
from nonokit.grid import UNKNOWN
from nonokit.logic.grading import solve_for_difficulty

# These options are only for pictures, and each is shown with the value that asks for nothing.
_FOR_PICTURES = {
    "threshold": None,
    "crop": True,
    "stretch": False,
    "style": None,
    "candidates": 1,
    "locked": None,
    "columns_first": False,
    "encoding": None,
    "contact_sheet": None,
}


@dataclass(frozen=True)
class Text:
    """It tells words from the name of a picture's file."""

    words: str

    @classmethod
    def checked(cls, words: object) -> Self:
        if not isinstance(words, str):
            raise OptionError(f"{{}} must be a string, not {quoted(words)}", "text")
        return cls(words)


def check_options_for_text(options: Mapping[str, object], has_picture: bool) -> None:
    if has_picture:
        raise OptionError("{} takes the place of a picture, so give only one of the two", "text")
    for name, default in _FOR_PICTURES.items():
        value = options.get(name, default)
        if type(value) is not type(default) or value != default:
            raise OptionError("{} is for a picture, and means nothing with {}", name, "text")


def made_from_text(
    text: Text, options: TracingOptions, aim: Aim, credits: Mapping[str, str], limits: Limits
) -> Made:
    """The puzzle has no title unless one is asked for, as the words would give the answer away."""
    from nonokit.author.text.designs import designs
    from nonokit.author.text.fairness import fair_text

    found = designs(text.words, options.sides, options.invert, limits)
    puzzle = fair_text(found, options.colors, aim, limits).replace(**credits)
    assert puzzle.goal
    warnings = []
    if puzzle.givens:
        given = plural(sum(sign != UNKNOWN for sign in "".join(puzzle.givens)), "cell")
        problem = f"No layout was fair at the grade {aim.level}, so the player is given {given}"
        warnings.append(MakeWarning("given_cells", problem))
    difficulty = solve_for_difficulty(puzzle, limits)
    return Made(
        puzzle=puzzle,
        before=puzzle.goal,
        after=puzzle.goal,
        source=text.words,
        grade=difficulty.level,
        minutes=difficulty.minutes,
        style=None,
        candidates={},
        warnings=tuple(warnings),
    )
