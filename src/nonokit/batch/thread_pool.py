"""Worker threads.

ThreadPoolExecutor would not do: Python waits for its threads at exit, so a program that dropped
an iterator of results would hang on the hard puzzles that were still being solved.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from nonokit.batch.chunks import Pool
from nonokit.engine.limits import SpareThreads

Outcome = TypeVar("Outcome")


class Threads(Pool):
    """Idle threads count as `spare`, so they may race on another thread's puzzle."""

    # A task costs next to nothing, so no result need wait for the rest of a chunk.
    largest_chunk, queued_chunks = 1, 8

    def __init__(self, jobs: int, spare: SpareThreads) -> None:
        self._jobs, self._spare = jobs, spare
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        spare.lend(jobs)

    def size(self) -> int:
        return self._jobs

    def submit(self, fn: Callable[..., Outcome], /, *args: Any, **kwargs: Any) -> Future[Outcome]:
        self._spare.lend(-1)
        self._tasks.put((future := Future[Outcome](), partial(fn, *args, **kwargs)))
        if len(self._threads) < self._jobs:
            self._threads.append(threading.Thread(target=self._work, daemon=True))
            self._threads[-1].start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        # At exit the threads are already frozen, and would never be joined.
        for thread in () if sys.is_finalizing() else self._threads:
            thread.join()

    def _work(self) -> None:
        for future, task in iter(self._tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task())
                except BaseException as error:
                    future.set_exception(error)
            self._spare.lend(1)
