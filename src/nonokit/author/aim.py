"""The grade that a puzzle is to have, and how to search for it."""

from typing import NamedTuple, Self

from nonokit.author.options import level_of
from nonokit.engine.options import check_whole
from nonokit.errors import LimitError
from nonokit.logic.levels import Grade, Level


class Unmet(LimitError):
    """A search ran its course without finding what was asked for, though that may exist."""


class Aim(NamedTuple):
    level: Level
    """The hardest grade allowed."""
    is_exact: bool = False
    """Whether an easier grade will not do."""
    effort: int = 1
    seed: int = 0

    @classmethod
    def checked(cls, grade: Grade, is_exact: bool, effort: int, seed: int) -> Self:
        effort, seed = check_whole("effort", effort, 1), check_whole("seed", seed)
        return cls(level_of(grade), bool(is_exact), effort, seed)

    @property
    def too_easy(self) -> Level | None:
        """The highest level that must not be enough to finish the puzzle, if there is one."""
        if self.is_exact and self.level is not Level.EASY:
            return list(Level)[self.level.rank - 1]
        return None
