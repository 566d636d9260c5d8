"""Worker processes on this machine.

Neither ProcessPoolExecutor nor loky would do. In both, the death of one worker fails the tasks of
all the others, and the workers go on running when their parent is killed. ProcessPoolExecutor also
either forks beside threads or runs the caller's script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

from nonokit.batch.chunks import Pool
from nonokit.batch.tasks import WorkerLostError
from nonokit.errors import EngineError

Outcome = TypeVar("Outcome")

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Only Windows has this flag.


class Processes(Pool):
    """Each thread tends one process, and starts another when it dies. Shutting down kills them."""

    def __init__(self, jobs: int) -> None:
        self._jobs, self._threads = jobs, ThreadPoolExecutor(jobs)
        self._workers: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._over = False

    def size(self) -> int:
        return self._jobs

    def submit(self, fn: Callable[..., Outcome], /, *args: Any, **kwargs: Any) -> Future[Outcome]:
        return self._threads.submit(self._call, pickle.dumps((fn, args, kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._over = True
            # A thread that Ctrl-C caught as it started is not waited for, and may yet change these.
            workers = list(self._workers.values())
            for worker in workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in workers:
            _reap(worker)

    def _call(self, task: bytes) -> Any:
        me = threading.get_ident()
        with self._lock:
            if self._over:
                raise WorkerLostError
            worker = self._workers[me] = self._workers.get(me) or _started()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(task, worker.stdin)
            worker.stdin.flush()
            answer = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with self._lock:
                _reap(self._workers.pop(me))
            raise WorkerLostError from None
        succeeded, value = pickle.loads(answer)
        if not succeeded:
            raise value
        return value


def _started() -> "subprocess.Popen[bytes]":
    command, pipe = [sys.executable, "-c", _START, *map(str, sys.path)], subprocess.PIPE
    try:
        # With the worker in a session or a group of its own, Ctrl-C reaches only the parent.
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=_NEW_GROUP
        )
    except OSError as error:
        raise EngineError(f"a worker process cannot be started ({error.strerror})") from None


def _reap(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    # Leaving the block closes the process's pipes and waits for it.
    with suppress(OSError), worker:
        pass


def serve() -> None:
    """Runs a worker, which ends the moment that its parent does, even in the middle of a task."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from_parent = _taken_from_stdin()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    tasks: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(from_parent))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(tasks.get()), answers)
            answers.flush()
    finally:
        os._exit(1)


def _taken_from_stdin() -> BinaryIO:
    """Moves the pipe that is standard input to another descriptor, and leaves no input behind.

    Some libraries, such as numpy's, look at standard input as they load. On Windows that waits for
    any read of it to end, and the read of the next task would never end.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


def _answer(task: bytes) -> bytes:
    try:
        function, args, kwargs = pickle.loads(task)
        return pickle.dumps((True, function(*args, **kwargs)))
    except Exception as error:
        return pickle.dumps((False, error))
