"""Solving one puzzle."""

from collections.abc import Iterator
from typing import Unpack

from nonokit.engine.attempt import SLICE, Attempt
from nonokit.engine.crew import Crew, Stopped, thread_count
from nonokit.engine.options import Engine, Settings, SolveOptions, settings_from
from nonokit.engine.reasons import why_stopped
from nonokit.engine.result import Result
from nonokit.errors import LimitError, OutOfMemoryError
from nonokit.grid import Grid
from nonokit.puzzle import Puzzle


def solve(puzzle: Puzzle, *, jobs: int | None = 1, **options: Unpack[SolveOptions]) -> Result:
    """Finds whether a puzzle has one solution, several or none.

    On one thread, the same puzzle and options give the same result. With more `jobs` (None for
    every core), threads race on a hard puzzle, which may change the solutions but not the verdict.
    """
    return solve_with(puzzle, settings_from(options), Crew(thread_count(jobs) - 1))


def solve_with(puzzle: Puzzle, settings: Settings, crew: Crew) -> Result:
    race = None
    try:
        with Attempt(puzzle, settings) as attempt:
            try:
                while not attempt.done:
                    if crew.stopping:
                        raise Stopped
                    if race:
                        race.tend()
                    elif crew.spare and _worth_a_race(attempt):
                        from nonokit.engine.race import Race

                        race = Race(attempt, crew)
                        continue
                    attempt.step()
            finally:
                if race:
                    race.finish()
            return attempt.result()
    except OutOfMemoryError:
        raise
    except MemoryError:
        raise OutOfMemoryError("the solver ran out of memory") from None


def _worth_a_race(attempt: Attempt) -> bool:
    settings, puzzle = attempt.settings, attempt.puzzle
    # A count would see a solution once for each racer, and a budget must be repeatable.
    if settings.counting or settings.budget is not None or settings.engine != "native":
        return False
    # Each racer takes the search's memory again, which on a huge grid is slow even to give back.
    small_enough = puzzle.width * puzzle.height * len(puzzle.symbols) <= 500_000
    return small_enough and attempt.stalled and attempt.solver.work > SLICE


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    budget: int | None = None,
    memory: int = Settings().memory,
    seed: int = 0,
    engine: Engine = "native",
) -> Iterator[Grid]:
    """Yields every solution once, finding each only when it is asked for.

    Raises LimitError if a limit comes first, so the iterator ends only when there are no more.
    """
    options = SolveOptions(
        count=True, timeout=timeout, budget=budget, memory=memory, seed=seed, engine=engine
    )
    return _each_solution(Attempt(puzzle, settings_from(options)))


def _each_solution(attempt: Attempt) -> Iterator[Grid]:
    with attempt:
        while not attempt.done:
            if attempt.step():
                yield attempt.checked(attempt.solver.solution())
        if attempt.stopped_by:
            raise LimitError(why_stopped(attempt.stopped_by, attempt.settings))
