"""What a solve shares with whoever started it: a stop flag, and threads that it may borrow."""

import os
from _thread import allocate_lock

from nonokit.engine.options import check_whole


class Stopped(BaseException):
    """Ends a solve that nobody is waiting for any more."""


class Crew:
    def __init__(self, spare: int = 0) -> None:
        self.stopping = False
        self.spare = spare
        self._lock = allocate_lock()

    def lend(self, threads: int) -> None:
        with self._lock:
            self.spare += threads

    def borrow(self) -> bool:
        """Takes one spare thread, if there is one."""
        with self._lock:
            if self.spare <= 0:
                return False
            self.spare -= 1
            return True


def thread_count(jobs: int | None) -> int:
    """`jobs`, or for None the number of cores that this process may use."""
    if jobs is not None:
        check_whole("jobs", jobs, 1)
        return jobs
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
