"""One solve in progress: an engine driven a slice at a time, under its limits."""

from _thread import allocate_lock
from time import perf_counter
from typing import Self

from nonokit.engine.options import Settings
from nonokit.engine.reasons import why_none, why_stopped
from nonokit.engine.result import Limit, Result, Verdict
from nonokit.engine.solver import Solver, Status
from nonokit.errors import EngineError, PuzzleError, quoted
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle

# A few milliseconds. Between slices Python sees Ctrl-C, the clock and cancellation.
SLICE = 3_000


class Attempt:
    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"expected a Puzzle, not {quoted(puzzle)}")
        self.puzzle, self.settings = puzzle, settings
        self._started = perf_counter()
        self.solver = _solver(puzzle, settings)
        self.solutions: list[Grid] = []  # the first two
        self.count = 0
        self._engine_seconds = 0.0
        self.stalled = self.exhausted = False
        self.stopped_by: Limit | None = None
        self._lock = allocate_lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.close()

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    @property
    def done(self) -> bool:
        return self.exhausted or self.stopped_by is not None or self.count >= self.settings.wanted

    def step(self) -> bool:
        """Works for one slice, or until there is news. True if that is a new solution."""
        settings, work = self.settings, SLICE
        if settings.budget is not None:
            work = min(work, settings.budget - self.solver.work)
        if work <= 0:
            self.stopped_by = Limit.BUDGET
            return False
        if settings.timeout is not None and self.seconds >= settings.timeout:
            self.stopped_by = Limit.TIMEOUT
            return False
        before = perf_counter()
        status = self.solver.run(work)
        self._engine_seconds += perf_counter() - before
        self.note(status, self.solver)
        return status is Status.FOUND

    def note(self, status: Status, solver: Solver) -> None:
        """Takes in news from this attempt's solver, or from one that races it."""
        if status is Status.FOUND:
            with self._lock:
                self._found(solver)
        elif status is Status.STALLED:
            self.stalled = True
            if self.settings.logic:
                self.stopped_by = Limit.LOGIC
        elif status is Status.EXHAUSTED:
            self.exhausted = True
        elif status is Status.SWEEP_LIMIT:
            self.stopped_by = Limit.MAX_SWEEPS

    def _found(self, solver: Solver) -> None:
        if self.count >= self.settings.wanted:
            return  # a racer got there first
        if len(self.solutions) == 2:
            self.count += 1
        elif (grid := self.checked(solver.solution())) not in self.solutions:
            self.solutions.append(grid)
            self.count += 1
        if not self.stalled:
            self.exhausted = True  # line logic alone leaves no room for another

    def checked(self, grid: Grid) -> Grid:
        if not self.puzzle.is_solution(grid):
            raise EngineError(
                "the engine's answer does not fit the clues, which is a bug in nonokit"
            )
        return grid

    def result(self) -> Result:
        """What is known now, whether or not the attempt is done."""
        settings, reason, line = self.settings, None, None
        answered = self.exhausted or self.count >= settings.wanted
        stopped_by = None if answered else self.stopped_by
        if self.count > 1:
            verdict = Verdict.MULTIPLE
        elif self.count:
            verdict = Verdict.UNIQUE if self.exhausted else Verdict.SOLVED
        else:
            verdict = Verdict.NONE if self.exhausted else Verdict.UNKNOWN
        if verdict is Verdict.NONE:
            reason, line = why_none(self.puzzle, self.solver.failed_line())
        elif stopped_by:
            reason = why_stopped(stopped_by, settings)
        settled = self.stalled or self.exhausted
        return Result(
            puzzle=self.puzzle,
            verdict=verdict,
            solutions=tuple(self.solutions),
            line_solvable=(self.count == 1 and not self.stalled) if settled else None,
            reason=reason,
            failed_line=line,
            partial=self.solver.certain() if verdict is Verdict.UNKNOWN else None,
            stopped_by=stopped_by,
            count=self.count if settings.counting else None,
            count_exact=settings.counting and self.exhausted,
            work=self.solver.work,
            seconds=self.seconds,
            engine_seconds=self._engine_seconds,
        )


def _solver(puzzle: Puzzle, settings: Settings) -> Solver:
    if settings.engine == "python":
        from nonokit.engine.reference import ReferenceSolver

        return ReferenceSolver(puzzle, settings)
    from nonokit.engine.native import NativeSolver

    return NativeSolver(puzzle, settings)
