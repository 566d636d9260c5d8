"""The levels of difficulty, and one step of reasoning."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from nonokit.clues import Axis, Line
from nonokit.logic.line.line_facts import LineFacts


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
LAST_RESORT = "lookahead"
"""The technique of a step across lines that has no better name."""
LINE_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)


class Mark(NamedTuple):
    """A cell and its character or, in colour, the several that it may still take."""

    row: int
    column: int
    value: str


class Inference(NamedTuple):
    """What one line's clue makes of its cells."""

    line: Line
    cells: tuple[Mark, ...]


@dataclass(frozen=True, kw_only=True)
class Case:
    """Something supposed, and where it leads."""

    supposed: tuple[Mark, ...]
    follows: tuple[Inference, ...] = ()
    """In order, each from those before it."""
    broken: Line | None = None
    """The line that could then no longer meet its clue."""
    stages: tuple[str, ...]
    """A sentence for each of those."""

    @property
    def text(self) -> str:
        return " ".join(self.stages)

    def to_fields(self) -> dict[str, Any]:
        return {
            "supposed": as_lists(self.supposed),
            "follows": [line_fields(at) | {"cells": as_lists(cells)} for at, cells in self.follows],
            "broken": self.broken and line_fields(self.broken),
            "text": self.text,
        }


@dataclass(frozen=True, kw_only=True)
class Argument:
    """The reasoning of a step that uses several lines."""

    lines: tuple[Line, ...]
    """That of the block or cell that is tried, the two of a smile, or those that are summed."""
    block: int | None = None
    """The place in its clue of the block that is tried."""
    color: str | None = None
    """The character of the cells that are summed."""
    cases: tuple[Case, ...]

    def to_fields(self) -> dict[str, Any]:
        return {
            "lines": [line_fields(line) for line in self.lines],
            "block": self.block,
            "color": self.color,
            "cases": [case.to_fields() for case in self.cases],
        }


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
    facts: LineFacts | None = None
    """For a step that decides cells from one line alone, what its words are made from."""
    assumed: Mark | None = None
    """For the last resort alone, the assumption that fails."""
    chain: tuple["Step", ...] = ()
    """What would follow from it. The last is the contradiction, with no cells."""
    argument: Argument | None = None
    """For a step that uses several lines."""

    @property
    def grounds(self) -> str:
        """The reason and, for the last resort, its chain in brief."""
        if self.technique == LAST_RESORT and self.argument:
            return self.argument.cases[0].text
        return self.reason

    @property
    def text(self) -> str:
        return f"{self.grounds} {self.conclusion}"

    def to_fields(self) -> dict[str, Any]:
        """The step as JSON writes it."""
        fields: dict[str, Any] = {
            "axis": self.axis,
            "line": self.line,
            "technique": self.technique,
            "level": self.level.value,
            "cells": as_lists(self.cells),
            "text": self.text,
        }
        if self.facts:
            fields["facts"] = self.facts.to_fields()
        if self.assumed:
            fields["assumed"] = list(self.assumed)
            fields["chain"] = [step.to_fields() for step in self.chain]
        if self.argument:
            fields["argument"] = self.argument.to_fields()
        return fields


def as_lists(marks: Iterable[Mark]) -> list[list[int | str]]:
    return [list(mark) for mark in marks]


def line_fields(line: Line) -> dict[str, Any]:
    return {"axis": line.axis, "line": line.number}
