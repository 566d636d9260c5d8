"""Finds the lattice of a grid that shows no cells, from its clues' spacing. It must be level."""

from itertools import pairwise

import numpy as np

from nonokit.scanning.grid.detection import Detections
from nonokit.scanning.grid.lattices import Lattice
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.pixels import Floats, Points

_MOST_NUMBERS = 1500
_MOST_LATTICES = 3


def lattices_from_clue_spacing(detections: Detections) -> list[Lattice]:
    """Makes a lattice from two even runs of numbers, one down and one across.

    They must frame a space that has few numbers in it.
    """
    if len(detections.numbers) > _MOST_NUMBERS:  # So many numbers mean a page of text.
        return []
    numbers, heights = detections.numbers, detections.heights
    mirrored = 1j * numbers.conj()
    downs = [1j * run.conj() for run in _even_runs(mirrored, heights, 0.8)]
    framed = []
    for across in _even_runs(numbers, heights, 0.4):
        for down in downs:
            wide, tall = _step(across.real), _step(down.imag)
            gap = complex((across[0] - down[0]).real / wide, (down[0] - across[0]).imag / tall)
            if min(gap.real, gap.imag) < 0.3 or not 0.4 < wide / tall < 2.5:
                continue
            inside = (numbers.real > across[0].real - wide / 3) & (numbers.real < across[-1].real)
            inside &= (numbers.imag > down[0].imag - tall / 3) & (numbers.imag < down[-1].imag)
            framed.append((len(across) + len(down) - inside.sum() - abs(gap) / 3, across, down))
    framed.sort(key=lambda pair: -pair[0])
    return [
        _lattice(across.real, down.imag)
        for score, across, down in framed[:_MOST_LATTICES]
        if score > 5
    ]


def _even_runs(numbers: Points, heights: Floats, tolerance: float) -> list[Points]:
    """Returns the longest runs of numbers that go to the right at even steps."""
    following = np.full(len(numbers), -1)
    for n, offsets in enumerate(numbers - number for number in numbers):
        level = (np.abs(offsets.imag) < tolerance * heights[n]) & (offsets.real > 0.6 * heights[n])
        level &= np.abs(np.log(heights / heights[n])) < 0.35
        if level.any():
            following[n] = np.where(level, offsets.real + np.abs(offsets.imag), np.inf).argmin()
    runs, used_steps = [], set[tuple[int, int]]()
    for first in np.argsort(numbers.real, kind="stable"):
        run = [first]
        while (then := following[run[-1]]) >= 0 and (run[-1], then) not in used_steps:
            steps = np.diff(numbers[[*run, then]].real)
            if abs(steps[-1] / np.median(steps) - 1) > 0.3:
                break
            run.append(then)
        if len(run) >= 3:
            used_steps.update(pairwise(run))
            runs.append(numbers[run])
    return sorted(runs, key=len, reverse=True)[:30]


def _step(places: Floats) -> float:
    return float(places[-1] - places[0]) / (len(places) - 1)


def _lattice(xs: Floats, ys: Floats) -> Lattice:
    columns, rows = np.arange(len(xs)), np.arange(len(ys))
    xs, ys = (
        np.polyval(np.polyfit(lines, places, 1), lines)
        for lines, places in ((columns, xs), (rows, ys))
    )
    mesh = Mesh((columns + 1j * rows[:, None]).ravel(), (xs + 1j * ys[:, None]).ravel())
    return Lattice(mesh, np.array([], complex))
