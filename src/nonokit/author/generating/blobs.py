"""Random pictures that look like something: rounded shapes, not static."""

import math
from collections.abc import Callable

from nonokit.author.draft import Draft

Draw = Callable[[], float]

_TRIES = 4


def random_blobs(width: int, height: int, filled: float, grain: float, draw: Draw) -> Draft:
    """Returns the first of a few pictures with at most a fifth of its lines empty or full."""
    for _ in range(_TRIES):
        draft = _flooded(width, height, filled, grain, draw)
        grid = draft.grid()
        if 5 * sum(len(set(line)) == 1 for line in grid.rows + grid.columns) <= width + height:
            break
    return draft


def _flooded(width: int, height: int, filled: float, grain: float, draw: Draw) -> Draft:
    """Floods a random landscape until the `filled` share is land. Hills are `grain` cells apart.

    Two pictures in three are mirrored from left to right, which makes them read as figures.
    """
    coarse = _hills(width, height, grain, draw)
    fine = _hills(width, height, grain / 2, draw)
    land = [
        [
            coarse[r][c]
            + 0.4 * fine[r][c]
            - _SHORE * (_off_centre(r, height) + _off_centre(c, width))
            for c in range(width)
        ]
        for r in range(height)
    ]
    if draw() < 2 / 3:
        land = [row[: (width + 1) // 2] + row[: width // 2][::-1] for row in land]
    levels = [level for row in land for level in row]
    sea = sorted(levels)[min(max(int((1 - filled) * len(levels)), 0), len(levels) - 1)]
    return Draft([level >= sea for level in levels], width)


# The land falls toward the edges, so that a figure stands against a background.
_SHORE = 0.2


def _off_centre(place: int, length: int) -> float:
    offset = (2 * place + 1 - length) / length
    return offset * offset


def _hills(width: int, height: int, grain: float, draw: Draw) -> list[list[float]]:
    """Returns random heights on a coarse lattice, smoothly interpolated between its points."""
    across, down = _easings(width, grain, draw()), _easings(height, grain, draw())
    lattice = [[draw() for _ in range(across[-1][0] + 2)] for _ in range(down[-1][0] + 2)]
    wide = [[row[i] + (row[i + 1] - row[i]) * part for i, part in across] for row in lattice]
    return [
        [upper + (lower - upper) * part for upper, lower in zip(wide[i], wide[i + 1], strict=True)]
        for i, part in down
    ]


def _easings(length: int, grain: float, shift: float) -> list[tuple[int, float]]:
    """Gives each cell the lattice point before it and the weight of the point after it."""
    places = (math.modf(cell / grain + shift) for cell in range(length))
    return [(int(whole), part * part * (3 - 2 * part)) for part, whole in places]
