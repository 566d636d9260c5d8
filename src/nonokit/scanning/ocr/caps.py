"""Recognises the clues of glued triangles, so that such a puzzle can be refused.

The reader passes over a cap, and the numbers alone often make an ordinary puzzle that solves.
"""

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.ocr.digits import AXES, Digits
from nonokit.scanning.ocr.smudges import ColorsAt
from nonokit.scanning.pixels import Points

_HALF = 0.22 * np.array([1 + 1j, 1, 1j, 1 - 0.35j, -0.35 + 1j, 0.5 + 0.5j])
"""These points lie on one side of a cell's diagonal. They are measured from its middle."""
_RING = 0.27 * np.exp(2j * np.pi * np.arange(12) / 12)
"""These points lie in a number's box. `Digits.boxes` may miss a box that is so tight."""
_STEP = 0.06  # A cap is looked for this often along a strip, in cells.
_DIGIT_REACH = 0.3  # A shape this near to a clear digit is its stroke, as in a bold 4.
_REACH = 1.5  # It may lie this many cells past the furthest number.
_SAME_COLOR_DISTANCE, _OTHER_COLOR_DISTANCE = 70, 150


def has_caps(region: Region, digits: Digits, colors_at: ColorsAt) -> bool:
    """Every half cell is drawn in a row's clue and in a column's, so both sides must show one."""
    digits = digits.only(digits.presence() > 0)
    return all(_side_has_cap(region, axis, digits, colors_at) for axis in AXES)


def _side_has_cap(region: Region, axis: Axis, digits: Digits, colors_at: ColorsAt) -> bool:
    """A cap is a triangle in the colour of the numbers' boxes, which stays within its strip."""
    digits = digits.only(region.strips_hold(axis, digits.cells))
    if not len(digits.cells):
        return False
    box = np.median(colors_at(np.add.outer(digits.cells, _RING).ravel()), 0)
    depth = region.to_strips(axis, digits.cells).real.max() + _REACH
    lines = np.arange(len(region.lines(axis)))
    places = np.add.outer(np.arange(0.3, depth, _STEP), 1j * lines).ravel()

    def kept(middles: Points, offsets: Points, in_cap: bool) -> Points:
        for offset in offsets:
            if not len(middles):
                break
            colors = colors_at(region.from_strips(axis, middles + offset))
            apart = np.linalg.norm(colors - box, axis=1)
            fits = apart < _SAME_COLOR_DISTANCE if in_cap else apart > _OTHER_COLOR_DISTANCE
            middles = middles[fits]
        return middles

    places = kept(places, np.array([0.5j, -0.5j]), in_cap=False)
    clear = region.to_strips(axis, digits.cells[digits.are_clear()])
    places = places[(np.abs(places[:, None] - clear) > _DIGIT_REACH).all(1)]
    for half in (_HALF * 1j**turns for turns in range(4)):
        if len(kept(kept(places, -half, in_cap=False), half, in_cap=True)):
            return True
    return False
