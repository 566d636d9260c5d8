"""What `hint` and `generate` of the JavaScript module ask of nonokit."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from nonokit.author.generating.aims.packs import pack
from nonokit.author.generating.generated import GeneratedPuzzle
from nonokit.author.generating.order import Order
from nonokit.author.generating.series import Wanted, distinct, making, numbered
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_timeout, check_whole
from nonokit.errors import LimitError
from nonokit.logic.hinting.asking import checked_marks, hints_in_a_row, seconds_for_each
from nonokit.puzzle import Puzzle
from nonokit.web.browser.generating import TURN_SECONDS

Fields = dict[str, Any]


@dataclass
class _Series:
    """One call of `generate`, between its turns."""

    work: Iterator[GeneratedPuzzle | None]
    made: list[Fields] = field(default_factory=list)

    def take_turn(self) -> bool:
        """Returns whether the series has ended."""
        deadline = perf_counter() + TURN_SECONDS
        for puzzle in self.work:
            if puzzle:
                self.made.append(puzzle.to_fields())
            if perf_counter() >= deadline:
                return False
        return True


class ModuleCalls:
    def __init__(self) -> None:
        self._series: dict[int, _Series] = {}

    def hints(
        self,
        puzzle: Puzzle,
        marks: list[str] | None,
        skip_obvious: bool,
        count: int,
        timeout: float | None = None,
    ) -> list[Fields]:
        """Gives the objects that `nonokit hint --json` writes."""
        count, seconds = check_whole("count", count, 1), seconds_for_each(check_timeout(timeout))
        start = checked_marks(puzzle, marks)
        found = hints_in_a_row(puzzle, start, count, seconds, skip_obvious)
        return [hint.to_fields() for hint in found]

    def more_puzzles(self, job: int, live: list[int], options: Fields, received: int) -> Fields:
        """Works for one turn on a job, and gives its puzzles after the first `received`.

        Any job that is not `live` was aborted, and is dropped. A job that Python has lost, by a
        restart or by stopping to fetch its sources, begins again and makes the same puzzles.
        """
        self._series = {key: self._series[key] for key in self._series.keys() & live}
        series = self._series.pop(job, None) or _Series(_with_pauses(_order_of(**options)))
        try:
            done, shortfall = series.take_turn(), None
        except LimitError as error:
            done, shortfall = True, error.problem
        if not done:
            self._series[job] = series
        return {"puzzles": series.made[received:], "done": done, "shortfall": shortfall}


def _order_of(size: Any = None, count: int = 1, **options: Any) -> Order:
    return Order.checked(size, count=check_whole("count", count, 1), **options)


def _with_pauses(order: Order) -> Iterator[GeneratedPuzzle | None]:
    """Yields the order's puzzles, and None wherever the work can pause."""
    ahead: dict[Wanted, GeneratedPuzzle | None] = {}
    taken = 0

    def make_each(wanted: Iterable[Wanted]) -> Generator[GeneratedPuzzle | None, None, None]:
        nonlocal taken
        for each in wanted:
            taken += 1
            yield ahead.pop(each) if each in ahead else numbered(*each, Limits())

    if order.minutes:
        yield from pack(order, make_each)
        return
    # A series cannot pause within a puzzle. But it takes its numbers in order, so the one that it
    # will want next is made ahead, with pauses.
    series = distinct(order, make_each)
    for _ in range(order.quantity):
        ahead[order, taken] = yield from making(order, taken, Limits())
        yield next(series)
