"""Solvers on spare threads, which race a leader on one puzzle and share the clauses they learn."""

import threading
from array import array
from collections import deque
from collections.abc import Callable
from contextlib import closing
from typing import Generic, Protocol, Self, TypeVar

from nonokit.engine.limits import Limits
from nonokit.errors import OutOfMemoryError


class Racer(Protocol):
    @property
    def answered(self) -> bool: ...

    def run_for(self, leader: Self, limits: Limits) -> None: ...

    def export_clauses(self) -> "array[int]": ...

    def import_clauses(self, clauses: "array[int]") -> None: ...

    def close(self) -> None: ...


R = TypeVar("R", bound=Racer)


class Race(Generic[R]):
    """Helpers for a leader. `make_helper` takes a racer's number, where the leader's is 0."""

    def __init__(self, leader: R, make_helper: Callable[[int], R], limits: Limits) -> None:
        self._leader, self._make_helper, self._limits = leader, make_helper, limits
        self._threads: list[threading.Thread] = []
        self._mail: list[deque[array[int]]] = [deque(maxlen=64)]
        self._errors: list[Exception] = []
        self._over = False

    def tend(self) -> None:
        if self._errors:
            raise self._errors[0]
        if self._limits.threads.borrow():
            self._mail.append(deque(maxlen=64))
            thread = threading.Thread(target=self._help, args=[len(self._mail) - 1], daemon=True)
            try:
                thread.start()
                self._threads.append(thread)
            except RuntimeError:  # the machine has no thread to spare, and the leader goes on
                self._mail.pop()
        self._swap(0, self._leader)

    def finish(self) -> None:
        self._over = True
        for thread in self._threads:
            thread.join()
        self._limits.threads.lend(len(self._threads))

    def _swap(self, racer: int, solver: R) -> None:
        if clauses := solver.export_clauses():
            for other, box in enumerate(self._mail):
                if other != racer:
                    box.append(clauses)
        while self._mail[racer]:
            solver.import_clauses(self._mail[racer].popleft())

    def _help(self, racer: int) -> None:
        leader = self._leader
        try:
            with closing(self._make_helper(racer)) as helper:
                while not (self._over or leader.answered):
                    helper.run_for(leader, self._limits)
                    self._swap(racer, helper)
        except OutOfMemoryError:
            pass  # the others may still have room
        except Exception as error:
            self._errors.append(error)
