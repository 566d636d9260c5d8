"""Whether a subject is the same reversed."""

import numpy as np

from nonokit.author.tracing.filters import Levels, averaged, dilated, eroded

# Tones that differ by the first are different shades, and by the second different features.
_SHADE, _FEATURE = 15, 35


def symmetrised(
    cover: Levels, rgb: Levels, tones: Levels, cell_pixels: int
) -> tuple[Levels, Levels]:
    """Mirrors the left half onto the right, if they differ only as in a freehand drawing."""
    width, weights = cover.shape[1], cover.sum(0)
    middles = np.arange(width) + 0.5
    axis = float((weights * middles).sum() / weights.sum())
    columns = np.interp(middles, (0, width / 2, width), (0, axis, width)).astype(np.intp)
    shape = _coarse(cover[:, columns], cell_pixels)
    is_near = np.abs(shape - shape[:, ::-1]).sum() <= 0.1 * shape.sum()
    beyond = (shape - dilated(shape[:, ::-1], 1)).clip(0).sum()
    if not is_near or beyond > 0.011 * shape.sum():
        return cover, rgb
    lone = _unmatched(cover[:, columns], tones[..., columns], cell_pixels)
    if (lone > _SHADE).sum() > 0.015 * lone.size or _has_feature(lone, cell_pixels):
        return cover, rgb
    columns = np.where(middles > width / 2, columns[::-1], columns)
    return cover[:, columns], rgb[..., columns]


def mirror_axes(cover: Levels, cell_pixels: int) -> tuple[int, ...]:
    """Returns the axes along which the shape is symmetric: -1 is across, and -2 is down."""
    shape = _coarse(cover, cell_pixels)
    offs = {axis: np.abs(shape - np.flip(shape, axis)) for axis in (-1, -2)}
    return tuple(
        axis
        for axis, off in offs.items()
        if off.sum() <= 0.055 * shape.sum() and (off > 0.7).sum() <= 0.02 * shape.sum()
    )


def is_mirrored_within(cover: Levels, tones: Levels, cell_pixels: int) -> bool:
    """Whether the colours are symmetric from left to right, apart from light from one side."""
    shape = _coarse(cover, cell_pixels)
    inner = _coarse(tones * cover, cell_pixels) / np.maximum(shape, 1e-3)
    away = np.linalg.norm(inner - inner[..., ::-1], axis=0)[np.minimum(shape, shape[:, ::-1]) > 0.9]
    is_like = (away > _SHADE).sum() <= 0.13 * away.size
    return bool(is_like) and not _has_feature(_unmatched(cover, tones, cell_pixels), cell_pixels)


def _coarse(levels: Levels, cell_pixels: int) -> Levels:
    """Reduces a layer to two pixels a cell."""
    height, width = (max(1, 2 * side // cell_pixels) for side in levels.shape[-2:])
    return averaged(levels, width, height)


def _unmatched(cover: Levels, tones: Levels, cell_pixels: int) -> Levels:
    """Measures how far each inner pixel's tone is from all the tones round its reflection."""
    other, reach = tones[..., ::-1], 2 * cell_pixels // 3
    beyond = np.maximum(tones - dilated(other, reach), eroded(other, reach) - tones).clip(0)
    return np.asarray(np.linalg.norm(beyond, axis=0)[np.minimum(cover, cover[:, ::-1]) > 0.9])


def _has_feature(unmatched: Levels, cell_pixels: int) -> bool:
    """Whether one side has its own feature, such as a fish's eye, which must not become two."""
    return bool((unmatched > _FEATURE).sum() > cell_pixels**2 / 8)
