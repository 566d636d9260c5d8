"""Text beyond the lanes, such as a title or a timer, that may be taken for their last numbers."""

from collections.abc import Iterator

import numpy as np

from nonokit.scanning.boards import Board
from nonokit.scanning.digits import AXES, NO_DIGIT, Digits

_MOST_BANDS = 2


def without_strays(board: Board, digits: Digits) -> Iterator[Digits]:
    """Each leaves out what lies beyond a band that is empty across all the lanes of one side."""
    for axis in reversed(AXES):
        places = board.in_lanes(axis, digits.cells)
        ours = board.lanes_hold(axis, digits.cells)
        depths = np.sort(places.real[ours & (digits.presence() > 0)])
        size = np.median(digits.sizes.real if axis == "row" else digits.sizes.imag)
        for band in np.nonzero(np.diff(depths) > 1.3 * size)[0][::-1][:_MOST_BANDS]:
            logits = digits.logits.copy()
            logits[ours & (places.real > depths[band : band + 2].mean()), NO_DIGIT] += 100
            yield digits._replace(logits=logits)
