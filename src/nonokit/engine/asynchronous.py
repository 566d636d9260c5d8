"""Solving from asyncio."""

import asyncio
from typing import Unpack

from nonokit.engine.limits import Limits
from nonokit.engine.options import SolveOptions, settings_from, thread_count
from nonokit.engine.result import Result
from nonokit.engine.solving import solve_with
from nonokit.puzzle import Puzzle


async def solve_async(
    puzzle: Puzzle, *, jobs: int | None = 1, **options: Unpack[SolveOptions]
) -> Result:
    """`solve` on a worker thread, so the event loop runs on. Cancelling it stops the work."""
    limits = Limits(spare_threads=thread_count(jobs) - 1)
    try:
        return await asyncio.to_thread(solve_with, settings_from(options), puzzle, limits)
    finally:
        limits.stop()
