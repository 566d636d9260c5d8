"""What a scan gives: the puzzle, the marks, and how far to trust them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nonokit.clues import Axis, Clue, Line, clue_as_lists
from nonokit.engine.result import Verdict
from nonokit.errors import ParseError
from nonokit.formats.nested.json_fields import fields_of
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle


class NoPuzzleError(ParseError):
    """The picture does not show what is surely a puzzle, even an unreadable one."""


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A line whose clue should be checked against the picture."""

    axis: Axis
    line: int
    clue: Clue
    """As it stands in the scan's puzzle."""
    readings: tuple[Clue, ...]
    """The other clues that it may have, likeliest first."""
    text: str

    def to_fields(self) -> dict[str, Any]:
        return vars(self) | {
            "clue": clue_as_lists(self.clue),
            "readings": list(map(clue_as_lists, self.readings)),
        }


class Places(NamedTuple):
    """Where things are in the picture, in pixels, as x + y × i."""

    corners: list[list[complex]]
    """Of the cells, row by row."""
    lanes: dict[Line, list[complex]]
    """The four corners of each clue, clockwise from its top left."""
    numbers: dict[Line, list[complex]]
    """The middle of each block's number."""
    height: float
    """Of a digit."""

    def turned(self, quarters: int, origin: complex) -> "Places":
        """From a picture that was turned anticlockwise, whose top left was at `origin`."""

        def back(points: list[complex]) -> list[complex]:
            return [origin + point * 1j**quarters for point in points]

        lanes, numbers = (
            {line: back(points) for line, points in some.items()} for some in self[1:3]
        )
        return Places(list(map(back, self.corners)), lanes, numbers, self.height)


@dataclass(frozen=True, kw_only=True)
class Scan:
    """One puzzle, as read from a picture."""

    puzzle: Puzzle
    """It has the marks as `saved`."""
    marks: Grid | None
    """The player's, or None if the board is untouched."""
    verdict: Verdict
    sure: bool
    """Whether the clues have a solution as they were read, and no other plausible reading has."""
    doubts: tuple[Doubt, ...]
    """It is empty if and only if the scan is sure."""
    corrections: tuple[Doubt, ...]
    """The lines where the solver overruled the picture. Each has one reading: what was seen."""
    page: int = 0
    """Of a PDF."""
    _places: Places = field(repr=False, compare=False)

    def to_fields(self) -> dict[str, Any]:
        return fields_of(self.puzzle.replace(saved=None)) | {
            "palette": dict(self.puzzle.palette),
            "marks": self.marks and list(self.marks.rows),
            "verdict": self.verdict,
            "sure": self.sure,
            "doubts": [doubt.to_fields() for doubt in self.doubts],
            "corrections": [doubt.to_fields() for doubt in self.corrections],
            "page": self.page,
        }
