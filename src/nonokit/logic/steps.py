"""The levels of difficulty, and one step of reasoning."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from nonokit.puzzle import Axis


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
    text: str
    """The reason and the conclusion, in this line's own numbers."""
    reason: str
    """The start of `text`, without the conclusion."""
    assumed: Mark | None = None
    """For lookahead, the assumption that fails."""
    chain: tuple["Step", ...] = ()
    """For lookahead, what would follow from it. The last is the contradiction, with no cells."""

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
