"""The lattice of a board that shows no cells, from its clues' even spacing. It must be level."""

from itertools import pairwise

import numpy as np

from nonokit.scanning.lattices import Lattice
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.pixels import Floats, Points
from nonokit.scanning.surveys import Survey

_MOST_NUMBERS = 1500
_MOST = 3


def lattices_by_clues(survey: Survey) -> list[Lattice]:
    """A ladder of numbers down and one across make a lattice, if they frame a space with none."""
    if len(survey.numbers) > _MOST_NUMBERS:  # a page of text
        return []
    numbers, heights = survey.numbers, survey.heights
    mirrored = 1j * numbers.conj()
    downs = [1j * rungs.conj() for rungs in _ladders(mirrored, heights, 0.8)]
    framed = []
    for across in _ladders(numbers, heights, 0.4):
        for down in downs:
            wide, tall = _step(across.real), _step(down.imag)
            gap = complex((across[0] - down[0]).real / wide, (down[0] - across[0]).imag / tall)
            if min(gap.real, gap.imag) < 0.3 or not 0.4 < wide / tall < 2.5:
                continue
            inside = (numbers.real > across[0].real - wide / 3) & (numbers.real < across[-1].real)
            inside &= (numbers.imag > down[0].imag - tall / 3) & (numbers.imag < down[-1].imag)
            framed.append((len(across) + len(down) - inside.sum() - abs(gap) / 3, across, down))
    framed.sort(key=lambda pair: -pair[0])
    return [_lattice(across.real, down.imag) for merit, across, down in framed[:_MOST] if merit > 5]


def _ladders(numbers: Points, heights: Floats, sway: float) -> list[Points]:
    """The longest runs of numbers that go to the right at even steps."""
    following = np.full(len(numbers), -1)
    for n, offsets in enumerate(numbers - number for number in numbers):
        level = (np.abs(offsets.imag) < sway * heights[n]) & (offsets.real > 0.6 * heights[n])
        level &= np.abs(np.log(heights / heights[n])) < 0.35
        if level.any():
            following[n] = np.where(level, offsets.real + np.abs(offsets.imag), np.inf).argmin()
    ladders, climbed = [], set[tuple[int, int]]()
    for first in np.argsort(numbers.real, kind="stable"):
        rungs = [first]
        while (then := following[rungs[-1]]) >= 0 and (rungs[-1], then) not in climbed:
            steps = np.diff(numbers[[*rungs, then]].real)
            if abs(steps[-1] / np.median(steps) - 1) > 0.3:
                break
            rungs.append(then)
        if len(rungs) >= 3:
            climbed.update(pairwise(rungs))
            ladders.append(numbers[rungs])
    return sorted(ladders, key=len, reverse=True)[:30]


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
