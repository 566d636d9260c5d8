"""Solving many puzzles."""

from collections.abc import Callable, Generator, Iterable, Sized
from typing import TypeVar, Unpack

from nonokit.engine.crew import Crew, Stopped, thread_count
from nonokit.engine.options import SolveOptions, settings_from
from nonokit.engine.result import Result
from nonokit.engine.solving import solve_with
from nonokit.puzzle import Puzzle

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def solve_many(
    puzzles: Iterable[Puzzle], *, jobs: int | None = None, **options: Unpack[SolveOptions]
) -> Generator[Result, None, None]:
    """Solves on `jobs` threads, by default every core, and yields the results in input order.

    Puzzles are taken as they are needed, and limits apply to each one. Closing the iterator stops
    the work.
    """
    settings = settings_from(options)
    return run_each(lambda puzzle, crew: solve_with(puzzle, settings, crew), puzzles, jobs)


def run_each(
    function: Callable[[Item, Crew], Outcome], items: Iterable[Item], jobs: int | None
) -> Generator[Outcome, None, None]:
    """Applies `function` in input order, on `jobs` threads that share one crew."""
    threads, crew = thread_count(jobs), Crew()

    def run(item: Item) -> Outcome:
        if crew.stopping:
            raise Stopped
        return function(item, crew)

    if threads == 1 or (isinstance(items, Sized) and len(items) == 1):
        crew.lend(threads - 1)
        return (run(item) for item in items)
    from nonokit.batch.threads import map_in_threads

    return map_in_threads(run, items, threads, crew)
