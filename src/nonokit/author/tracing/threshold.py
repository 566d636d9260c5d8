"""Telling a picture's ink from its paper by brightness alone."""

import numpy as np

from nonokit.author.tracing.pixels import (
    FAINT,
    Mask,
    Pixels,
    box_of,
    contrast,
    gray,
    sampled,
    size_of,
)
from nonokit.drawing.colors import Color


def dark_ink(image: Pixels, threshold: int | None, invert: bool) -> Mask:
    """Finds the dark pixels or, with `invert`, the light ones."""
    levels = gray(image)
    dark: Mask = (levels < (_otsu_level(levels) if threshold is None else threshold)) != invert
    if threshold is None and not invert and (paper := _surround(image)) and sum(paper) > 400:
        # A yellow duck on a blue sky is no darker than it, so only its eye would be left.
        figure = contrast(image, paper) > 3 * FAINT
        if _extent(dark) < 0.7 * _extent(figure):
            return figure
    return dark


def _otsu_level(levels: Pixels) -> int:
    """Finds the level that best parts dark from light, by Otsu's method.

    It is 128 if all are alike.
    """
    histogram: list[int] = np.bincount(levels.ravel(), minlength=256).tolist()
    count, total = sum(histogram), sum(level * n for level, n in enumerate(histogram))
    below, below_total, scores = 0, 0, {}
    for level, n in enumerate(histogram):
        if 0 < below < count:
            scores[level] = (total * below - below_total * count) ** 2 / (below * (count - below))
        below, below_total = below + n, below_total + level * n
    top = max(scores.values(), default=0)
    best = [level for level, score in scores.items() if score == top]
    return best[len(best) // 2] if best else 128


def _surround(image: Pixels) -> Color | None:
    """Returns the colour of most of the picture's border, if it has one."""
    width, height = size_of(image)
    small = sampled(image, (min(width, 100), min(height, 100)))
    border = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    usual = tuple(np.sort(border, 0)[len(border) // 2].tolist())
    return usual if (contrast(border, usual) <= FAINT).mean() >= 0.75 else None


def _extent(mask: Mask) -> int:
    left, top, right, bottom = box_of(mask) or (0, 0, 0, 0)
    return (right - left) * (bottom - top)
