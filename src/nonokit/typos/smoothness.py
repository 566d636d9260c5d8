"""How much a grid looks like a picture that someone drew.

Counting edges would favour blobs, and rub out fine lines and textures. So each picture is judged
by its own habits instead: a cell is predicted from the twelve nearest that come before it, by what
followed the same twelve elsewhere. Reading the picture all eight ways round lets an outline or a
symmetry vouch for its mirror image. A typo's stray cell is a surprise that nothing vouches for.
"""

from collections import Counter
from math import lgamma

from nonokit.engine.limits import Limits
from nonokit.grid import BLANK, Grid

_REACH = 2
_BEFORE = [(r, c) for r in range(-_REACH, 1) for c in range(-_REACH, _REACH + 1) if (r, c) < (0, 0)]


def roughness(grid: Grid, colors: int, limits: Limits) -> float:
    """Minus the logarithm of the picture's probability, given how many colours it may use."""
    seen: Counter[tuple[str, ...]] = Counter()
    for lines in grid.rows, grid.columns:
        for turned in lines, lines[::-1]:
            _count(turned, seen, limits)
            _count(tuple(line[::-1] for line in turned), seen, limits)
    # Laplace's rule of succession, multiplied out over all the cells with the same surroundings.
    prior = 2 / (colors + 1)
    surroundings: Counter[tuple[str, ...]] = Counter()
    for cells, times in seen.items():
        surroundings[cells[1:]] += times
    possible = sum(lgamma(times + 2) for times in surroundings.values())
    actual = sum(lgamma(times + prior) for times in seen.values()) - len(seen) * lgamma(prior)
    return (possible - actual) / 8


def _count(lines: tuple[str, ...], seen: Counter[tuple[str, ...]], limits: Limits) -> None:
    """Tallies each cell with those before it. Beyond the edge, cells are blank."""
    width = len(lines[0])
    stride = width + _REACH
    start = _REACH * stride + _REACH
    text = BLANK * start + "".join(line + BLANK * _REACH for line in lines)
    shifts = [0, *(r * stride + c for r, c in _BEFORE)]
    for first in range(start, len(text), stride):
        limits.check_time()
        seen.update(zip(*[text[first + n : first + n + width] for n in shifts], strict=True))
