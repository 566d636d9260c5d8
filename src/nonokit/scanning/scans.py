"""Defines what a scan gives: the puzzle, the marks, and how far to trust them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from nonokit.clues import Axis, Clue, Line, clue_as_lists
from nonokit.engine.result import Verdict
from nonokit.errors import ParseError
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle

DoubtKind = Literal["clue", "edge", "palette"]
Side = Literal["top", "bottom", "left", "right"]
SIDES: dict[Axis, tuple[Side, Side]] = {"row": ("top", "bottom"), "column": ("left", "right")}
"""These are the sides of the grid at an axis's first line and at its last."""


class NoPuzzleError(ParseError):
    """The picture does not show what is surely a puzzle, even an unreadable one."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One way to settle a doubt, as what it sets in the scan's puzzle."""

    text: str
    clues: Mapping[Line, Clue] = field(default_factory=dict)
    """Lines keep the scan's numbers, so a line that is added before the first is number -1."""
    edges: Mapping[Side, int] = field(default_factory=dict)
    """This many lines are added at each side, or removed if the number is negative."""
    palette: Mapping[str, str] | None = None
    """It is empty for black and white, and None if the palette is not in question."""

    def to_fields(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "clues": [
                line.to_fields() | {"clue": clue_as_lists(clue)}
                for line, clue in self.clues.items()
            ],
            "edges": dict(self.edges),
            "palette": None if self.palette is None else dict(self.palette),
        }


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A line that should be checked against the picture."""

    kind: DoubtKind
    """The doubt is about the line's clue, the grid's edge at the line, or the whole palette."""
    axis: Axis
    line: int
    clue: Clue
    """This is the clue as it stands in the scan's puzzle."""
    readings: tuple[Clue, ...]
    """These are the other clues that the line may have, likeliest first."""
    text: str
    answers: tuple[Answer, ...] = field(hash=False)
    """The first leaves the puzzle as it was read."""
    _template: str = field(repr=False)
    """This is the text with {line}, {clue} and {other} left in, for a page that draws clues."""

    def to_fields(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "axis": self.axis,
            "line": self.line,
            "clue": clue_as_lists(self.clue),
            "readings": list(map(clue_as_lists, self.readings)),
            "text": self.text,
            "answers": [answer.to_fields() for answer in self.answers],
        }


class Places(NamedTuple):
    """Where things are in the picture, in pixels, as x + y × i."""

    corners: list[list[complex]]
    """These are the corners of the cells, row by row."""
    strips: dict[Line, list[complex]]
    """These are the four corners of each clue's strip, clockwise from its top left."""
    numbers: dict[Line, list[complex]]
    """These are the middles of each clue's numbers."""
    height: float
    """This is the height of a digit."""

    def turned(self, quarters: int, origin: complex) -> "Places":
        """Maps places found in a picture that was turned anticlockwise back to the original.

        `origin` is where the turned picture's top left lies in the original.
        """

        def back(points: list[complex]) -> list[complex]:
            return [origin + point * 1j**quarters for point in points]

        strips, numbers = (
            {line: back(points) for line, points in some.items()} for some in self[1:3]
        )
        return Places(list(map(back, self.corners)), strips, numbers, self.height)


@dataclass(frozen=True, kw_only=True)
class Scan:
    """One puzzle, as read from a picture."""

    puzzle: Puzzle
    """The puzzle has the clear marks as `saved`."""
    marks: Grid | None
    """These are the player's marks, or None if the board is untouched."""
    doubtful_marks: tuple[tuple[int, int], ...] = ()
    """These cells, as (row, column), were not clearly read, so `saved` leaves them open."""
    verdict: Verdict
    sure: bool
    """This is true if the clues have a solution as read, and no other plausible reading has one."""
    doubts: tuple[Doubt, ...]
    """It is empty if and only if the scan is sure."""
    corrections: tuple[Doubt, ...]
    """In these lines the solver overruled the picture. Each has one reading: what was seen."""
    page: int = 0
    """This is the page of a PDF or a TIFF, from 0."""
    _places: Places = field(repr=False, compare=False)

    def to_fields(self) -> dict[str, Any]:
        return self.puzzle.replace(saved=None).to_fields() | {
            "palette": dict(self.puzzle.palette),
            "marks": self.marks and list(self.marks.rows),
            "doubtful_marks": [list(cell) for cell in self.doubtful_marks],
            "verdict": self.verdict.value,
            "sure": self.sure,
            "doubts": [doubt.to_fields() for doubt in self.doubts],
            "corrections": [doubt.to_fields() for doubt in self.corrections],
            "page": self.page,
        }


def unclear_marks_text(cells: Sequence[tuple[int, int]]) -> str:
    """Words the doubtful marks, without a full stop."""
    row, column = cells[0]
    first = f"row {row + 1}, column {column + 1}"
    if len(cells) == 1:
        return f"The mark at {first} is not clear, so that cell is left open"
    return f"{len(cells)} marks are not clear, the first at {first}, so those cells are left open"
