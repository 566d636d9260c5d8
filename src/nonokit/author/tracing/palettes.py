"""Choosing a picture's few colours, and one for each cell."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from nonokit.author.tracing.inks import FAINT, filled_cells
from nonokit.author.tracing.pixels import (
    WHITE,
    Color,
    Mask,
    Pixels,
    Sides,
    covered,
    inside,
    packed,
    sampled,
    size_of,
)

_SHADES = 64  # that are merged pair by pair
_NAMED = {
    "k": (0, 0, 0),
    "r": (220, 30, 30),
    "g": (40, 160, 60),
    "b": (40, 80, 220),
    "y": (250, 220, 40),
    "o": (250, 140, 20),
    "p": (140, 60, 170),
    "n": (130, 80, 40),
    "c": (90, 200, 230),
    "s": (150, 150, 150),
    "m": (250, 130, 190),
    "w": WHITE,
}


def colored_cells(
    image: Pixels, ink: Mask, size: Sides, colors: int
) -> tuple[NDArray[np.intp], list[Color]]:
    """Each cell's colour, counted from 1 with 0 for blank, and the colours.

    Each takes its commonest colour, since an average would invent colours along every edge.
    """
    filled, (width, height) = filled_cells(ink, size), size_of(image)
    fine = min(width, 6 * size[0]), min(height, 6 * size[1])
    image, ink = sampled(image, fine), sampled(ink, fine)
    if not ink.any():
        return np.zeros(filled.shape, np.intp), []
    # Where ink meets paper the two blend, and such a fringe must not use up a colour.
    inner = inside(ink, beyond=True)
    is_solid = fine != size and 2 * inner.sum() > ink.sum()
    chosen = _main_colors(image[inner if is_solid else ink], colors)
    wide = image.astype(np.int32)
    nearest = np.argmin([((wide - color) ** 2).sum(2) for color in chosen], 0)
    votes = np.array([covered(ink & (nearest == i), size) for i in range(len(chosen))])
    return (votes.argmax(0) + 1) * (filled & votes.any(0)), chosen


def letters_for(colors: Sequence[Color]) -> list[str]:
    """A letter for each colour: that of its name where that is free."""
    letters: list[str] = []
    for color in colors:
        name = min(_NAMED, key=lambda name: _distance(_NAMED[name], color))
        spare = sorted(ascii_letters, key=lambda letter: letter in _NAMED)
        letters.append(next(letter for letter in (name, *spare) if letter not in letters))
    return letters


def _main_colors(pixels: Pixels, most: int) -> list[Color]:
    counts = _shades(pixels)
    if len(counts) <= most and len(np.unique(packed(pixels))) <= most:
        return [color for color, _ in counts.most_common()]
    # Merging the nearest keeps a small red beak, and leaves no two that a player confuses.
    while len(counts) > 1:
        pairs = [(a, b) for a in counts for b in counts if (counts[a], a) > (counts[b], b)]
        kept, merged = min(pairs, key=lambda pair: _distance(*pair) * counts[pair[1]] ** 0.5)
        if len(counts) <= most:
            kept, merged = min(pairs, key=lambda pair: _distance(*pair))
            if any(abs(a - b) > FAINT for a, b in zip(kept, merged, strict=True)):
                break
        counts[kept] += counts.pop(merged)
    return [color for color, _ in counts.most_common()]


def _shades(pixels: Pixels) -> Counter[Color]:
    """The pixels in few bins, each known by its median colour."""
    for step in 1, 4, 8, 16, 32:
        members = packed(pixels // np.uint8(step))
        bins, sizes = np.unique(members, return_counts=True)
        if len(bins) <= _SHADES:
            break
    groups = (pixels[members == bins[i]] for i in np.argsort(-sizes, kind="stable")[:_SHADES])
    return Counter(
        {tuple(np.sort(group, 0)[len(group) // 2].tolist()): len(group) for group in groups}
    )


def _distance(one: Color, other: Color) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))
