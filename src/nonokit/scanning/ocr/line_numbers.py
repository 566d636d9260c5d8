"""Tells the numbers that label a grid's lines from its clues.

Labels that count 1, 2, 3 down one side and along another are also the clues of a staircase, so the
solver cannot tell them apart.
"""

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import Digits

_LEAST_SHARE = 0.7
_NUMBER_WIDTH = 1.2  # A number's digits lie within this many digit heights of its first.


def counts_up(region: Region, digits: Digits, axis: Axis) -> bool:
    """Says whether the numbers next to the grid rise by one from each line to the next."""
    digits = digits.only(region.strips_hold(axis, digits.cells) & (digits.presence() > 0))
    places, count = region.to_strips(axis, digits.cells), len(region.lines(axis))
    lines = np.round(places.imag).astype(int)
    innermost = np.full(count, np.inf)
    np.minimum.at(innermost, lines, places.real)
    is_inner = places.real < innermost[lines] + _NUMBER_WIDTH * digits.sizes.real
    # The last digits of such numbers all lie the same way ahead of their lines, counting in tens.
    ahead = np.zeros((10, count), bool)
    ahead[(digits.logits.argmax(1) - lines)[is_inner] % 10, lines[is_inner]] = True
    return bool(ahead.mean(1).max() > _LEAST_SHARE)
