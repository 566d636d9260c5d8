"""Work on several threads, with results in input order."""

import sys
import threading
from collections.abc import Callable, Generator, Iterable
from queue import SimpleQueue
from typing import TypeVar

from nonokit.engine.crew import Crew

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# How far the others may run ahead of one slow item, for each thread. It bounds the memory.
WINDOW = 256


def map_in_threads(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, crew: Crew
) -> Generator[Outcome, None, None]:
    """Like `map`, with errors raised in their turn. Closing it stops the crew.

    `items` is read on the caller's thread, so it need not be thread-safe. Threads with nothing to
    do are lent to the crew, for the items that are still being worked on.
    """
    tasks: SimpleQueue[tuple[int, Item] | None] = SimpleQueue()
    finished: SimpleQueue[tuple[int, Outcome | BaseException]] = SimpleQueue()
    ready: dict[int, Outcome | BaseException] = {}

    def work() -> None:
        while task := tasks.get():
            try:
                finished.put((task[0], function(task[1])))
            except BaseException as error:
                finished.put((task[0], error))

    source = iter(items)
    threads: list[threading.Thread] = []
    taken = given = busy = lent = 0
    more = True
    try:
        while more or given < taken:
            if given in ready:
                outcome = ready.pop(given)
                given += 1
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome
            elif more and finished.empty() and busy < 8 * jobs and taken - given < WINDOW * jobs:
                try:
                    tasks.put((taken, next(source)))
                    busy += 1
                except StopIteration:
                    more = False
                    continue
                except Exception as error:
                    ready[taken], more = error, False
                taken += 1
                if len(threads) < min(busy, jobs):
                    threads.append(threading.Thread(target=work, daemon=True))
                    threads[-1].start()
            else:
                idle = max(0, jobs - busy)
                crew.lend(idle - lent)
                lent = idle
                number, ready[number] = finished.get()
                busy -= 1
    finally:
        crew.stopping = True
        for _ in threads:
            tasks.put(None)
        # At exit the threads are already frozen, and would never be joined.
        for thread in () if sys.is_finalizing() else threads:
            thread.join()
