"""What a solve found out."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from nonokit.clues import Line
from nonokit.errors import LimitError, NoSolutionError
from nonokit.grid import Cell, Grid, differing_cells
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

if TYPE_CHECKING:
    from nonokit.blots import Blot


class Verdict(StrEnum):
    UNIQUE = "unique"
    """One solution, and no other exists."""
    MULTIPLE = "multiple"
    """Two different solutions were found."""
    NONE = "none"
    """No grid fits."""
    SOLVED = "solved"
    """One solution, with uniqueness not settled."""
    UNKNOWN = "unknown"
    """A limit came before any solution."""


class Limit(StrEnum):
    """The option that ended a solve before it had answered what was asked."""

    TIMEOUT = "timeout"
    BUDGET = "budget"
    MAX_SWEEPS = "max_sweeps"
    LOGIC = "logic"


@dataclass(frozen=True, kw_only=True)
class Result:
    puzzle: Puzzle = field(repr=False)
    verdict: Verdict
    solutions: tuple[Grid, ...]
    """Two for `multiple`, one for `unique` and `solved`, and otherwise none."""
    line_solvable: bool | None
    """Whether line logic alone solves it. None if a limit came before that was known."""
    reason: str | None = None
    """A sentence on why there is no solution, or on which limit was reached."""
    failed_line: Line | None = None
    """For `none`, the line that could not meet its clue, if line logic found one."""
    partial: Grid | None = None
    """For `unknown`, the cells that are certain so far."""
    stopped_by: Limit | None = None
    count: int | None = None
    """With `count=True`, how many solutions there are known to be."""
    count_exact: bool = False
    """Whether `count` is all of them."""
    work: int = field(default=0, compare=False)
    """The work done, in the units of `budget`."""
    seconds: float = field(default=0.0, compare=False)
    engine_seconds: float = field(default=0.0, compare=False)
    """The part of `seconds` spent in the engine, without handing over the clues or checking."""

    @property
    def solution(self) -> Grid:
        """The first solution. Raises NoSolutionError or LimitError, saying why, without one."""
        if self.solutions:
            return self.solutions[0]
        raise (NoSolutionError if self.verdict is Verdict.NONE else LimitError)(self.reason)

    @property
    def differing(self) -> tuple[Cell, ...]:
        """For `multiple`, each `(row, column)` where the two solutions differ."""
        return differing_cells(*self.solutions) if len(self.solutions) == 2 else ()

    @property
    def blots(self) -> "tuple[Blot, ...]":
        """For `unique`, the length that each blotted block must have."""
        if self.verdict is not Verdict.UNIQUE or self.puzzle.variant is not Variant.BLOTS:
            return ()
        from nonokit.blots import blots_in

        return blots_in(self.puzzle, self.solution)

    def to_fields(self) -> dict[str, Any]:
        """The result as `solve --json` writes it, after the `source` and the `index`."""
        fields: dict[str, Any] = {
            "title": self.puzzle.title,
            "width": self.puzzle.width,
            "height": self.puzzle.height,
            "verdict": self.verdict.value,
            "line_solvable": self.line_solvable,
            "solutions": [list(grid.rows) for grid in self.solutions],
            "differing": list(map(list, self.differing)),
            "reason": self.reason,
            "failed_line": self.failed_line and self.failed_line.to_fields(),
            "partial": self.partial and list(self.partial.rows),
            "stopped_by": self.stopped_by and self.stopped_by.value,
            "work": self.work,
            "seconds": round(self.seconds, 6),
            "engine_seconds": round(self.engine_seconds, 6),
        }
        if variant := self.puzzle.variant:
            fields["variant"] = variant.value
            if variant is Variant.BLOTS:
                fields["blots"] = [blot.to_fields() for blot in self.blots]
        if self.count is not None:
            fields |= {"count": self.count, "count_exact": self.count_exact}
        return fields

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)
