"""What both engines have in common: a search driven a slice at a time, and what it has found."""

from _thread import allocate_lock
from abc import ABC, abstractmethod
from enum import IntEnum
from time import perf_counter
from typing import Protocol, Self

from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.reasons import why_logic_stopped, why_none
from nonokit.engine.result import Limit, Result, Verdict
from nonokit.errors import EngineError
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle

MISFIT = "the engine's answer does not fit the clues, which is a bug in nonokit"


class Status(IntEnum):
    """The numbers are those of the core's C header."""

    PAUSED = 0
    STALLED = 1
    FOUND = 2
    EXHAUSTED = 3
    SWEEP_LIMIT = 4


class Helpers(Protocol):
    """Threads that search beside a solver."""

    def tend(self) -> None:
        """The solver's own thread calls this between its slices."""

    def finish(self) -> None: ...


class BaseSolver(ABC):
    """Each call goes on from where the last one stopped, under the limits that it is given."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lock = allocate_lock()
        self._start_again()

    def _start_again(self) -> None:
        self._solutions: list[Grid] = []  # the first two
        self._count = self._work = 0
        self._stalled = self._exhausted = False
        self._logic_limit: Limit | None = None
        self._started, self._engine_seconds = perf_counter(), 0.0

    @property
    @abstractmethod
    def puzzle(self) -> Puzzle: ...

    @abstractmethod
    def certain(self) -> Grid:
        """What holds in every solution, as far as is known."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _run(self, limits: Limits) -> tuple[Status, int]:
        """Works until there is news, or for one slice. Returns the news and the work done."""

    @abstractmethod
    def _solution(self) -> Grid:
        """The solution that was just found, not yet checked."""

    @abstractmethod
    def _failed_line(self) -> int | None:
        """The line that line logic could not fit, by its number in the geometry."""

    def _race(self, limits: Limits) -> Helpers | None:
        """Helpers on the spare threads, once they are worth having."""
        return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def solve(self, limits: Limits) -> Result:
        """Answers what the settings ask or, at a limit, says what is known."""
        limit = race = None
        try:
            while not self.answered and not (limit := self._logic_limit or limits.reached()):
                if race or (limits.threads.count and (race := self._race(limits))):
                    race.tend()
                self._step(limits)
        finally:
            if race:
                race.finish()
        return self._result(None if self.answered else limit, limits)

    def next_solution(self, limits: Limits) -> Grid | None:
        """One that was not found before, or None if there is none. A limit raises LimitError."""
        while not self._exhausted:
            limits.check()
            if self._step(limits) is Status.FOUND:
                return self._solutions[-1] if self._count <= 2 else self._checked(self._solution())
        return None

    @property
    def answered(self) -> bool:
        return self._exhausted or self._count >= self.settings.wanted

    def _step(self, limits: Limits) -> Status:
        before = perf_counter()
        status, work = self._run(limits)
        self._engine_seconds += perf_counter() - before
        self._work += work
        limits.spend(work)
        self._note(status, self)
        return status

    def _note(self, status: Status, finder: "BaseSolver") -> None:
        """Takes in news from this solver, or from one that races it."""
        if status is Status.FOUND:
            with self._lock:
                self._note_solution(finder)
        elif status is Status.STALLED:
            self._stalled = True
            if self.settings.logic:
                self._logic_limit = Limit.LOGIC
        elif status is Status.EXHAUSTED:
            self._exhausted = True
        elif status is Status.SWEEP_LIMIT:
            self._logic_limit = Limit.MAX_SWEEPS

    def _note_solution(self, finder: "BaseSolver") -> None:
        if len(self._solutions) == 2:
            self._count += 1
        elif (grid := self._checked(finder._solution())) not in self._solutions:
            self._solutions.append(grid)
            self._count += 1
        if not self._stalled:
            self._exhausted = True  # line logic alone leaves no room for another

    def _fits(self, grid: Grid) -> bool:
        """Checks a solution, by code that the search does not share."""
        return self.puzzle.is_solution(grid)

    def _checked(self, grid: Grid) -> Grid:
        if not self._fits(grid):
            raise EngineError(MISFIT)
        return grid

    def _result(self, stopped_by: Limit | None, limits: Limits) -> Result:
        settings, reason, line = self.settings, None, None
        count = min(self._count, settings.wanted)  # racers may have found more
        exhausted = self._exhausted and count == self._count
        if count > 1:
            verdict = Verdict.MULTIPLE
        elif count:
            verdict = Verdict.UNIQUE if exhausted else Verdict.SOLVED
        else:
            verdict = Verdict.NONE if exhausted else Verdict.UNKNOWN
        if verdict is Verdict.NONE:
            reason, line = why_none(self.puzzle, self._failed_line())
        elif stopped_by:
            reason = why_logic_stopped(stopped_by, settings) or limits.why(stopped_by)
        settled = self._stalled or self._exhausted
        return Result(
            puzzle=self.puzzle,
            verdict=verdict,
            solutions=tuple(self._solutions[:count]),
            line_solvable=(count == 1 and not self._stalled) if settled else None,
            reason=reason,
            failed_line=line,
            partial=self.certain() if verdict is Verdict.UNKNOWN else None,
            stopped_by=stopped_by,
            count=count if settings.counting else None,
            count_exact=settings.counting and exhausted,
            work=self._work,
            seconds=perf_counter() - self._started,
            engine_seconds=self._engine_seconds,
        )
