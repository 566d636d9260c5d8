"""A pack: puzzles whose minutes rise evenly, on grids that may grow with them."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from heapq import heappop, heappush
from itertools import chain, groupby
from typing import NamedTuple, TypeAlias

from nonokit.author.generating.aims.minutes import TOLERANCE, Target
from nonokit.author.generating.aims.sizing import SIDES, sides_for, squared
from nonokit.author.generating.generated import GeneratedPuzzle
from nonokit.author.generating.order import Order
from nonokit.author.generating.series import MakeEach, Wanted, numbered, shortfall
from nonokit.author.generating.variety import Variety
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError

# A place in the pack is given up after so many puzzles that miss its minutes, or that are repeats.
_MISSES, _REPEATS = 4, 50
# A puzzle that is off by more than this logarithm of a ratio shows that another would miss too.
_HOPELESS = 0.25
# No puzzle takes these minutes, so aiming at them finds the quickest and the slowest.
_EXTREMES = (1e-3, 1e9)
# Those two are partly luck, so each end of the range that a user is told is this much further in.
_MARGIN = 1.15


def pack(order: Order, make_each: MakeEach) -> Generator[GeneratedPuzzle, None, None]:
    """Yields the puzzles of an order with minutes, or raises LimitError after fewer.

    Neighbours whose targets are close may come out the wrong way round. So each puzzle waits until
    none that is still to be made can be quicker, and the quickest goes first.
    """
    if not order.quantity:
        return
    waiting: list[tuple[float, int, GeneratedPuzzle]] = []
    failure = None
    try:
        with closing(_Pack(order, make_each).puzzles()) as puzzles:
            for number, (target, puzzle) in enumerate(puzzles):
                heappush(waiting, (puzzle.minutes, number, puzzle))
                while waiting and waiting[0][0] <= target.least:
                    yield heappop(waiting)[-1]
    except LimitError as error:
        failure = error
    while waiting:
        yield heappop(waiting)[-1]
    if failure:
        raise failure


class _Place(NamedTuple):
    """A place in the pack is filled from a series of its own, at one size and for one target."""

    order: Order
    target: Target
    number: int

    def wanted(self, retry: int = 0) -> Wanted:
        return self.order._replace(target=self.target), self.number + retry * self.order.quantity

    def takes(self, puzzle: GeneratedPuzzle) -> bool:
        return self.target.allows(puzzle.minutes)

    def is_far_from(self, puzzle: GeneratedPuzzle | None) -> bool:
        return puzzle is not None and abs(self.target.error(puzzle.minutes)) > _HOPELESS


_Filled: TypeAlias = tuple[Target, GeneratedPuzzle]
_Unfilled: TypeAlias = tuple[_Place, GeneratedPuzzle | None]
"""A place that could not be filled, and the last puzzle that was tried for it."""


class _Pack:
    def __init__(self, order: Order, make_each: MakeEach) -> None:
        assert order.minutes
        self._order, self._make_each, self._span = order, make_each, order.minutes
        self._minutes = order.minutes.targets(order.quantity)
        self._sized = [order] * order.quantity
        if order.grows:
            sides = sides_for(order, self._minutes, make_each)
            self._sized = [squared(order, side) for side in sides]
        self._variety, self._slowest = Variety(), 0.0

    def puzzles(self) -> Generator[_Filled, None, None]:
        """Yields a puzzle for each place in turn, with its target."""
        while unfilled := (yield from self._fill_places_left()):
            place, last_try = unfilled
            if not self._grow(place, last_try):
                raise self._failure(place, last_try)

    def _fill_places_left(self) -> Generator[_Filled, None, _Unfilled | None]:
        *earlier, last = places = list(self._places_left())
        with closing(self._make_each([each.wanted() for each in (last, *earlier)])) as made:
            # If the last is out of reach, the user should not have to wait for all the others.
            final = next(made)
            if final or self._order.grows:
                final = self._on_target(last, final)
            if not final or not last.takes(final):
                return last, final
            for place, first_try in zip(places, chain(made, [final]), strict=True):
                puzzle = self._on_target(place, first_try)
                if not (puzzle and place.takes(puzzle) and self._variety.add(puzzle)):
                    return place, puzzle
                self._slowest = max(self._slowest, puzzle.minutes)
                yield place.target, puzzle
        return None

    def _places_left(self) -> Iterator[_Place]:
        """No target lets a puzzle be slower than one of a larger size, so sizes never shrink."""
        count, minutes, (first, last) = self._order.quantity, self._minutes, self._span
        # The pack stays within its span, if that leaves the ends enough room.
        floor, top = (first, last) if last >= first * TOLERANCE else (0, math.inf)
        floor = max(floor, self._slowest)
        for order, group in groupby(range(len(self._variety), count), self._sized.__getitem__):
            numbers = list(group)
            end = numbers[-1]
            ceiling = top if end == count - 1 else math.sqrt(minutes[end] * minutes[end + 1])
            for number in numbers:
                target = Target.between(minutes[number], floor, ceiling)
                yield _Place(order, target, number)
            floor = max(floor, ceiling)

    def _on_target(self, place: _Place, puzzle: GeneratedPuzzle | None) -> GeneratedPuzzle | None:
        """Makes a puzzle again while it is a repeat or a near miss, and returns the last try."""
        misses = 0
        for retry in range(1, _REPEATS):
            if puzzle and place.takes(puzzle):
                is_settled = puzzle not in self._variety
            else:
                misses += 1
                is_settled = misses == _MISSES or place.is_far_from(puzzle)
            if is_settled:
                break
            puzzle = numbered(*place.wanted(retry), Limits())
        return puzzle

    def _grow(self, place: _Place, puzzle: GeneratedPuzzle | None) -> bool:
        """Gives up a size that has no more puzzles as slow as this place needs, if it may."""
        if puzzle is None or puzzle.minutes > place.target.most:
            return False
        if not self._order.grows or place.order.width == SIDES[-1]:
            return False
        # The samples would have led to a larger size for the last place, had one met the order.
        if place.number == self._order.quantity - 1 and place.is_far_from(puzzle):
            return False
        larger = squared(self._order, SIDES[SIDES.index(place.order.width) + 1])
        for number in range(place.number, self._order.quantity):
            if self._sized[number] == place.order:
                self._sized[number] = larger
        return True

    def _failure(self, place: _Place, puzzle: GeneratedPuzzle | None) -> LimitError:
        order, found, wanted = place.order, len(self._variety), place.target.minutes
        if puzzle is None or place.takes(puzzle):
            return shortfall(order, found)
        quickest, slowest = self._reach(order)
        if quickest <= wanted <= slowest:
            problem = f"found no {order.described('puzzle')} of about {_figure(wanted)} minutes"
            return LimitError(f"{problem}; try another seed or size")
        advice = "ask for fewer" if wanted > slowest else "ask for more"
        if not order.grows:
            advice += ", or give no size so that sizes can grow"
        return LimitError(
            f"{order.described('puzzles')} take from about {_figure(quickest, 2)} to"
            f" {_figure(slowest, 2)} minutes, and not {_figure(wanted)}; {advice}"
        )

    def _reach(self, order: Order) -> tuple[float, float]:
        """The fewest and the most minutes that can be had at an order's size."""
        wanted = [_Place(order, Target.between(minutes), 0).wanted() for minutes in _EXTREMES]
        found = sorted(puzzle.minutes for puzzle in self._make_each(wanted) if puzzle)
        if not found:
            raise shortfall(order, len(self._variety))
        margin = min(_MARGIN, math.sqrt(found[-1] / found[0]))
        return found[0] * margin, found[-1] / margin


def _figure(minutes: float, digits: int = 3) -> str:
    """Rounds to so many significant digits, and writes 1,200 rather than 1.2e+03."""
    return f"{float(f'{minutes:.{digits}g}'):,.12g}"
