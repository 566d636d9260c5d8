"""Random pictures that look like something: rounded shapes, not static."""

from collections.abc import Callable
from functools import lru_cache

from nonokit.author.draft import Draft

Draw = Callable[[], float]

_TRIES = 4
# The land falls toward the edges, so that a figure stands against a background.
_SHORE = 0.2


def random_blobs(width: int, height: int, filled: float, grain: float, draw: Draw) -> Draft:
    """Returns the first of a few pictures with at most a fifth of its lines empty or full."""
    for _ in range(_TRIES):
        cells = _flooded(width, height, filled, grain, draw)
        if 5 * plain_lines(cells, width, height) <= width + height:
            break
    return Draft(cells, width)


def plain_lines(cells: bytes | bytearray, width: int, height: int) -> int:
    """How many lines are empty, or full of one colour."""
    rows = [cells[first : first + width] for first in range(0, width * height, width)]
    columns = [cells[first::width] for first in range(width)]
    return len([line for line in rows + columns if line.count(line[0]) == len(line)])


def _flooded(width: int, height: int, filled: float, grain: float, draw: Draw) -> bytes:
    """Floods a random landscape until the `filled` share is land. Hills are `grain` cells apart.

    Two pictures in three are mirrored from left to right, which makes them read as figures.
    """
    coarse = _Hills(width, height, grain, draw)
    fine = _Hills(width, height, grain / 2, draw)
    mirrored_columns = width // 2 if draw() < 2 / 3 else 0
    columns = width - mirrored_columns
    rows = zip(coarse.rows(columns), fine.rows(columns), _shore(width, height), strict=True)
    land = [
        top + (bottom - top) * part + 0.4 * (fine_top + (fine_bottom - fine_top) * fine_part) - fall
        for (tops, bottoms, part), (fine_tops, fine_bottoms, fine_part), falls in rows
        for top, bottom, fine_top, fine_bottom, fall in zip(
            tops, bottoms, fine_tops, fine_bottoms, falls, strict=False
        )
    ]
    levels: list[float] = []
    for first in range(0, len(land), columns):
        levels += land[first : first + columns]
        levels += reversed(land[first : first + mirrored_columns])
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
        self._lattice_width = self._across[-1][0] + 2
        self._lattice = [draw() for _ in range(self._lattice_width * (self._down[-1][0] + 2))]

    def rows(self, columns: int) -> list[tuple[list[float], list[float], float]]:
        """For each row, the heights on the lattice's rows above and below, and the latter's weight.

        Only the first `columns` heights are worked out.
        """
        lattice, across = self._lattice, self._across[:columns]
        heights = [
            lattice[first + i] + (lattice[first + i + 1] - lattice[first + i]) * part
            for first in range(0, len(lattice), self._lattice_width)
            for i, part in across
        ]
        wide = [heights[first : first + columns] for first in range(0, len(heights), columns)]
        return [(wide[i], wide[i + 1], part) for i, part in self._down]


def _easings(length: int, grain: float, shift: float) -> list[tuple[int, float]]:
    """Gives each cell the lattice point before it and the weight of the point after it."""
    easings = []
    for cell in range(length):
        place = cell / grain + shift
        part = place % 1
        easings.append((int(place), part * part * (3 - 2 * part)))
    return easings
