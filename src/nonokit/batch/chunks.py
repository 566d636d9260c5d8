"""Work on any executor, in chunks that hide its cost for each task, with results in input order."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from heapq import heappop, heappush
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from nonokit.engine.crew import Crew, Stopped
from nonokit.errors import EngineError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Dask spends about 2 ms on a task, so a chunk should last a hundred times that.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 128
# How far the others may run ahead of one slow item, for each worker. It bounds the memory.
WINDOW = 1024


class WorkerLostError(EngineError):
    """A task's worker died, and the executor can still take more."""


class Pool(Executor):
    """An executor that knows its own size, and raises WorkerLostError for a task that it loses."""

    def size(self) -> int:
        raise NotImplementedError


class _Raised(NamedTuple):
    error: BaseException


class _TravellingCrew(Crew):
    """Threads share its stop flag. Another process gets a new one."""

    def __reduce__(self) -> tuple[type[Crew], tuple[()]]:
        return type(self), ()  # which can travel on, as from a scheduler to a worker


def map_in_chunks(
    function: Callable[[Item, Crew], Outcome],
    items: Iterable[Item],
    executor: Executor,
    jobs: int,
    lost: Callable[[Item, EngineError], Outcome] | None,
) -> Generator[Outcome, None, None]:
    """Like `map`, with errors raised in their turn. The executor is left open."""
    run = _Run(function, items, executor, lost)
    try:
        while run.more or run.given < run.taken:
            if run.given in run.ready:
                outcome = run.ready.pop(run.given)
                run.given += 1
                if isinstance(outcome, _Raised):
                    raise outcome.error
                yield outcome
            else:
                workers = executor.size() if isinstance(executor, Pool) else jobs
                while len(run.running) < 2 * workers and run.send(WINDOW * workers):
                    pass
                run.collect()
    except BrokenExecutor as error:
        raise EngineError("the executor broke, as one of its workers died") from error
    finally:
        run.crew.stopping = True
        for future in run.running:
            future.cancel()


class _Run:
    """Items carry their place in the input as a number."""

    def __init__(
        self,
        function: Callable[[Any, Crew], Any],
        items: Iterable[Any],
        executor: Executor,
        lost: Callable[[Any, EngineError], Any] | None,
    ) -> None:
        self._function, self._source = function, iter(items)
        self._executor, self._lost = executor, lost
        self._again: list[tuple[int, Any]] = []  # a heap of what came back undone
        self._suspects: set[int] = set()  # those that were with a worker when it died
        self._size = 1
        self.crew = _TravellingCrew()
        self.running: dict[Future[Any], list[tuple[int, Any]]] = {}
        self.ready: dict[int, Any] = {}
        self.taken = self.given = 0
        self.more = True

    def send(self, window: int) -> bool:
        """Submits one more chunk, if there is work for it."""
        chunk: list[tuple[int, Any]] = []
        if self._again:
            chunk.append(heappop(self._again))
            size = 1 if chunk[0][0] in self._suspects else self._size
            while self._again and len(chunk) < size and self._again[0][0] not in self._suspects:
                chunk.append(heappop(self._again))
        elif self.taken - self.given < window:
            self._fill(chunk)
        if chunk:
            items = [item for _, item in chunk]
            future = self._executor.submit(_run_chunk, self._function, items, crew=self.crew)
            self.running[future] = chunk
        return bool(chunk)

    def _fill(self, chunk: list[tuple[int, Any]]) -> None:
        while self.more and len(chunk) < self._size:
            try:
                chunk.append((self.taken, next(self._source)))
            except StopIteration:
                self.more = False
                return
            except Exception as error:
                self.ready[self.taken], self.more = _Raised(error), False
            self.taken += 1

    def collect(self) -> None:
        """Waits only a moment, so that a pool's size is looked at again."""
        for future in wait(self.running, 1, FIRST_COMPLETED).done:
            chunk = self.running.pop(future)
            if future.cancelled():
                raise EngineError("the executor cancelled the work")
            try:
                outcomes, seconds = future.result()
            except WorkerLostError:
                self._retry(chunk)
                continue
            for (number, _), outcome in zip(chunk, outcomes, strict=False):
                self.ready[number] = outcome
                self._suspects.discard(number)
            for numbered in chunk[len(outcomes) :]:
                heappush(self._again, numbered)
            fitting = int(_CHUNK_SECONDS * len(outcomes) / max(seconds, 1e-6))
            self._size = max(1, min(fitting, 4 * len(outcomes), _LARGEST_CHUNK))

    def _retry(self, chunk: list[tuple[int, Any]]) -> None:
        """Each item gets a second chance, alone, so that only the guilty one is given up."""
        for number, item in chunk:
            if number in self._suspects:
                error = EngineError("two workers died on it, perhaps for lack of memory")
                self.ready[number] = self._lost(item, error) if self._lost else _Raised(error)
            else:
                self._suspects.add(number)
                heappush(self._again, (number, item))


def _run_chunk(
    function: Callable[[Any, Crew], Any], items: list[Any], crew: Crew
) -> tuple[list[Any], float]:
    """The outcomes and their time. A slow chunk ends early, so that others can share the rest."""
    outcomes, started = [], perf_counter()
    try:
        for item in items:
            try:
                outcomes.append(function(item, crew))
            except Exception as error:
                outcomes.append(_Raised(error))
            if crew.stopping or perf_counter() - started > 2 * _CHUNK_SECONDS:
                break
    except Stopped:
        pass
    return outcomes, perf_counter() - started
