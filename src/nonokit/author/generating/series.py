"""An order's endless numbered series of puzzles, any of which can be made without the others."""

import itertools
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, TypeAlias

from nonokit.author.generating.aims.techniques import lowest_grade
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import empty_borders
from nonokit.author.generating.generated import GeneratedPuzzle, finished
from nonokit.author.generating.noise import Noise
from nonokit.author.generating.order import DEFAULT_SIZE, Order
from nonokit.author.generating.patches import painted, uses_every_color
from nonokit.author.generating.shapes import Shapes
from nonokit.author.generating.steering import Pausing
from nonokit.author.generating.supply import too_few, why_impossible
from nonokit.author.generating.variety import Variety
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from nonokit.author.generating.aims.climbing import Pictures
    from nonokit.author.generating.aims.timing import Timing

Wanted: TypeAlias = tuple[Order, int]
"""A puzzle is given by an order and its number in that order's series."""
MakeEach: TypeAlias = Callable[[Iterable[Wanted]], Generator[GeneratedPuzzle | None, None, None]]
"""Yields these puzzles in turn, wherever it has them made."""

# Generating gives up after this many repeats in a row, and ten more for each puzzle made.
_REPEATS = 500
# An order for more puzzles than there are is stopped after this many.
_ENOUGH_OF_TOO_FEW = 300


def making(order: Order, number: int, limits: Limits) -> Pausing[GeneratedPuzzle | None]:
    """Makes the puzzle with this number, or returns None if the work runs out."""
    if order.technique and not order.level:
        order = order._replace(level=lowest_grade(order.technique, order.cells, order.colors))
    if why_impossible(order):
        return None
    # Of Random's methods, only random() promises the same numbers in every version of Python.
    seed = f"{order.width} {order.height} {order.level} {order.seed:x} {number}"
    # Orders for other techniques or minutes must not start from the same pictures.
    seed += "".join(f" {aim}" for aim in (order.technique, *(order.minutes or ())) if aim)
    # Nor must those for other fills, or a sparser picture would give away a part of a fuller one.
    if order.style == "random" or order.density is not None:
        seed += f" {order.style} {order.density} {order.colors}"
    pictures = _pictures(order, Random(seed).random)
    attempts = limits.within()
    while attempts.spent < order.most_work:
        yield
        draft = yield from pictures.attempt(attempts)
        if draft is None or not uses_every_color(draft):
            continue
        if order.margins or not empty_borders(draft):
            puzzle = painted(draft) if order.colors > 1 else Puzzle.from_goal(draft.grid())
            return finished(puzzle, order.level or Level.EXPERT, limits)
    return None


def _pictures(order: Order, draw: Draw) -> "Pictures | Timing":
    style = Noise if order.style == "random" else Shapes
    if not order.technique and not order.target:
        return style(order, draw)
    # These load the rules of every technique, which takes longer than a short plain series does.
    from nonokit.author.generating.aims.practice import Practice
    from nonokit.author.generating.aims.timing import Timing

    pictures = Practice(order, style, draw) if order.technique else style(order, draw)
    return Timing(order, pictures, draw) if order.target else pictures


def numbered(order: Order, number: int, limits: Limits) -> GeneratedPuzzle | None:
    """The same, without a pause."""
    under_way = UnderWay(order, number, limits)
    under_way.work_until(float("inf"))
    return under_way.puzzle


class UnderWay:
    """A puzzle that is made in turns, for a caller that has other things to do meanwhile."""

    def __init__(self, order: Order, number: int, limits: Limits) -> None:
        self.order, self._making = order, making(order, number, limits)
        self.puzzle: GeneratedPuzzle | None = None

    def work_until(self, deadline: float) -> bool:
        """Returns whether the work ended before `perf_counter` reached the deadline."""
        try:
            while perf_counter() < deadline:
                next(self._making)
        except StopIteration as end:
            self.puzzle = end.value
            return True
        return False


def distinct(order: Order, make_each: MakeEach) -> Generator[GeneratedPuzzle, None, None]:
    """Yields as many different puzzles as were ordered, or raises LimitError after fewer."""
    variety, repeats, failures = Variety(), 0, 0
    if not order.quantity:
        return
    # The series goes on past the quantity only if there were repeats.
    for numbers in range(order.quantity), itertools.count(order.quantity):
        with closing(make_each(zip(itertools.repeat(order), numbers))) as puzzles:
            for puzzle in puzzles:
                # Once some puzzles are found, bad luck with another says little about the order.
                failures += puzzle is None
                if failures > len(variety) or repeats > _REPEATS + 10 * len(variety):
                    raise shortfall(order, len(variety))
                repeats += 1
                if puzzle is None or not variety.add(puzzle):
                    continue
                repeats = 0
                yield puzzle
                if len(variety) == order.quantity:
                    return
                if len(variety) == _ENOUGH_OF_TOO_FEW and (most := too_few(order)):
                    raise shortfall(order, len(variety), most)


def shortfall(order: Order, found: int, most: int | None = None) -> LimitError:
    """The error for an order of which only so many puzzles were found, and `most` can exist."""
    if cause := why_impossible(order):
        return LimitError(f"found no {order.described('puzzle')}, since {cause}")
    if not found and order.technique:
        # A small grid may have no room for a technique, and a large one too much for harder ones.
        advice = "a larger" if order.cells < DEFAULT_SIZE**2 else "a smaller"
        others = "grade" if order.density is None else "grade or density"
        return LimitError(
            f"found no {order.described('puzzle')}; try {advice} size, or another {others}"
        )
    if not found:
        advice = "size or grade" if order.density is None else "size, grade or density"
        return LimitError(
            f"found no {order.described('puzzle')}, and there may be none; try another {advice}"
        )
    wanted = f"{order.quantity:,} different {order.described('puzzles')}"
    if most is None:
        return LimitError(f"found only {found:,} of {wanted}; try a larger size")
    return LimitError(
        f"stopped at {found:,} of {wanted}, since there are fewer than {most:,}; try a larger size"
    )
