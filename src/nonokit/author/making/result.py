"""A puzzle that was made from a picture, and the warnings that come with it."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from nonokit.author.repairing import Repair
from nonokit.blots import Blot, blots_in
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle
from nonokit.remedies import IN_PYTHON, Note, Remedy, Wording

AS_DRAWN = "as drawn"
"""What stands for the style of a grid or a puzzle that was not traced."""


class MakeWarning(NamedTuple):
    """Something that the author should know about a puzzle. `str` gives it as a sentence."""

    kind: Literal[
        "lost_colors",
        "reading",
        "resampled",
        "similar_colors",
        "lost_detail",
        "many_changes",
        "lost_symmetry",
        "given_cells",
        "few_blots",
    ]
    problem: str
    """The sentence without its remedies and its full stop."""
    remedies: tuple[Remedy, ...] = ()
    """What would help. Only `lost_detail` has more than one, and those are alternatives."""

    def worded(self, wording: Wording) -> str:
        if self.kind != "lost_detail":
            return Note(self.problem, *self.remedies).worded(wording)
        advice = (wording[action].format(subject) for action, subject in self.remedies)
        return f"{self.problem}. Try {' or '.join(advice)}."

    def __str__(self) -> str:
        return self.worded(IN_PYTHON)


@dataclass(frozen=True, kw_only=True)
class Made(Repair):
    """The fair puzzle, with its picture before and after the repair."""

    source: str | None
    """The picture's file or the text, or None if it came from neither."""
    grade: Level | None
    minutes: float | None = None
    """How long a practised player typically takes. It is None without a grade, or for a variant."""
    style: str | None
    """The style in which it was traced, or None for a text, a grid or a puzzle."""
    candidates: dict[str, Puzzle] = field(repr=False, hash=False)
    """The picture in each style, before any repair. The puzzle is made from the first."""
    warnings: tuple[MakeWarning, ...]

    @property
    def blots(self) -> tuple[Blot, ...]:
        """Each blotted block, with the number that it hides."""
        return blots_in(self.puzzle, self.after)

    def to_fields(self) -> dict[str, Any]:
        """The result as `make --json` writes it, but with the warnings worded for Python."""
        blots = [blot.to_fields() for blot in self.blots]
        return super().to_fields() | {
            **({"blots": blots} if blots else {}),
            "grade": self.grade and self.grade.value,
            "minutes": self.minutes,
            "source": self.source,
            "style": self.style,
            "warnings": list(map(str, self.warnings)),
        }
