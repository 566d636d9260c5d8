"""Measures the colours of a digit from the pixels round it: its box, and its ink."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.pixels import Floats, Pixels, Points

_SAME_COLOR_DISTANCE = 16


class DigitColors(NamedTuple):
    boxes: Floats
    hues: Floats
    contrasts: Floats


def colors_round(view: Pixels, places: Points) -> DigitColors:
    """The digits at these places must be about 13 pixels high."""
    downs, acrosses = np.mgrid[-8:9, -5:6]
    ys = (places.imag.astype(int)[:, None, None] + downs).clip(0, view.shape[0] - 1)
    xs = (places.real.astype(int)[:, None, None] + acrosses).clip(0, view.shape[1] - 1)
    patches = np.asarray(view[ys, xs], np.float32)
    is_rim = (np.abs(downs) == downs.max()) | (np.abs(acrosses) == acrosses.max())
    boxes = _commonest(patches[:, is_rim][:, ::2], patches[:, (downs + acrosses) % 2 == 0])
    marks = patches[:, ~is_rim] - boxes[:, None]
    strengths = np.linalg.norm(marks, axis=2)
    contrasts = np.percentile(strengths, 95, 1) + 1
    # Thin strokes never reach their full colour, but they differ from the box in the same
    # direction.
    hues = (marks * (strengths > 0.25 * contrasts[:, None])[..., None]).sum(1)
    hues /= np.linalg.norm(hues, axis=1, keepdims=True) + 1e-6
    return DigitColors(boxes, hues, contrasts)


def _commonest(rims: Floats, insides: Floats) -> Floats:
    """Returns the colour of each rim that most pixels have.

    An average would be tinged, since the rim of a small box takes in its edge and its neighbours.
    """
    pixels = np.hstack([rims, insides])
    apart = (
        (rims**2).sum(2)[..., None] + (pixels**2).sum(2)[:, None] - 2 * rims @ pixels.swapaxes(1, 2)
    )
    likeness = np.exp(-np.maximum(0, apart) / _SAME_COLOR_DISTANCE**2)
    weights = likeness[np.arange(len(rims)), likeness.sum(2).argmax(1)][..., None]
    return np.asarray((weights * pixels).sum(1) / weights.sum(1))
