"""One nudge for a player: a mistake in the marks, or the easiest next step."""

from dataclasses import dataclass, field
from typing import Any, Literal

from nonokit.grid import Grid
from nonokit.logic.scenes import Scene
from nonokit.logic.steps import Mark, Step, as_lists
from nonokit.puzzle import Puzzle


@dataclass(frozen=True, kw_only=True)
class Hint:
    kind: Literal["mistake", "step", "solved", "stuck"]
    stages: tuple[str, ...]
    """For a step: which line, then the technique and the reason, then the cells."""
    cells: tuple[Mark, ...] = ()
    """The cells that the step decides, or the marks that no solution has."""
    step: Step | None = None
    conflict: tuple[Mark, ...] = ()
    """For a mistake that is no one mark's fault: marks that no solution has together."""
    solvable: bool | None = True
    """Whether the puzzle has a solution, or None if that is not known."""
    complete: bool = True
    """False if the time ran out before the marks were checked, or before a step was found."""
    reasons: tuple[Step, ...] = ()
    """The steps that lead up to `step`, such as those that only rule colours out."""
    understood: tuple[Mark, ...] = ()
    """The obvious crosses that were taken as made."""
    puzzle: Puzzle = field(repr=False)
    marks: Grid = field(repr=False)
    """These are the player's marks, for which the hint was given."""
    scenes: tuple[Scene, ...] = field(default=(), repr=False)
    """A step is shown in these scenes: where to look, the reasons, and last the conclusion."""

    @property
    def text(self) -> str:
        return " ".join(self.stages)

    def _repr_html_(self) -> str:
        """Jupyter shows this."""
        from nonokit.logic.figures.notebook import hint_html

        return hint_html(self)

    def to_fields(self) -> dict[str, Any]:
        """The hint as JSON writes it."""
        fields: dict[str, Any] = {
            "kind": self.kind,
            "cells": as_lists(self.cells),
            "text": self.text,
            "stages": list(self.stages),
            "complete": self.complete,
        }
        if self.conflict:
            fields["conflict"] = as_lists(self.conflict)
        if self.step:
            fields["step"] = self.step.to_fields()
        if self.reasons:
            fields["reasons"] = [reason.to_fields() for reason in self.reasons]
        if self.understood:
            fields["understood"] = as_lists(self.understood)
        return fields
