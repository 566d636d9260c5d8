"""Workers on a `dask.distributed` cluster. Tasks carry their puzzles, so no files are shared."""

import logging
import pickle
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib import import_module
from operator import methodcaller
from pkgutil import resolve_name
from typing import Any, TypeVar
from uuid import uuid4

from nonokit.batch.chunks import Pool
from nonokit.batch.tasks import WorkerLostError
from nonokit.errors import EngineError, PuzzleError, quoted
from nonokit.extras import require

Outcome = TypeVar("Outcome")

CONNECT_SECONDS = 5
# This is how long to wait while there is no worker at all, since one may be starting.
WORKER_SECONDS = 30

_VERSION = "nonokit:__version__"
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):(?P<port>\d{1,5})/?")


class Cluster(Pool):
    """A connection to a scheduler. Shutting it down withdraws the work, and leaves the cluster."""

    def __init__(self, address: str) -> None:
        if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts["port"]) < 2**16:
            raise PuzzleError(
                f"a scheduler's address is of the form tcp://HOST:PORT, not {quoted(address)}"
            )
        self._address, self._dask = address.rstrip("/"), require("distributed", "cluster")
        self._version = resolve_name(_VERSION)
        self._checked_workers: set[str] = set()
        self._threads, self._asked = 0, -float("inf")
        # Dask logs a traceback for each fault that is reported here in a sentence.
        # Only the command makes a Cluster, so there is no other log to lose.
        logging.disable()
        self._client: Any = None
        try:
            with self._connection_errors("cannot be reached"):
                self._client = self._dask.Client(
                    self._address,
                    timeout=CONNECT_SECONDS,
                    set_as_default=False,
                    direct_to_workers=False,
                )
            self.size()
        except BaseException:
            self.shutdown()
            raise

    def size(self) -> int:
        """Counts the threads of all workers.

        It waits while there are none, and checks the versions on each new one.
        """
        started = time.monotonic()
        while time.monotonic() - self._asked > 1:
            with self._connection_errors():
                threads = self._client.nthreads()
                if new := sorted(threads.keys() - self._checked_workers):
                    self._check_versions(new)
            if threads:
                self._threads, self._asked = sum(threads.values()), time.monotonic()
            elif time.monotonic() - started > WORKER_SECONDS:
                raise EngineError(
                    f"the scheduler at {self._address} has had no workers for {WORKER_SECONDS} s;"
                    f" start one with: dask worker {self._address}"
                )
            else:
                time.sleep(0.2)
        return self._threads

    def submit(self, fn: Callable[..., Outcome], /, *args: Any, **kwargs: Any) -> Future[Outcome]:
        # The task is sent as bytes, so that Dask does not search it and the scheduler imports
        # nothing.
        task, future = pickle.dumps((fn, args, kwargs)), Future[Outcome]()
        # Every function here travels by name. Bytecode would crash a worker that joins with another
        # Python before its version is checked.
        opener = require("toolz", "cluster").compose(methodcaller("run_task", task), import_module)
        with self._connection_errors():
            remote = self._client.submit(opener, __name__, key=f"nonokit-{uuid4().hex}")
        remote.add_done_callback(lambda _: self._settle(remote, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._client:
            with suppress(OSError):
                self._client.close(timeout=CONNECT_SECONDS)
        logging.disable(logging.NOTSET)

    def _settle(self, remote: Any, future: Future[Any]) -> None:
        # The future may have been cancelled, and then nobody is waiting for it.
        with suppress(InvalidStateError):
            try:
                future.set_result(pickle.loads(remote.result()))
            except (self._dask.KilledWorker, ModuleNotFoundError):
                # The workers are listed again at once, so that a new one without nonokit is named.
                self._asked = -float("inf")
                future.set_exception(WorkerLostError())
            except Exception as error:
                gone = remote.cancelled() or isinstance(error, OSError)
                future.set_exception(self._fault("was lost") if gone else error)
            finally:
                remote.release()

    def _check_versions(self, workers: list[str]) -> None:
        ours = "{}.{}".format(*sys.version_info)
        hosts = self._client.get_versions(check=False)["workers"]
        for worker in filter(hosts.get, workers):
            theirs = ".".join(hosts[worker]["host"]["python"].split(".")[:2])
            if theirs != ours:
                raise EngineError(
                    f"the Dask worker at {worker} runs Python {theirs}, and this command Python"
                    f" {ours}; use the same Python on every worker"
                )
        versions = self._client.run(resolve_name, _VERSION, workers=workers, on_error="return")
        for worker, version in versions.items():
            if isinstance(version, OSError):
                continue  # This worker has left the cluster.
            if version != self._version:
                has = (
                    f"has nonokit {version}"
                    if isinstance(version, str)
                    else "does not have nonokit"
                )
                raise EngineError(
                    f"the Dask worker at {worker} {has};"
                    f" install nonokit {self._version} on every worker"
                )
            self._checked_workers.add(worker)

    @contextmanager
    def _connection_errors(self, fault: str = "was lost") -> Iterator[None]:
        try:
            yield
        except EngineError:
            raise
        except Exception as error:
            # Dask has no single class for a failed connection.
            raise self._fault(fault) from error

    def _fault(self, fault: str) -> EngineError:
        return EngineError(
            f"the Dask scheduler at {self._address} {fault}; see that it is running at that address"
        )


def run_task(task: bytes) -> bytes:
    """Runs on a worker. Dask cannot stop a task, so its limits are told when it is withdrawn."""
    function, args, kwargs = pickle.loads(task)
    worker, over = require("distributed", "cluster").get_worker(), threading.Event()
    state = worker.state.tasks.get(worker.get_current_task())

    def watch() -> None:
        while not over.wait(0.2):
            if state.state == "cancelled":
                kwargs["limits"].stop()

    if state and "limits" in kwargs:
        threading.Thread(target=watch, daemon=True).start()
    try:
        return pickle.dumps(function(*args, **kwargs))
    finally:
        over.set()
