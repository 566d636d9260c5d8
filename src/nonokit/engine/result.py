"""What a solve found out."""

from dataclasses import dataclass, field
from enum import StrEnum

from nonokit.clues import Line
from nonokit.errors import LimitError, NoSolutionError
from nonokit.grid import Cell, Grid, differing_cells
from nonokit.puzzle import Puzzle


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

    def _repr_svg_(self) -> str | None:
        """Jupyter's picture."""
        from nonokit.drawing.rendering import notebook_svg

        return notebook_svg(self)
