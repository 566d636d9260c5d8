"""Holds a picture at several sizes, and samples it. It uses only numpy, which the browser has."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[np.uint8]
"""Pixels are indexed by row, column and channel."""
Points: TypeAlias = NDArray[np.complex128]
"""The real part goes across, and the imaginary part down."""
Floats: TypeAlias = NDArray[np.floating]
Integers: TypeAlias = NDArray[np.integer]
Flags: TypeAlias = NDArray[np.bool_]

_SMALLEST = 48


class Pyramid:
    """An image pyramid, in which each level is half the size of the one before."""

    def __init__(self, pixels: Pixels) -> None:
        self.height, self.width = pixels.shape[:2]
        self.levels = [np.ascontiguousarray(pixels)]
        while min(self.levels[-1].shape[:2]) >= 2 * _SMALLEST:
            self.levels.append(_halved(self.levels[-1]))

    def holds(self, points: Points) -> Flags:
        xs, ys = points.real, points.imag
        return np.asarray((xs >= 0) & (xs <= self.width) & (ys >= 0) & (ys <= self.height))

    def colors_at(self, points: Points) -> Floats:
        return _sampled(self.levels[0], points).astype(float)

    def view(self, points: Points) -> Pixels:
        """Samples a grid of points, from the level that is about as fine as they are."""
        spacing = np.abs(np.diff(points[:, points.shape[1] // 2])).mean()
        level = int(np.clip(np.log2(spacing * 1.25), 0, len(self.levels) - 1))
        return _sampled(self.levels[level], points / 2**level - (0.5 + 0.5j))


def turned(pixels: Pixels, quarters: int) -> tuple[Pyramid, complex]:
    """Turns a picture anticlockwise, and says where its new top left lies in the original."""
    height, width = pixels.shape[:2]
    origin = (0j, complex(width), complex(width, height), 1j * height)[quarters]
    return Pyramid(np.rot90(pixels, quarters)), origin


def _halved(pixels: Pixels) -> Pixels:
    height, width = (side // 2 * 2 for side in pixels.shape[:2])
    pairs = pixels[:height:2, :width].astype(np.uint16) + pixels[1:height:2, :width]
    return np.asarray((pairs[:, ::2] + pairs[:, 1::2] + 2) >> 2, np.uint8)


def _sampled(pixels: Pixels, points: Points) -> Pixels:
    height, width = pixels.shape[:2]
    xs = points.real.astype(np.float32).clip(0, width - 1.001)
    ys = points.imag.astype(np.float32).clip(0, height - 1.001)
    left, top = np.floor(xs), np.floor(ys)
    across, down = (xs - left)[..., None], (ys - top)[..., None]
    flat, first = pixels.reshape(-1, 3), top.astype(np.int32) * width + left.astype(np.int32)
    upper, lower = (
        flat.take(start, 0) * (1 - across) + flat.take(start + 1, 0) * across
        for start in (first, first + width)
    )
    return np.asarray(upper + (lower - upper) * down + 0.5, np.uint8)
