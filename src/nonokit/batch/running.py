"""Running one function over many items, on threads, processes or any executor."""

from collections.abc import Callable, Generator, Iterable, Sized
from typing import TYPE_CHECKING, TypeVar

from nonokit.engine.crew import Crew, Stopped, thread_count
from nonokit.errors import EngineError, PuzzleError, quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def run_each(
    function: Callable[[Item, Crew], Outcome],
    items: Iterable[Item],
    jobs: int | None,
    executor: "Executor | None" = None,
    *,
    processes: bool = False,
    lost: Callable[[Item, EngineError], Outcome] | None = None,
) -> Generator[Outcome, None, None]:
    """Applies `function` to items as they are needed, and yields the outcomes in input order.

    The work goes to `executor` if there is one, and otherwise to `jobs` threads, or to `processes`
    for work that is mostly Python. Away from threads, the function, items and outcomes must pickle.
    An item that keeps killing its worker raises EngineError, unless `lost` gives it an outcome.
    Closing the iterator stops the work.
    """
    workers, crew = thread_count(jobs), Crew()

    def run(item: Item) -> Outcome:
        if crew.stopping:
            raise Stopped
        return function(item, crew)

    if executor is not None:
        from nonokit.batch.chunks import map_in_chunks

        if not callable(getattr(executor, "submit", None)):
            raise PuzzleError(f"expected a concurrent.futures.Executor, not {quoted(executor)}")
        return map_in_chunks(function, items, executor, workers, lost)
    if workers == 1 or (isinstance(items, Sized) and len(items) == 1):
        crew.lend(0 if processes else workers - 1)
        return (run(item) for item in items)
    if processes:
        from nonokit.batch.processes import map_in_processes

        return map_in_processes(function, items, workers, lost)
    from nonokit.batch.threads import map_in_threads

    return map_in_threads(run, items, workers, crew)
