"""A first look at the whole picture, for cells and numbers of any size."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.networks import Look, Run, planes_of, spots_in
from nonokit.scanning.pixels import Flags, Floats, Points, Pyramid

_CELL, _NUMBER, _HEIGHT, _MARKS = range(4)
_MOST_NUMBERS = 12_000
_CLEAREST = 9  # the height in pixels at which the finder sees a number best


class Survey(NamedTuple):
    cells: list[tuple[int, Points]]
    """For each level, its pixels' size and the middles of the cells seen there, best first."""
    crosses: Points
    """The cells that seem to be crossed out."""
    numbers: Points
    heights: Floats
    weights: Floats
    """How far each number is to be believed, up to 1."""


async def survey(run: Run, pyramid: Pyramid, most_pixels: int) -> Survey:
    cells, crosses, numbers = [], [], []
    for level, pixels in enumerate(pyramid.levels):
        if pixels.size > 3 * most_pixels and pixels is not pyramid.levels[-1]:
            continue
        planes, scale = await planes_of(run, "finder", pixels), 2**level
        spots = spots_in(planes, _CELL, 0.25)
        cells.append((scale, scale * spots.places[np.argsort(-spots.strengths, kind="stable")]))
        crosses.append(scale * spots.places[spots.said[:, _MARKS:].argmax(1) == Look.CROSSED])
        spots = spots_in(planes, _NUMBER, 0.25)
        heights = np.exp(spots.said[:, _HEIGHT] + 2)
        merits = spots.strengths - np.abs(np.log(heights / _CLEAREST))
        numbers.append((scale * spots.places, scale * heights, spots.strengths, merits))
    places, heights, strengths, merits = map(np.concatenate, zip(*numbers, strict=True))
    order = np.argsort(-merits, kind="stable")[:_MOST_NUMBERS]
    kept = order[_each_once(places[order], heights[order])]
    weights = np.minimum(1, 2.5 * strengths[kept] - 0.25)
    return Survey(cells, np.concatenate(crosses), places[kept], heights[kept], weights)


def _each_once(places: Points, heights: Floats) -> Flags:
    """Two levels may see one number, and the first sighting stands."""
    kept = np.ones(len(places), bool)
    for n, (place, height) in enumerate(zip(places, heights, strict=True)):
        if kept[n]:
            kept[n + 1 :] &= np.abs(places[n + 1 :] - place) > 0.55 * height
    return kept
