"""What both engines offer: a solver that works in slices and reports news."""

from enum import IntEnum
from typing import Protocol

from nonokit.grid import Grid


class Status(IntEnum):
    """The numbers are those of the core's C header."""

    PAUSED = 0
    STALLED = 1
    FOUND = 2
    EXHAUSTED = 3
    SWEEP_LIMIT = 4


class Solver(Protocol):
    work: int
    """All the work done so far."""

    def run(self, work: int) -> Status:
        """Works until there is news, or for about `work` units."""

    def solution(self) -> Grid:
        """The solution that was just found."""

    def certain(self) -> Grid:
        """What holds in every solution, as far as is known."""

    def failed_line(self) -> int | None:
        """The line that line logic could not fit, counting rows and then columns."""

    def close(self) -> None: ...
