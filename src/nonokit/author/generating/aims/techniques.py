"""Which technique an order names, and the grades at which that can be practised."""

import re
from difflib import get_close_matches

from nonokit.errors import OptionError, quoted
from nonokit.logic.levels import Level
from nonokit.logic.technique_names import TECHNIQUES, TechniqueName

_EASY, _MEDIUM, _HARD, _EXPERT, _LOOKAHEAD, _ = Level

GRADES_OF: dict[TechniqueName, tuple[Level, ...]] = {
    "simple boxes": (_EASY,),
    "finished line": (_EASY,),
    "punctuating": (_MEDIUM, _HARD),
    "glue": (_EASY, _MEDIUM, _HARD),
    "simple spaces": (_MEDIUM, _HARD),
    "forcing": (_EASY, _MEDIUM),
    "joining": (_EASY, _MEDIUM, _HARD),
    "splitting": (_MEDIUM, _HARD),
    "mercury": (_HARD, _EXPERT),
    "every arrangement": (_EXPERT,),
    "edge logic": (_LOOKAHEAD,),
    "internal edge logic": (_LOOKAHEAD,),
    "two-way logic": (_LOOKAHEAD,),
    "smile logic": (_LOOKAHEAD,),
    "summing": (_LOOKAHEAD,),
    "lookahead": (_LOOKAHEAD,),
}
"""At these grades a puzzle can have the technique as its hardest step. The lowest comes first."""

# In a smaller grid, these techniques hardly ever come up at their lowest grade.
_FEWEST_CELLS = {"punctuating": 36, "simple spaces": 36, "joining": 36, "splitting": 144}
# No puzzle can be finished without these, so they are never too advanced.
_BASICS = ("simple boxes", "finished line")


def technique_named(name: object) -> TechniqueName:
    """Takes a name in any letter case, and with anything or nothing between its words."""
    by_letters = {_letters(technique): technique for technique in TECHNIQUES}
    typed = _letters(name) if isinstance(name, str) else ""
    if typed in by_letters:
        return by_letters[typed]
    if typed in ("colour", "color"):
        raise OptionError(
            "{} cannot be colour, as no step has that name; for puzzles in colour, set {} above 1",
            "technique",
            "colors",
        )
    close = [letters for letters in by_letters if typed and typed in letters]
    close = close or get_close_matches(typed, by_letters, 1)
    if 0 < len(close) <= 2:
        meant = " or ".join(quoted(by_letters[letters]) for letters in close)
        raise OptionError(f"{{}} cannot be {quoted(name)}; did you mean {meant}?", "technique")
    raise OptionError(
        f"{{}} must be one of {', '.join(TECHNIQUES)}, not {quoted(name)}", "technique"
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def taught_by(technique: TechniqueName) -> set[str]:
    """The techniques that a player knows after the lesson on this one."""
    return {*_BASICS, *TECHNIQUES[: TECHNIQUES.index(technique) + 1]}


def lowest_grade(technique: TechniqueName, cells: int, colors: int) -> Level:
    """The lowest grade at which the technique comes up in a grid of this many cells."""
    if cells < _FEWEST_CELLS.get(technique, 0):
        return GRADES_OF[technique][1]
    # In black and white, forcing all but always makes the crosses that `medium` can find.
    if technique == "simple spaces" and colors == 1:
        return _HARD
    return GRADES_OF[technique][0]
