import threading
from array import array
from collections import deque
from typing import TYPE_CHECKING

from nonokit.engine.limits import Limits
from nonokit.errors import OutOfMemoryError

if TYPE_CHECKING:
    from nonokit.engine.solver import Solver


class Race:
    """Helpers for a leader, whose own thread calls `tend` between its slices."""

    def __init__(self, leader: "Solver", limits: Limits) -> None:
        self._leader, self._limits = leader, limits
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

    def _swap(self, racer: int, solver: "Solver") -> None:
        if clauses := solver.export_clauses():
            for other, box in enumerate(self._mail):
                if other != racer:
                    box.append(clauses)
        while self._mail[racer]:
            solver.import_clauses(self._mail[racer].popleft())

    def _help(self, racer: int) -> None:
        leader = self._leader
        try:
            with type(leader)(leader.puzzle, leader.settings, racer) as helper:
                while not (self._over or leader.answered):
                    helper.run_for(leader, self._limits)
                    self._swap(racer, helper)
        except OutOfMemoryError:
            pass  # the others may still have room
        except Exception as error:
            self._errors.append(error)
