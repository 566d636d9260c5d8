"""Removes text beyond the strips, such as a title or a timer, that could pass for clue numbers."""

from collections.abc import Iterator

import numpy as np

from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import AXES, NO_DIGIT, Digits

_MOST_BANDS = 2


def without_stray_text(region: Region, digits: Digits) -> Iterator[Digits]:
    """Yields the digits without those beyond a band that is empty across all of a side's strips."""
    for axis in reversed(AXES):
        places = region.to_strips(axis, digits.cells)
        ours = region.strips_hold(axis, digits.cells)
        depths = np.sort(places.real[ours & (digits.presence() > 0)])
        size = np.median(digits.sizes.real if axis == "row" else digits.sizes.imag)
        for band in np.nonzero(np.diff(depths) > 1.3 * size)[0][::-1][:_MOST_BANDS]:
            logits = digits.logits.copy()
            logits[ours & (places.real > depths[band : band + 2].mean()), NO_DIGIT] += 100
            yield digits._replace(logits=logits)
