"""Generating a series of puzzles, here, on several processes or on a cluster."""

from collections.abc import Generator, Iterable
from functools import partial
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING

from nonokit.author.generating.aims.minutes import Minutes
from nonokit.author.generating.aims.packs import pack
from nonokit.author.generating.generated import GeneratedPuzzle
from nonokit.author.generating.order import DEFAULT_SIZE, Order, Style
from nonokit.author.generating.series import UnderWay, Wanted, distinct, numbered
from nonokit.author.options import Size
from nonokit.batch.running import check_executor, run_each
from nonokit.engine.limits import Limits
from nonokit.engine.options import thread_count
from nonokit.logic.levels import Grade
from nonokit.logic.technique_names import TechniqueName

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Other processes take about this long to start, so a shorter job is better done without them.
_SECONDS_ALONE = 0.2


def generate(
    size: Size | None = DEFAULT_SIZE,
    *,
    count: int = 1,
    grade: Grade | None = None,
    seed: int = 0,
    margins: bool = False,
    colors: int = 1,
    style: Style = "shapes",
    density: float | None = None,
    technique: TechniqueName | None = None,
    minutes: Minutes | None = None,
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

    With `technique`, each puzzle's explanation uses it, and nothing that is taught after it. With
    `minutes=(first, last)`, the puzzles' minutes rise evenly by ratio from the one to the other.
    Their sizes then grow as needed, unless you give a `size`.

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
        technique=technique,
        minutes=minutes,
    )
    return series_of(order, jobs, executor)


def series_of(
    order: Order, jobs: int | None, executor: "Executor | None"
) -> Generator[GeneratedPuzzle, None, None]:
    """Yields the order's puzzles, which are the same wherever they are made."""
    thread_count(jobs)
    check_executor(executor)
    if executor is None and order.quantity == 1 and not order.minutes:
        jobs = 1
    make_each = partial(_make_each, jobs, executor)
    return pack(order, make_each) if order.minutes else distinct(order, make_each)


def _make_each(
    jobs: int | None, executor: "Executor | None", wanted: Iterable[Wanted]
) -> Generator[GeneratedPuzzle | None, None, None]:
    wanted = iter(wanted)
    if executor is None and jobs is None:
        seconds_left = _SECONDS_ALONE
        for order, number in wanted:
            under_way, deadline = UnderWay(order, number, Limits()), perf_counter() + seconds_left
            if not under_way.work_until(deadline):
                wanted = chain([(order, number)], wanted)
                break
            seconds_left = deadline - perf_counter()
            yield under_way.puzzle
        else:
            return
    yield from run_each(_make_one, wanted, jobs, executor, processes=True)


def _make_one(wanted: Wanted, limits: Limits) -> GeneratedPuzzle | None:
    return numbered(*wanted, limits)
