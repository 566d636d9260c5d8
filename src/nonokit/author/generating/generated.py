"""A finished puzzle, with its id and its difficulty."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Self

from nonokit.author.gate import gated_difficulty
from nonokit.engine.limits import Limits
from nonokit.grid import Grid
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle

_FACTS = ("id", "grade", "effort", "minutes")


class GeneratedPuzzle(Puzzle):
    """A puzzle from `generate`. It equals the plain `Puzzle`, and `write` stores what it adds."""

    goal: Grid
    id: str
    """It depends on the picture alone, so a puzzle keeps it in every series and release."""
    grade: Level
    effort: float
    minutes: float

    @classmethod
    def _of(cls, puzzle: Puzzle, facts: Mapping[str, object]) -> Self:
        generated = object.__new__(cls)
        vars(generated).update(vars(puzzle), **facts)
        return generated

    def replace(self, **changes: Any) -> Puzzle:  # type: ignore[override]
        """With other clues or given cells it is another puzzle, and so a plain `Puzzle`."""
        puzzle = Puzzle(**self._arguments() | changes)
        if (puzzle.rows, puzzle.columns, puzzle.givens) != (self.rows, self.columns, self.givens):
            return puzzle
        return self._of(puzzle, {name: getattr(self, name) for name in _FACTS})

    def _annotations(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _FACTS} | {"grade": self.grade.value}


def finished(puzzle: Puzzle, highest: Level, limits: Limits) -> GeneratedPuzzle:
    """Takes a puzzle with its goal through the gate, which grades it too."""
    assert puzzle.goal
    grade, effort, minutes = gated_difficulty(puzzle, highest, limits)
    facts = {"id": _id_of(puzzle.goal), "grade": grade, "effort": effort, "minutes": minutes}
    return GeneratedPuzzle._of(puzzle, facts)


def _id_of(picture: Grid) -> str:
    digest = sha256("".join(picture.rows).encode()).hexdigest()
    return f"{picture.width}x{picture.height}-{digest[:12]}"
