"""The levels of difficulty."""

from enum import StrEnum
from typing import Literal, TypeAlias

from nonokit.errors import PuzzleError, quoted


class Level(StrEnum):
    """A level equals its name, but is ordered by difficulty, even when compared with a name."""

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

    def __lt__(self, other: str) -> bool:
        return self.rank < _rank_of(other) if isinstance(other, str) else NotImplemented

    def __le__(self, other: str) -> bool:
        return self.rank <= _rank_of(other) if isinstance(other, str) else NotImplemented

    def __gt__(self, other: str) -> bool:
        return self.rank > _rank_of(other) if isinstance(other, str) else NotImplemented

    def __ge__(self, other: str) -> bool:
        return self.rank >= _rank_of(other) if isinstance(other, str) else NotImplemented


def _rank_of(name: str) -> int:
    # Returning NotImplemented for other text would let Python compare it by the alphabet.
    if name not in _RANKS:
        raise PuzzleError(f"{quoted(name)} is not a level; choose from {', '.join(Level)}")
    return _RANKS[name]


# An option of this type takes a level or its name, and a type checker refuses a misspelt name.
Grade: TypeAlias = Level | Literal["easy", "medium", "hard", "expert", "lookahead", "search"]

_RANKS: dict[str, int] = {level: rank for rank, level in enumerate(Level)}
LINE_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
