"""Telling a picture's ink from its paper by brightness alone, and which cells it fills."""

import numpy as np

from nonokit.author.tracing.pixels import (
    FAINT,
    Mask,
    Pixels,
    Sides,
    box_of,
    contrast,
    covered,
    gray,
    sampled,
    size_of,
)
from nonokit.drawing.colors import Color

_THIN = 32  # of 255, the least share of a cell that a line through it covers


def dark_ink(image: Pixels, threshold: int | None, invert: bool) -> Mask:
    """The dark pixels, or the light ones if inverted."""
    levels = gray(image)
    dark: Mask = (levels < (split(levels) if threshold is None else threshold)) != invert
    if threshold is None and not invert and (paper := _surround(image)) and sum(paper) > 400:
        # A yellow duck on a blue sky is no darker than it, and would leave only an eye.
        figure = contrast(image, paper) > 3 * FAINT
        if _extent(dark) < 0.7 * _extent(figure):
            return figure
    return dark


def filled_cells(ink: Mask, size: Sides) -> Mask:
    """The cut adapts, or thin lines would cover no cell enough."""

    def on_thin_line(shares: Pixels) -> Mask:
        # Beyond the picture there is paper beside a line, but more line at its end.
        beside = np.pad(shares, ((0, 0), (1, 1)))
        along = np.pad(shares, ((1, 1), (0, 0)), constant_values=255)
        crest = (beside[:, :-2] < shares) & (shares >= np.maximum(beside[:, 2:], _THIN))
        found: Mask = crest & (np.minimum(along[:-2], along[2:]) >= _THIN)
        return found

    shares = covered(ink, size)
    return (shares >= min(split(shares), 128)) | on_thin_line(shares) | on_thin_line(shares.T).T


def split(levels: Pixels) -> int:
    """The level that best parts the dark from the light, by Otsu's method. 128 if all are alike."""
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
    """The colour of most of the picture's border, if it has one."""
    width, height = size_of(image)
    small = sampled(image, (min(width, 100), min(height, 100)))
    border = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    usual = tuple(np.sort(border, 0)[len(border) // 2].tolist())
    return usual if (contrast(border, usual) <= FAINT).mean() >= 0.75 else None


def _extent(mask: Mask) -> int:
    left, top, right, bottom = box_of(mask) or (0, 0, 0, 0)
    return (right - left) * (bottom - top)
