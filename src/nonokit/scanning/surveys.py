"""A first look at the whole picture, for cells and numbers of any size."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.networks import Run, planes_of, spots_in
from nonokit.scanning.pixels import Floats, Points, Pyramid

_CELL, _NUMBER, _HEIGHT = range(3)
_CLEAREST = 9  # the height in pixels at which the finder sees a number best


class Survey(NamedTuple):
    cells: list[tuple[int, Points]]
    """For each level, its pixels' size and the middles of the cells seen there, best first."""
    numbers: Points
    heights: Floats


async def survey(run: Run, pyramid: Pyramid, most_pixels: int) -> Survey:
    cells, places, heights, merits = [], [], [], []
    for level, pixels in enumerate(pyramid.levels):
        if pixels.size > 3 * most_pixels and pixels is not pyramid.levels[-1]:
            continue
        planes, scale = await planes_of(run, "finder", pixels), 2**level
        spots = spots_in(planes, _CELL, 0.25)
        cells.append((scale, scale * spots.places[np.argsort(-spots.strengths, kind="stable")]))
        spots = spots_in(planes, _NUMBER, 0.25)
        height = np.exp(spots.said[:, _HEIGHT] + 2)
        places.append(scale * spots.places)
        heights.append(scale * height)
        merits.append(spots.strengths - np.abs(np.log(height / _CLEAREST)))
    order = np.argsort(-np.concatenate(merits), kind="stable")
    return Survey(cells, *_each_once(np.concatenate(places)[order], np.concatenate(heights)[order]))


def _each_once(places: Points, heights: Floats) -> tuple[Points, Floats]:
    """Two levels may see one number, and the first sighting stands."""
    kept = np.ones(len(places), bool)
    for n, (place, height) in enumerate(zip(places, heights, strict=True)):
        if kept[n]:
            kept[n + 1 :] &= np.abs(places[n + 1 :] - place) > 0.55 * height
    return places[kept], heights[kept]
