"""Generating a series of puzzles, here, on several processes or on a cluster."""

from collections.abc import Generator, Iterable
from functools import partial
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING

from nonokit.author.generating.generated import GeneratedPuzzle
from nonokit.author.generating.order import Order, Style
from nonokit.author.generating.series import UnderWay, distinct, numbered
from nonokit.author.options import Size
from nonokit.batch.running import check_executor, run_each
from nonokit.engine.limits import Limits
from nonokit.engine.options import thread_count
from nonokit.logic.levels import Grade

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Other processes take about this long to start, so a shorter job is better done without them.
_SECONDS_ALONE = 0.2


def generate(
    size: Size = 15,
    *,
    count: int = 1,
    grade: Grade | None = None,
    seed: int = 0,
    margins: bool = False,
    colors: int = 1,
    style: Style = "shapes",
    density: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Generator[GeneratedPuzzle, None, None]:
    """Yields `count` puzzles with one solution each, the same ones for the same seed.

    None is another mirrored, turned or in other colours. They have exactly the `grade`, or without
    one any that line logic solves. Raises LimitError, after those that it could make, if the order
    cannot be met.

    A row or column at the border is empty only with `margins`. Each puzzle uses all of its
    `colors`, and with one it is black and white. The style `shapes` gives rounded figures, and
    `random` fills cells by chance. In either, `density` is the share of the cells that are filled,
    to the nearest cell.

    The work goes to `jobs` processes, by default one for each core, or to `executor`. Closing the
    iterator stops it.
    """
    order = Order.checked(
        size,
        count=count,
        grade=grade,
        seed=seed,
        margins=margins,
        colors=colors,
        style=style,
        density=density,
    )
    return series_of(order, jobs, executor)


def series_of(
    order: Order, jobs: int | None, executor: "Executor | None"
) -> Generator[GeneratedPuzzle, None, None]:
    """Yields the order's puzzles, which are the same wherever they are made."""
    thread_count(jobs)
    check_executor(executor)
    return distinct(order, partial(_make_each, order, jobs, executor))


def _make_each(
    order: Order, jobs: int | None, executor: "Executor | None", numbers: Iterable[int]
) -> Generator[GeneratedPuzzle | None, None, None]:
    if executor is None and order.quantity == 1:
        jobs = 1
    numbers = iter(numbers)
    if executor is None and jobs is None:
        seconds_left = _SECONDS_ALONE
        for number in numbers:
            under_way, deadline = UnderWay(order, number, Limits()), perf_counter() + seconds_left
            if not under_way.work_until(deadline):
                numbers = chain([number], numbers)
                break
            seconds_left = deadline - perf_counter()
            yield under_way.puzzle
        else:
            return
    yield from run_each(partial(numbered, order), numbers, jobs, executor, processes=True)
