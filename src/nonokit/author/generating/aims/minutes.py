"""The minutes that an order asks for, and each puzzle's share of them."""

import math
import re
import sys
from itertools import islice
from typing import NamedTuple, TypeAlias

from nonokit.arguments import as_real, is_list
from nonokit.errors import OptionError, quoted

Minutes: TypeAlias = float | tuple[float, float] | str
"""One number, `(first, last)`, or either as text: `10` or `2-30`."""

TOLERANCE = 1.03
"""A puzzle's minutes may be this many times its target, or its target that many times them."""

# Minutes are given to a hundredth.
_PRECISION = 0.01
# A puzzle is edited until it is within half a percent, which keeps a long pack even.
_CLOSE = 0.005
_NUMBER = r"(\d+\.?\d*|\.\d+)"
_DASH = r"(?:-|\N{EN DASH}|to)"
_SPAN = re.compile(rf"\s*{_NUMBER}\s*(?:{_DASH}\s*{_NUMBER}\s*)?")


class Span(NamedTuple):
    """The minutes of a pack's first puzzle and of its last."""

    first: float
    last: float

    def targets(self, count: int) -> list[float]:
        """Each is the same multiple of the one before. A lone puzzle is a first one."""
        shares = (place / max(count - 1, 1) for place in range(count))
        return [self.first ** (1 - share) * self.last**share for share in shares]


def span_of(minutes: object) -> Span:
    given = list(islice(minutes, 3)) if is_list(minutes) else [minutes]
    if isinstance(minutes, str) and (match := _SPAN.fullmatch(minutes.replace("..", "-"))):
        given = [float(number) for number in match.groups() if number]
    numbers = [each for each in map(as_real, given) if each and 0 < each < sys.float_info.max]
    if len(numbers) != len(given) or len(numbers) not in (1, 2):
        raise OptionError(
            f"{{}} must be a number above 0, or two as in 2-30, not {quoted(minutes)}", "minutes"
        )
    first, last = float(numbers[0]), float(numbers[-1])
    if last < first:
        raise OptionError(
            f"{{}} must rise, so give the smaller number first, as in {last:g}-{first:g}", "minutes"
        )
    return Span(first, last)


class Target(NamedTuple):
    """One puzzle should take about `minutes`, and must take from `least` to `most`."""

    minutes: float
    least: float
    most: float

    @classmethod
    def between(cls, minutes: float, floor: float = 0, ceiling: float = math.inf) -> "Target":
        """The nearest hundredth is always allowed, if the minutes are within the two bounds."""
        least = min(minutes / TOLERANCE, minutes - _PRECISION / 2)
        most = max(minutes * TOLERANCE, minutes + _PRECISION / 2)
        return cls(minutes, max(least, round(floor, 2)), min(most, round(ceiling, 2)))

    @property
    def close(self) -> float:
        """An error of this size is not worth more work."""
        return max(_CLOSE, _PRECISION / 2 / max(self.minutes, 10 * _PRECISION))

    def allows(self, minutes: float) -> bool:
        return self.least <= minutes <= self.most

    def error(self, minutes: float) -> float:
        """The logarithm of the ratio by which these minutes are too many."""
        return math.log(max(minutes, _PRECISION)) - math.log(self.minutes)
