"""The levels of difficulty."""

from enum import StrEnum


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


_RANKS = {level: rank for rank, level in enumerate(Level)}
LINE_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
