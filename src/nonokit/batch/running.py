"""Running one function over many items, on threads, processes or any executor."""

from collections.abc import Callable, Generator, Iterable, Sized
from contextlib import nullcontext
from typing import TYPE_CHECKING, TypeVar

from nonokit.batch.tasks import Split
from nonokit.engine.limits import Limits
from nonokit.engine.options import thread_count
from nonokit.errors import EngineError, PuzzleError, quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def run_each(
    function: Callable[[Item, Limits], Outcome | Split],
    items: Iterable[Item],
    jobs: int | None,
    executor: "Executor | None" = None,
    *,
    processes: bool = False,
    lost: Callable[[Item, EngineError], Outcome | Split] | None = None,
) -> Generator[Outcome, None, None]:
    """Applies `function` to items as they are needed, and yields the outcomes in input order.

    The work goes to `executor` if there is one, and otherwise to `jobs` threads, or to `processes`
    for work that is mostly Python. Away from threads, the function, items and outcomes must pickle.
    An item that keeps killing its worker raises EngineError, unless `lost` gives it an outcome.
    Closing the iterator stops the work.
    """
    workers = thread_count(jobs)
    check_executor(executor)
    if executor is None and (workers == 1 or (isinstance(items, Sized) and len(items) == 1)):
        return _here(function, items, Limits(spare_threads=0 if processes else workers - 1))

    def elsewhere() -> Generator[Outcome, None, None]:
        from nonokit.batch.chunks import map_in_chunks

        limits = Limits()
        with nullcontext(executor) if executor else _pool(workers, processes, limits) as pool:
            yield from map_in_chunks(function, items, pool, workers, limits, lost)

    return elsewhere()


def check_executor(executor: object) -> None:
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise PuzzleError(f"expected a concurrent.futures.Executor, not {quoted(executor)}")


def _here(
    function: Callable[[Item, Limits], Outcome | Split], items: Iterable[Item], limits: Limits
) -> Generator[Outcome, None, None]:
    for item in items:
        outcome = function(item, limits)
        if isinstance(outcome, Split):
            yield from _here(function, outcome.items, limits)
        else:
            yield outcome


def _pool(workers: int, processes: bool, limits: Limits) -> "Executor":
    if processes:
        from nonokit.batch.process_pool import Processes

        return Processes(workers)
    from nonokit.batch.thread_pool import Threads

    return Threads(workers, limits.threads)
