"""Measures the colours of a digit from the pixels round it: its box, and its ink."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.pixels import Floats, Pixels, Points

_SAME_COLOR_DISTANCE = 16
# A rim is a rectangle round a digit. These are its half height and half width, in pixels.
_RIMS = (8, 5), (9, 6), (9, 8), (10, 9)


class DigitColors(NamedTuple):
    boxes: Floats
    hues: Floats
    contrasts: Floats


def colors_round(view: Pixels, places: Points) -> DigitColors:
    """The digits at these places must be about 13 pixels high."""
    downs, acrosses = np.mgrid[-10:11, -9:10]
    ys = (places.imag.astype(int)[:, None, None] + downs).clip(0, view.shape[0] - 1)
    xs = (places.real.astype(int)[:, None, None] + acrosses).clip(0, view.shape[1] - 1)
    patches = np.asarray(view[ys, xs], np.float32)
    steps_out = [np.maximum(np.abs(downs) - high, np.abs(acrosses) - wide) for high, wide in _RIMS]
    # A bold digit needs a wide rim and a small box a tight one, so the plainest rim is used.
    glyphs = patches[:, (np.abs(downs) <= 7) & (np.abs(acrosses) <= 4)]
    out = max(steps_out, key=lambda out: _plainness(patches[:, out == 0], glyphs))
    is_sampled = (out < 0) & ((downs + acrosses) % 3 == 0)
    boxes = _commonest(patches[:, out == 0], patches[:, is_sampled])
    marks = glyphs - boxes[:, None]
    strengths = np.linalg.norm(marks, axis=2)
    contrasts = np.percentile(strengths, 95, 1) + 1
    # Thin strokes never reach their full colour, but they differ from the box in the same
    # direction.
    hues = (marks * (strengths > 0.25 * contrasts[:, None])[..., None]).sum(1)
    hues /= np.linalg.norm(hues, axis=1, keepdims=True) + 1e-6
    return DigitColors(boxes, hues, contrasts)


def _plainness(rims: Floats, glyphs: Floats) -> float:
    """Adds up the share of each rim that has its usual colour.

    A rim counts only if that colour also shows between the digit's strokes. Otherwise it lies
    outside the box.
    """
    usual = np.median(rims, 1, keepdims=True)
    shares, shown = (
        (np.linalg.norm(pixels - usual, axis=2) < _SAME_COLOR_DISTANCE).mean(1)
        for pixels in (rims, glyphs)
    )
    return float(shares[shown > 0].sum())


def _commonest(rims: Floats, insides: Floats) -> Floats:
    """Returns the colour of each rim that most pixels have.

    An average would be tinged, since the rim of a small box takes in its edge and its neighbours.
    """
    pixels, rims = np.hstack([rims, insides]), rims[:, ::3]
    apart = (
        (rims**2).sum(2)[..., None] + (pixels**2).sum(2)[:, None] - 2 * rims @ pixels.swapaxes(1, 2)
    )
    likeness = np.exp(-np.maximum(0, apart) / _SAME_COLOR_DISTANCE**2)
    weights = likeness[np.arange(len(rims)), likeness.sum(2).argmax(1)][..., None]
    return np.asarray((weights * pixels).sum(1) / weights.sum(1))
