"""Random pictures that look like something: rounded shapes, not static."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from operator import sub

from nonokit.author.draft import Draft

Draw = Callable[[], float]

_TRIES = 4
# The land falls toward the edges, so that a figure stands against a background.
_SHORE = 0.2


def random_blobs(width: int, height: int, filled: float, grain: float, draw: Draw) -> Draft:
    """Returns the first of a few pictures with at most a fifth of its lines empty or full."""
    for _ in range(_TRIES):
        cells = _flooded(width, height, filled, grain, draw)
        if 5 * _plain_lines(cells, width, height) <= width + height:
            break
    return Draft(cells, width)


def _plain_lines(cells: bytes, width: int, height: int) -> int:
    """How many lines are empty or full."""
    rows = [cells[first : first + width] for first in range(0, width * height, width)]
    columns = [cells[first::width] for first in range(width)]
    return len([line for line in rows + columns if 0 not in line or 1 not in line])


def _flooded(width: int, height: int, filled: float, grain: float, draw: Draw) -> bytes:
    """Floods a random landscape until the `filled` share is land. Hills are `grain` cells apart.

    Two pictures in three are mirrored from left to right, which makes them read as figures.
    """
    coarse = _Hills(width, height, grain, draw)
    fine = _Hills(width, height, grain / 2, draw)
    mirrored_columns = width // 2 if draw() < 2 / 3 else 0
    columns = width - mirrored_columns
    levels: list[float] = []
    rows = zip(coarse.rows(columns), fine.rows(columns), _shore(width, height), strict=True)
    for (tops, rises, part), (fine_tops, fine_rises, fine_part), shore in rows:
        row = [
            tops[c] + rises[c] * part + 0.4 * (fine_tops[c] + fine_rises[c] * fine_part) - shore[c]
            for c in range(columns)
        ]
        levels += row
        levels += reversed(row[:mirrored_columns])
    sea = sorted(levels)[min(max(int((1 - filled) * len(levels)), 0), len(levels) - 1)]
    return bytes([level >= sea for level in levels])


@lru_cache(maxsize=8)
def _shore(width: int, height: int) -> list[list[float]]:
    """How far the land falls at each cell of each row."""
    return [
        [_SHORE * (_off_centre(r, height) + _off_centre(c, width)) for c in range(width)]
        for r in range(height)
    ]


def _off_centre(place: int, length: int) -> float:
    offset = (2 * place + 1 - length) / length
    return offset * offset


class _Hills:
    """Random heights on a coarse lattice, smoothly interpolated between its points."""

    def __init__(self, width: int, height: int, grain: float, draw: Draw) -> None:
        self._across, self._down = _easings(width, grain, draw()), _easings(height, grain, draw())
        points_across, points_down = range(self._across[-1][0] + 2), range(self._down[-1][0] + 2)
        self._lattice = [[draw() for _ in points_across] for _ in points_down]

    def rows(self, columns: int) -> list[tuple[list[float], list[float], float]]:
        """For each row: the heights on the lattice's row above it, how much they rise to the one
        below, and the part of that way at which it lies. Only the first `columns` are worked out.
        """
        across = self._across[:columns]
        tops = [
            [row[i] + (row[i + 1] - row[i]) * part for i, part in across] for row in self._lattice
        ]
        rises = [list(map(sub, lower, upper)) for upper, lower in pairwise(tops)]
        return [(tops[i], rises[i], part) for i, part in self._down]


def _easings(length: int, grain: float, shift: float) -> list[tuple[int, float]]:
    """Gives each cell the lattice point before it and the weight of the point after it."""
    places = [math.modf(cell / grain + shift) for cell in range(length)]
    return [(int(whole), part * part * (3 - 2 * part)) for part, whole in places]
