"""Waits on other threads, with a guard against hanging but no claim about speed."""

import threading
import time

GUARD = 30


def wait_until(condition):
    deadline = time.monotonic() + GUARD
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)


class Engines:
    """Watches the native solvers: which have run and are not closed, and on which threads."""

    def __init__(self, monkeypatch, solver_class):
        self.open, self.threads, self.slices = set(), set(), 0
        run, close = solver_class._run, solver_class.close

        def watched_run(solver, limits):
            self.open.add(solver)
            self.threads.add(threading.get_ident())
            self.slices += 1
            return run(solver, limits)

        def watched_close(solver):
            close(solver)
            self.open.discard(solver)

        monkeypatch.setattr(solver_class, "_run", watched_run)
        monkeypatch.setattr(solver_class, "close", watched_close)
