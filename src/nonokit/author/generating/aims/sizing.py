"""The sizes of a pack whose order gives none. A few sample puzzles show what each size takes."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate, islice, pairwise
from statistics import median

from nonokit.author.generating.order import DEFAULT_SIZE, Order
from nonokit.author.generating.series import MakeEach, shortfall

SIDES = (5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50)
"""These are the sizes that players are used to, and each one's minutes reach to the next one's."""

# Sampling goes up and down from here, as some orders can be met in no tiny grid, or no large one.
_START = SIDES.index(10)
# Plain shapes are quick to solve for their size. Where the order leaves them free to be finer, a
# size is used for this many times its samples' minutes, which gives less mere filling in.
_FINER = 2


def sides_for(order: Order, targets: Sequence[float], make_each: MakeEach) -> list[int]:
    """Gives each of some rising targets the side whose typical minutes are nearest to it."""
    typical = {}
    for side, minutes in _sampled(order, SIDES[_START:], make_each):
        typical[side] = minutes
        if minutes >= targets[-1]:
            break
    if min(typical.values(), default=math.inf) > targets[0]:
        for side, minutes in _sampled(order, SIDES[_START - 1 :: -1], make_each):
            typical[side] = minutes
            if minutes <= targets[0]:
                break
    if not typical:
        raise shortfall(squared(order, SIDES[_START]), 0)
    sides = sorted(typical)
    # By chance, the samples of a size may be quicker than those of a smaller one.
    rising = accumulate(map(typical.__getitem__, sides), max)
    borders = [math.sqrt(smaller * larger) for smaller, larger in pairwise(rising)]
    return [sides[bisect(borders, target)] for target in targets]


def squared(order: Order, side: int) -> Order:
    return order._replace(width=side, height=side)


def _sampled(
    order: Order, sides: Sequence[int], make_each: MakeEach
) -> Iterator[tuple[int, float]]:
    """Yields each side with its typical minutes, until it comes to one that fails the order."""
    is_free = order.style == "shapes" and not (order.level or order.technique or order.density)
    counts = {side: _sample_count(order, side) for side in sides}
    wanted = [(squared(order, side), number) for side in sides for number in range(counts[side])]
    with closing(make_each(wanted)) as puzzles:
        for side, count in counts.items():
            minutes = []
            for puzzle in islice(puzzles, count):
                if puzzle is None:
                    return
                minutes.append(puzzle.minutes)
            yield side, median(minutes) * (_FINER if is_free else 1)


def _sample_count(order: Order, side: int) -> int:
    """A technique takes seconds to find, and most of all in a large grid."""
    if not order.technique:
        return 7
    return 3 if side <= DEFAULT_SIZE else 1
