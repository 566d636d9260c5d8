"""Links detected cells into lattices, neighbour by neighbour, however the page bends."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.pixels import Points

_FEWEST_CELLS = 8
_MOST_SEEDS = 400
_FURTHEST_FROM_SEED = 160
# A cell is found if it is within this many of its level's pixels of where it is expected.
_REACH = 4
# Each pair is a move to a neighbour in cells, and the distance that it covers in steps.
_NEAR = [(move, move) for move in (1, -1, 1j, -1j)]
# When near moves run out, these jump over an undetected cell, or over a gap between blocks of five.
_FAR = [(cells * move, steps * move) for cells, steps in ((2, 2), (1, 1.4)) for move, _ in _NEAR]


class Lattice(NamedTuple):
    mesh: Mesh
    cells: Points
    """These are the cells that were detected. A lattice found from clues alone has none."""


def lattices_in(detections: Detections) -> list[Lattice]:
    """Returns the lattices, largest first. Two levels of the pyramid may give the same one."""
    found = [
        Lattice(
            Mesh(cells := np.array(list(linked)), scale * np.array(list(linked.values()))), cells
        )
        for scale, points in detections.cells
        if len(points) >= _FEWEST_CELLS
        for linked in _Linker(points / scale).lattices()
    ]
    return sorted(found, key=lambda lattice: -len(lattice.cells))


class _Linker:
    def __init__(self, points: Points) -> None:
        self._points, self._free = points, np.ones(len(points), bool)
        # Each pixel holds the index of the point that it is near, so finding a neighbour is one
        # look-up.
        self._owners = np.full(
            (int(points.imag.max()) + 2 * _REACH, int(points.real.max()) + 2 * _REACH), -1, np.int32
        )
        downs, acrosses = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1)
        for n in np.argsort(-np.hypot(downs, acrosses), kind="stable"):
            self._owners[
                points.imag.astype(int) + downs[n], points.real.astype(int) + acrosses[n]
            ] = np.arange(len(points))

    def lattices(self) -> Iterator[dict[complex, complex]]:
        """Yields each lattice as a mapping from its cells to their points in the picture."""
        tried = 0
        for seed in range(len(self._points)):
            if not self._free[seed] or (tried := tried + 1) > _MOST_SEEDS:
                continue
            if steps := self._steps_round(self._points[seed]):
                linked = self._grown(seed, *steps)
                cells = np.array(list(linked))
                if len(cells) >= _FEWEST_CELLS and min(np.ptp(cells.real), np.ptp(cells.imag)) >= 2:
                    yield linked

    def _steps_round(self, point: complex) -> tuple[complex, complex] | None:
        """Returns the steps across and down from a point, if it has a neighbour on each side."""
        offsets = self._points - point
        offsets = offsets[np.argsort(np.abs(offsets), kind="stable")[1:9]]
        across = next((step for step in offsets if step.real > abs(step.imag)), None)
        if across is None:
            return None
        down = next(
            (step for step in offsets if (step / across).imag > 2 * abs((step / across).real)), None
        )
        if down is None or not 0.4 < abs(down / across) < 2.5:
            return None
        slack = 0.2 * min(abs(across), abs(down))
        whole = all(np.abs(offsets + step).min() < slack for step in (across, down))
        # Where a neighbour is missing, a diagonal may have been taken for a step.
        nearest, area = offsets[:4], (down * across.conjugate()).imag
        steps = np.array([(down * nearest.conj()).imag, (nearest * across.conjugate()).imag]) / area
        is_finest = np.abs(steps - np.round(steps)).max() < 0.3
        return (complex(across), complex(down)) if whole and is_finest else None

    def _grown(self, seed: int, across: complex, down: complex) -> dict[complex, complex]:
        linked = {0j: complex(self._points[seed])}
        self._free[seed] = False
        near, far = deque([(0j, across, down)]), deque[tuple[complex, complex, complex]]()
        while near or far:
            is_far_move = not near
            cell, across, down = (near or far).popleft()
            if not is_far_move:
                far.append((cell, across, down))
            for move, steps in _FAR if is_far_move else _NEAR:
                if (next_cell := cell + move) in linked or abs(next_cell) > _FURTHEST_FROM_SEED:
                    continue
                expected = linked[cell] + steps.real * across + steps.imag * down
                point = self._take(expected, 0.27 * min(abs(across), abs(down)))
                if point is not None:
                    linked[next_cell] = point
                    drift = 0 if is_far_move else 0.3 * (point - expected)
                    near.append((next_cell, across + drift * move.real, down + drift * move.imag))
        return linked

    def _take(self, expected: complex, slack: float) -> complex | None:
        (height, width), x, y = self._owners.shape, int(expected.real), int(expected.imag)
        if not (0 <= x < width and 0 <= y < height):
            return None
        owner = self._owners[y, x]
        if owner < 0 or not self._free[owner] or abs(self._points[owner] - expected) > slack:
            return None
        self._free[owner] = False
        return complex(self._points[owner])
