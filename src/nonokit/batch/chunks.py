"""Work on any executor, in chunks that hide its cost for each task, with results in input order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from heapq import heappop, heappush
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from nonokit.batch.tasks import Split, WorkerLostError
from nonokit.engine.limits import Limits, Stopped
from nonokit.errors import EngineError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Dask spends about 2 ms on a task, so a chunk should last a hundred times that.
_CHUNK_SECONDS = 0.2
# Each worker may run this many items ahead of one slow item, which bounds the memory.
WINDOW = 1024


class Pool(Executor):
    """An executor that knows its own size, and raises WorkerLostError for a task that it loses."""

    # A chunk has at most this many items, and each worker has at most this many chunks waiting.
    largest_chunk, queued_chunks = 128, 2

    def size(self) -> int:
        raise NotImplementedError


class _Raised(NamedTuple):
    error: BaseException


_Place = tuple[int, ...]
"""An item's number in the input and, for one of its parts, the part's number too."""


def map_in_chunks(
    function: Callable[[Item, Limits], Outcome | Split],
    items: Iterable[Item],
    executor: Executor,
    jobs: int,
    limits: Limits,
    lost: Callable[[Item, EngineError], Outcome | Split] | None,
) -> Generator[Outcome, None, None]:
    """Works like `map`, and raises each error in its turn. The executor is left open."""
    run = _Run(function, items, executor, limits, lost)
    try:
        while run.more or run.due:
            if run.due and run.due[0] in run.ready:
                outcome = run.ready.pop(place := run.due.popleft())
                if isinstance(outcome, _Raised):
                    raise outcome.error
                if isinstance(outcome, Split):
                    run.due.extendleft((*place, i) for i in reversed(range(len(outcome.items))))
                else:
                    yield outcome
            else:
                run.keep_busy(executor.size() if isinstance(executor, Pool) else jobs)
                run.collect()
    except BrokenExecutor as error:
        raise EngineError("the executor broke, as one of its workers died") from error
    finally:
        limits.stop()
        for future in run.running:
            future.cancel()


class _Run:
    def __init__(
        self,
        function: Callable[[Any, Limits], Any],
        items: Iterable[Any],
        executor: Executor,
        limits: Limits,
        lost: Callable[[Any, EngineError], Any] | None,
    ) -> None:
        self._function, self._source = function, iter(items)
        self._executor, self._limits, self._lost = executor, limits, lost
        self._kind = type(executor) if isinstance(executor, Pool) else Pool
        # This heap holds the parts of split items, and the items that came back undone.
        self._again: list[tuple[_Place, Any]] = []
        self._suspects: set[_Place] = set()  # These items were with a worker when it died.
        self._size, self._taken = 1, 0
        self.running: dict[Future[Any], list[tuple[_Place, Any]]] = {}
        self.due: deque[_Place] = deque()
        self.ready: dict[_Place, Any] = {}
        self.more = True

    def keep_busy(self, workers: int) -> None:
        while len(self.running) < self._kind.queued_chunks * workers:
            if self._again:
                chunk = self._repeated()
            elif max(len(self.due), len(self.ready)) >= WINDOW * workers or not (
                chunk := self._new()
            ):
                return
            items = [item for _, item in chunk]
            future = self._executor.submit(_run_chunk, self._function, items, limits=self._limits)
            self.running[future] = chunk

    def _repeated(self) -> list[tuple[_Place, Any]]:
        chunk = [heappop(self._again)]
        size = 1 if chunk[0][0] in self._suspects else self._size
        while self._again and len(chunk) < size and self._again[0][0] not in self._suspects:
            chunk.append(heappop(self._again))
        return chunk

    def _new(self) -> list[tuple[_Place, Any]]:
        chunk: list[tuple[_Place, Any]] = []
        while self.more and len(chunk) < self._size:
            place = (self._taken,)
            try:
                chunk.append((place, next(self._source)))
            except StopIteration:
                self.more = False
                break
            except Exception as error:
                self.ready[place], self.more = _Raised(error), False
            self.due.append(place)
            self._taken += 1
        return chunk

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
            for (place, _), outcome in zip(chunk, outcomes, strict=False):
                self._settle(place, outcome)
            for placed in chunk[len(outcomes) :]:
                heappush(self._again, placed)
            done = sum(not isinstance(outcome, Split) for outcome in outcomes)
            fitting = int(_CHUNK_SECONDS * done / max(seconds, 1e-6))
            self._size = max(1, min(fitting, 4 * done, self._kind.largest_chunk))

    def _settle(self, place: _Place, outcome: Any) -> None:
        self.ready[place] = outcome
        self._suspects.discard(place)
        for i, part in enumerate(outcome.items if isinstance(outcome, Split) else ()):
            heappush(self._again, ((*place, i), part))

    def _retry(self, chunk: list[tuple[_Place, Any]]) -> None:
        """Each item gets a second chance, alone, so that only the guilty one is given up."""
        for place, item in chunk:
            if place in self._suspects:
                error = WorkerLostError("two workers died on it, perhaps for lack of memory")
                self._settle(place, self._lost(item, error) if self._lost else _Raised(error))
            else:
                self._suspects.add(place)
                heappush(self._again, (place, item))


def _run_chunk(
    function: Callable[[Any, Limits], Any], items: list[Any], limits: Limits
) -> tuple[list[Any], float]:
    """Returns the outcomes and the time taken.

    A slow chunk ends early, so that other workers can share the rest.
    """
    outcomes, started = [], perf_counter()
    try:
        for item in items:
            try:
                outcomes.append(function(item, limits))
            except Exception as error:
                outcomes.append(_Raised(error))
            if limits.stopping or perf_counter() - started > 2 * _CHUNK_SECONDS:
                break
    except Stopped:
        pass
    return outcomes, perf_counter() - started
