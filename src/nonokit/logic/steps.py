"""The levels of difficulty, and one step of reasoning."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from nonokit.clues import Axis


class Level(StrEnum):
    """From the easiest. Compare `rank`, since the levels themselves compare as text."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"

    @property
    def rank(self) -> int:
        """0 for `easy`, up to 5 for `search`."""
        return _RANKS[self]


_RANKS = {level: rank for rank, level in enumerate(Level)}
LINE_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)


class Mark(NamedTuple):
    """A cell and its character or, in colour, the several that it may still take."""

    row: int
    column: int
    value: str


@dataclass(frozen=True, kw_only=True)
class Step:
    axis: Axis
    line: int
    technique: str
    level: Level
    cells: tuple[Mark, ...]
    """What the step newly decides."""
    reason: str
    """Why, in this line's own numbers."""
    conclusion: str
    assumed: Mark | None = None
    """For lookahead, the assumption that fails."""
    chain: tuple["Step", ...] = ()
    """For lookahead, what would follow from it. The last is the contradiction, with no cells."""

    @property
    def text(self) -> str:
        """The reason, any chain, and the conclusion."""
        return " ".join([self.reason, *(step.text for step in self.chain), self.conclusion])

    def to_fields(self) -> dict[str, Any]:
        """The step as JSON writes it."""
        fields: dict[str, Any] = {
            "axis": self.axis,
            "line": self.line,
            "technique": self.technique,
            "level": self.level.value,
            "cells": [list(mark) for mark in self.cells],
            "text": self.text,
        }
        if self.assumed:
            fields["assumed"] = list(self.assumed)
            fields["chain"] = [step.to_fields() for step in self.chain]
        return fields
