"""Several threads on one hard puzzle, each searching its own way and passing on what it learns.

A clause that a racer tells may rule out a solution that it has found. So it reports solutions
before it tells anything, and the verdict rests on the solutions of all the racers together.
"""

import threading
from array import array
from collections import deque

from nonokit.engine.attempt import SLICE, Attempt
from nonokit.engine.crew import Crew
from nonokit.engine.native import NativeSolver
from nonokit.errors import OutOfMemoryError


class Race:
    """Helpers for an attempt, whose own thread calls `tend` between its slices."""

    def __init__(self, attempt: Attempt, crew: Crew) -> None:
        assert isinstance(attempt.solver, NativeSolver)
        self._attempt, self._leader, self._crew = attempt, attempt.solver, crew
        self._threads: list[threading.Thread] = []
        self._mail: list[deque[array[int]]] = [deque(maxlen=64)]
        self._errors: list[Exception] = []
        self._over = False

    def tend(self) -> None:
        if self._errors:
            raise self._errors[0]
        if self._crew.borrow():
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
        self._crew.lend(len(self._threads))

    def _swap(self, racer: int, solver: NativeSolver) -> None:
        if told := solver.tell():
            for other, box in enumerate(self._mail):
                if other != racer:
                    box.append(told)
        while self._mail[racer]:
            solver.hear(self._mail[racer].popleft())

    def _help(self, racer: int) -> None:
        attempt = self._attempt
        try:
            solver = NativeSolver(attempt.puzzle, attempt.settings, racer)
            try:
                while not (self._over or attempt.done):
                    attempt.note(solver.run(SLICE), solver)
                    self._swap(racer, solver)
            finally:
                solver.close()
        except OutOfMemoryError:
            pass  # the others may still have room
        except Exception as error:
            self._errors.append(error)
