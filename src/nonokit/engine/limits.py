"""What a job may use. One value is passed down to every part of it."""

import math
from _thread import allocate_lock
from time import perf_counter
from typing import Self

from nonokit.engine.result import Limit
from nonokit.errors import LimitError

MEMORY = 1024
# A few milliseconds. Between slices Python sees Ctrl-C, the clock and the stop flag.
SLICE = 3_000


class Stopped(BaseException):
    """Ends a job that nobody is waiting for any more."""


class SpareThreads:
    """How many more threads may race on a hard puzzle."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._lock = allocate_lock()

    def lend(self, threads: int) -> None:
        with self._lock:
            self.count += threads

    def borrow(self) -> bool:
        """Takes one, if there is one."""
        with self._lock:
            if self.count <= 0:
                return False
            self.count -= 1
            return True


class Limits:
    """A deadline, work, memory, spare threads and a stop flag. The clock runs from its making.

    A part of a job gets its own limits from `within`. They end no later than these, spend from the
    same work, and share the threads and the flag.
    """

    def __init__(
        self,
        timeout: float | None = None,
        budget: int | None = None,
        memory: int = MEMORY,
        *,
        spare_threads: int = 0,
    ) -> None:
        self._timeout, self._budget, self.memory = timeout, budget, memory
        self._deadline = math.inf if timeout is None else perf_counter() + timeout
        self._outer: Limits | None = None
        self._flag = [False]
        self.threads = SpareThreads(spare_threads)
        self.spent = 0

    def within(
        self, timeout: float | None = None, budget: int | None = None, memory: int | None = None
    ) -> "Limits":
        part = Limits(timeout, budget, memory or self.memory)
        part._outer, part._flag, part.threads = self, self._flag, self.threads
        if self._deadline < part._deadline:
            part._timeout, part._deadline = self._timeout, self._deadline
        if self._budget is not None:
            part._budget = int(min(self.work_left, part.work_left))
        return part

    def share_of_time(self, share: float) -> "Limits":
        """For a part that must leave some of the remaining time to those after it."""
        return self.within(share * self.seconds_left)

    def stop(self) -> None:
        """Makes the whole job, on every thread, raise Stopped."""
        self._flag[0] = True

    @property
    def stopping(self) -> bool:
        return self._flag[0]

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - perf_counter())

    @property
    def work_left(self) -> float:
        return math.inf if self._budget is None else max(0, self._budget - self.spent)

    def slice(self) -> int:
        """How much work the engine may do before the limits are looked at again."""
        return SLICE if self._budget is None else min(SLICE, self._budget - self.spent)

    def spend(self, work: int) -> None:
        limits: Limits | None = self
        while limits:
            limits.spent += work
            limits = limits._outer

    def reached(self) -> Limit | None:
        if self._flag[0]:
            raise Stopped
        if self._budget is not None and self.spent >= self._budget:
            return Limit.BUDGET
        return Limit.TIMEOUT if perf_counter() >= self._deadline else None

    def check(self) -> None:
        """Raises LimitError if a limit is reached."""
        if limit := self.reached():
            raise LimitError(self.why(limit))

    def check_time(self) -> None:
        """The same, for a task that is worth finishing even when the engine's work is used up."""
        if self._flag[0]:
            raise Stopped
        if perf_counter() >= self._deadline:
            raise LimitError(self.why(Limit.TIMEOUT))

    def why(self, limit: Limit) -> str:
        if limit is Limit.BUDGET:
            return f"The work budget of {self._budget:,} was used up."
        return f"The time limit of {self._timeout:g} s was reached."

    def __reduce__(self) -> tuple[type[Self], tuple[None, None, int]]:
        # Clocks, flags and threads mean nothing in another process, which is stopped by its pool.
        return type(self), (None, None, self.memory)
