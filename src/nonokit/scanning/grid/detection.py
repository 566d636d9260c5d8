"""Runs the finder over the whole picture, to detect cells and numbers of any size."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.networks import CellState, RunNetwork, peaks_in, planes_of
from nonokit.scanning.pixels import Flags, Floats, Points, Pyramid

_CELL, _NUMBER, _HEIGHT, _MARKS = range(4)
_MOST_NUMBERS = 12_000
_CLEAREST_HEIGHT = 9  # The finder sees a number best when it is this many pixels high.


class Detections(NamedTuple):
    cells: list[tuple[int, Points]]
    """For each level of the pyramid, this has its scale and its cells' middles, surest first."""
    crosses: Points
    """These are the middles of the cells that seem to be crossed out."""
    numbers: Points
    heights: Floats
    weights: Floats
    """Each says how far a number is to be believed, up to 1."""


async def detect(run: RunNetwork, pyramid: Pyramid, most_pixels: int) -> Detections:
    cells, crosses, numbers = [], [], []
    for level, pixels in enumerate(pyramid.levels):
        if pixels.size > 3 * most_pixels and pixels is not pyramid.levels[-1]:
            continue
        planes, scale = await planes_of(run, "finder", pixels), 2**level
        peaks = peaks_in(planes, _CELL, 0.25)
        cells.append((scale, scale * peaks.places[np.argsort(-peaks.strengths, kind="stable")]))
        crosses.append(
            scale * peaks.places[peaks.outputs[:, _MARKS:].argmax(1) == CellState.CROSSED]
        )
        peaks = peaks_in(planes, _NUMBER, 0.25)
        heights = np.exp(peaks.outputs[:, _HEIGHT] + 2)
        scores = peaks.strengths - np.abs(np.log(heights / _CLEAREST_HEIGHT))
        numbers.append((scale * peaks.places, scale * heights, peaks.strengths, scores))
    places, heights, strengths, scores = map(np.concatenate, zip(*numbers, strict=True))
    order = np.argsort(-scores, kind="stable")[:_MOST_NUMBERS]
    kept = order[_without_repeats(places[order], heights[order])]
    weights = np.minimum(1, 2.5 * strengths[kept] - 0.25)
    return Detections(cells, np.concatenate(crosses), places[kept], heights[kept], weights)


def _without_repeats(places: Points, heights: Floats) -> Flags:
    """Says which numbers to keep. Where two levels detect one number, the earlier entry stays."""
    kept = np.ones(len(places), bool)
    for n, (place, height) in enumerate(zip(places, heights, strict=True)):
        if kept[n]:
            kept[n + 1 :] &= np.abs(places[n + 1 :] - place) > 0.55 * height
    return kept
