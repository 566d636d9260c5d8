"""How much a grid looks like a picture that someone drew.

Counting edges would favour blobs, and rub out fine lines and textures. So each picture is judged
by its own habits instead: a cell is predicted from the twelve nearest that come before it, by what
followed the same twelve elsewhere. Reading the picture all eight ways round lets an outline or a
symmetry vouch for its mirror image. A typo's stray cell is a surprise that nothing vouches for.
"""

from collections import Counter
from collections.abc import Iterator
from math import fsum, lgamma

from nonokit.engine.limits import Limits
from nonokit.grid import BLANK, Grid

_REACH = 2
_BEFORE = [(r, c) for r in range(-_REACH, 1) for c in range(-_REACH, _REACH + 1) if (r, c) < (0, 0)]

_Strip = tuple[str, ...]  # a line, after those that come before it
_Patch = tuple[str, ...]  # a cell, and then those that come before it


class PictureModel:
    """It keeps its tallies for the last picture, as the next mostly differs in only a few cells."""

    def __init__(self, colors: int, limits: Limits) -> None:
        self._prior, self._limits = 2 / (colors + 1), limits
        self._strips: Counter[_Strip] = Counter()
        self._seen: Counter[_Patch] = Counter()

    def roughness(self, grid: Grid) -> float:
        """Minus the logarithm of the picture's probability."""
        strips = Counter(_strips_of(grid))
        gone = self._strips - strips
        if 2 * gone.total() < strips.total():
            self._seen += self._tally(strips - self._strips)
            self._seen -= self._tally(gone)
        else:
            self._seen = self._tally(strips)
        self._strips, seen, prior = strips, self._seen, self._prior
        self._limits.spend(2 * strips.total() + 2 * len(seen))
        # Laplace's rule of succession, multiplied out over the cells with the same surroundings.
        surroundings: Counter[_Patch] = Counter()
        for patch, times in seen.items():
            surroundings[patch[1:]] += times
        possible = fsum(lgamma(times + 2) for times in surroundings.values())
        actual = fsum(lgamma(times + prior) for times in seen.values()) - len(seen) * lgamma(prior)
        return (possible - actual) / 8

    def _tally(self, strips: Counter[_Strip]) -> Counter[_Patch]:
        seen: Counter[_Patch] = Counter()
        for strip in strips.elements():
            self._limits.check_time()
            width = len(strip[0]) - 2 * _REACH
            shifted = [strip[r - 1][_REACH + c :][:width] for r, c in [(0, 0), *_BEFORE]]
            seen.update(zip(*shifted, strict=True))
            self._limits.spend(5 + width // 2)
        return seen


def _strips_of(grid: Grid) -> Iterator[_Strip]:
    """Read all eight ways round. Beyond the edge, cells are blank."""
    margin = BLANK * _REACH
    for lines in grid.rows, grid.columns:
        forwards = [margin + line + margin for line in lines]
        for read in forwards, [line[::-1] for line in forwards]:
            for turned in read, read[::-1]:
                padded = [BLANK * len(read[0])] * _REACH + turned
                yield from zip(*[padded[n:] for n in range(_REACH + 1)], strict=False)
