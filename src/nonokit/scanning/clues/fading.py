"""Restores the colours of boxes that a program has faded, to show that their clues are finished.

A faded box has a share of its own colour, the opacity, and the rest is whatever lies behind it. One
opacity serves a whole board, so the right one turns many of its colours into its other colours.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nonokit.scanning.kmeans import distances
from nonokit.scanning.ocr.digits import Digits
from nonokit.scanning.ocr.transcription import Transcripts
from nonokit.scanning.pixels import Flags, Floats, Integers

_OPACITIES = np.arange(0.15, 0.66, 0.025)
_VEILS = 255, 128, 0  # Some programs lay white, grey or black over a box instead.
_SAME_COLOR_DISTANCE = 14
_LEAST_CHANGE = 30  # Fading moves a colour at least this far.
_MOST_SHADES = 40
# A digit that fades with its box keeps the opacity's share of its contrast, give or take this.
_CONTRAST_SLACK = 0.15


class _Shades(NamedTuple):
    """These are the different colours that the boxes have."""

    colors: Floats
    contrasts: Floats


class _Fading(NamedTuple):
    opacity: float
    backdrops: Floats
    """For each digit, this is the colour that its box would fade into."""
    fades_digits: bool

    def misses(self, digits: Digits, shades: _Shades) -> Floats:
        """Returns how far each digit's box is from each shade, if that shade were faded."""
        own_share = digits.boxes - (1 - self.opacity) * self.backdrops
        misses = distances(own_share, self.opacity * shades.colors)
        misses[distances(digits.boxes, shades.colors) < _LEAST_CHANGE] = np.inf
        if self.fades_digits:
            misses[~self.dims(digits.contrasts[:, None], shades.contrasts)] = np.inf
        return misses

    def dims(self, contrasts: Floats, unfaded: Floats | float) -> Flags:
        return np.asarray(contrasts < (self.opacity + _CONTRAST_SLACK) * unfaded)


def unfaded_boxes(strips: Transcripts, digits: Digits) -> Iterator[Floats]:
    """Yields the colour of each digit's box before it was faded, for each likely way of fading."""
    used = np.array([n for some in strips.values() for n in some[0].digits], int)
    shades = _shades(digits.only(used))
    backdrops = [_backdrops(strips, digits), *(np.full_like(digits.boxes, v) for v in _VEILS)]
    # Boxes of one shade on one backdrop all say the same, so each such group counts once.
    looks = np.hstack([digits.boxes, backdrops[0], digits.contrasts[:, None] / 4])[used]
    samples = used[np.unique(looks // _SAME_COLOR_DISTANCE, axis=0, return_index=True)[1]]
    sampled = digits.only(samples)
    # A grey box is like a faded black one, but its digit is not as faint.
    faintness = (1 - sampled.contrasts / sampled.contrasts.max()) ** 3

    def support(fading: _Fading) -> float:
        misses = fading._replace(backdrops=fading.backdrops[samples]).misses(sampled, shades)
        matches = np.maximum(0, 1 - misses.min(1) / _SAME_COLOR_DISTANCE)
        return float((matches * faintness).sum() if fading.fades_digits else matches.sum())

    for fades_digits in True, False:
        fadings = [
            _Fading(opacity, backdrop, fades_digits)
            for opacity in _OPACITIES
            for backdrop in backdrops
        ]
        if support(best := max(fadings, key=support)) > 0:
            yield _restored(digits, shades, best)


def _shades(digits: Digits) -> _Shades:
    """Takes the commonest colour, then the commonest of those that differ from it, and so on."""
    alike = distances(digits.boxes, digits.boxes) < _SAME_COLOR_DISTANCE
    left = np.ones(len(alike), bool)
    colors: list[Floats] = []
    contrasts = []
    while left.any() and len(colors) < _MOST_SHADES:
        members = left & alike[(alike @ left.astype(int) * left).argmax()]
        colors.append(np.median(digits.boxes[members], 0))
        contrasts.append(np.percentile(digits.contrasts[members], 75))
        left &= ~members
    return _Shades(np.array(colors), np.array(contrasts))


def _backdrops(strips: Transcripts, digits: Digits) -> Floats:
    """Returns the colour of each digit's strip, since a program may highlight or stripe some."""
    backdrops = digits.beyond.copy()
    for transcripts in strips.values():
        if ours := transcripts[0].digits:
            backdrops[ours] = digits.beyond[ours[digits.depths[ours].argmax()]]
    return backdrops


def _restored(digits: Digits, shades: _Shades, fading: _Fading) -> Floats:
    misses = fading.misses(digits, shades)
    is_matched = misses.min(1) < _SAME_COLOR_DISTANCE
    originals: Integers = misses.argmin(1)[is_matched]
    boxes = digits.boxes.copy()
    if fading.fades_digits:
        # A colour whose lines are all finished has no unfaded box to match.
        is_dim = fading.dims(digits.contrasts, float(shades.contrasts[originals].min()))
        undone = (digits.boxes - (1 - fading.opacity) * fading.backdrops) / fading.opacity
        boxes[is_dim] = undone[is_dim].clip(0, 255)
        # Undoing the fading also magnifies any noise, so a near shade is the safer colour.
        is_matched |= is_dim & (misses.min(1) < 2 * _SAME_COLOR_DISTANCE)
    boxes[is_matched] = shades.colors[misses.argmin(1)[is_matched]]
    return boxes
