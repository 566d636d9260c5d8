"""The levels of difficulty."""

from enum import StrEnum
from typing import Literal, TypeAlias


class Level(StrEnum):
    """The easiest comes first. Compare `rank`, since the levels themselves compare as text."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"

    @property
    def rank(self) -> int:
        """The rank is 0 for `easy`, and rises to 5 for `search`."""
        return _RANKS[self]


# An option of this type takes a level or its name, and a type checker refuses a misspelt name.
Grade: TypeAlias = Level | Literal["easy", "medium", "hard", "expert", "lookahead", "search"]

_RANKS = {level: rank for rank, level in enumerate(Level)}
LINE_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
