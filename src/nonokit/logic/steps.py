"""One step of reasoning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nonokit.clues import Axis, Line
from nonokit.logic.across.exhibits import Exhibit
from nonokit.logic.levels import Level
from nonokit.logic.line.line_facts import LineFacts
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.puzzle import Puzzle

LAST_RESORT = "lookahead"
"""This is the technique of a step across lines that has no better name."""


class Mark(NamedTuple):
    """A mark gives a cell its character or, in colour, the several that it may still take."""

    row: int
    column: int
    value: str


class Inference(NamedTuple):
    """One line's clue decides some of its cells."""

    line: Line
    cells: tuple[Mark, ...]


@dataclass(frozen=True, kw_only=True)
class Case:
    """A case supposes something, and follows where that leads."""

    supposed: tuple[Mark, ...]
    follows: tuple[Inference, ...] = ()
    """Each of these follows from those before it."""
    broken: Line | None = None
    """This line could then no longer meet its clue."""
    stages: tuple[str, ...]
    """These sentences tell the case in order."""
    told_by: tuple[int, ...] = field(default=(), repr=False)
    """For each inference, this is the index of the stage that tells it."""
    exhibits: Mapping[int, Exhibit] = field(default_factory=dict, repr=False, compare=False)
    """Some of the stages, given by their indexes, have a line to draw."""

    @property
    def text(self) -> str:
        return " ".join(self.stages)

    def to_fields(self) -> dict[str, Any]:
        return {
            "supposed": as_lists(self.supposed),
            "follows": [at.to_fields() | {"cells": as_lists(cells)} for at, cells in self.follows],
            "broken": self.broken and self.broken.to_fields(),
            "text": self.text,
        }


@dataclass(frozen=True, kw_only=True)
class Argument:
    """An argument is the reasoning of a step that uses several lines."""

    lines: tuple[Line, ...]
    """These are the line in which something is tried, the two of a smile, or those summed."""
    block: int | None = None
    """This is the place in its clue of the block that is tried."""
    color: str | None = None
    """This is the character of the cells that are summed."""
    opening: str = ""
    """These words come before the cases, and suppose nothing."""
    cases: tuple[Case, ...]
    opening_exhibit: Exhibit | None = field(default=None, repr=False, compare=False)
    closing_exhibit: Exhibit | None = field(default=None, repr=False, compare=False)
    """This shows how the step's cells follow once the cases are told."""

    def to_fields(self) -> dict[str, Any]:
        return {
            "lines": [line.to_fields() for line in self.lines],
            "block": self.block,
            "color": self.color,
            "cases": [case.to_fields() for case in self.cases],
        }


class LineChange(NamedTuple):
    """One line of a puzzle as it stood before a step, and the options that the step took."""

    puzzle: Puzzle
    before: LineState
    lost: CellsByColor


@dataclass(frozen=True, kw_only=True)
class Step:
    axis: Axis
    line: int
    technique: str
    level: Level
    cells: tuple[Mark, ...]
    """A step lists only the cells that it newly decides."""
    reason: str
    """The reason is given in the line's own numbers."""
    conclusion: str
    facts: LineFacts | None = None
    """A step that decides cells from one line alone has facts, from which its words are made."""
    change: LineChange | None = field(default=None, repr=False, compare=False)
    """With the facts, this is all that is needed to draw a step on one line."""
    assumed: Mark | None = None
    """Only the last resort has an assumption, which is shown to fail."""
    chain: tuple["Step", ...] = ()
    """These steps follow from the assumption. The last is the contradiction, with no cells."""
    argument: Argument | None = None
    """A step that uses several lines has an argument."""

    @property
    def grounds(self) -> str:
        """The grounds are the reason and, for the last resort, its chain in brief."""
        if self.technique == LAST_RESORT and self.argument:
            return self.argument.cases[0].text
        return self.reason

    @property
    def text(self) -> str:
        return f"{self.grounds} {self.conclusion}"

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        from nonokit.logic.figures.notebook import step_html

        return step_html(self)

    def to_fields(self) -> dict[str, Any]:
        """Returns the step as JSON writes it."""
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
