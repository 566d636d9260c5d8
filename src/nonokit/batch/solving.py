"""Solving many puzzles."""

from collections.abc import Generator, Iterable
from functools import partial
from typing import TYPE_CHECKING, Unpack

from nonokit.arguments import one_or_many
from nonokit.batch.running import run_each
from nonokit.engine.options import SolveOptions, settings_from
from nonokit.engine.result import Result
from nonokit.engine.solving import solve_with
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor


def solve_many(
    puzzles: Puzzle | Iterable[Puzzle],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **options: Unpack[SolveOptions],
) -> Generator[Result, None, None]:
    """Solves on `jobs` threads, by default every core, and yields the results in input order.

    Puzzles are taken as they are needed, and limits apply to each one. Closing the iterator stops
    the work. With an `executor` the work goes there, and `jobs` says how many workers it has.
    """
    settings = settings_from(options)
    work = partial(solve_with, settings)
    every = one_or_many(puzzles)
    return run_each(work, every, jobs, executor, processes=settings.engine == "python")
