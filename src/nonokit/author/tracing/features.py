"""A subject's colours, strokes, thin parts and symmetry, measured at a few pixels to a cell."""

from typing import NamedTuple

import numpy as np

from nonokit.author.tracing.filters import Levels, averaged, dilated, eroded, flood_filled
from nonokit.author.tracing.pixels import Mask, Sides, cropped
from nonokit.author.tracing.subject import Subject
from nonokit.author.tracing.symmetry import is_mirrored_within, mirror_axes, symmetrised
from nonokit.drawing.colors import TO_XYZ, linear

_LINEAR = np.array([linear(level) for level in range(256)], np.float32)
_CLUSTERS = 6
# A hairline through a pixel covers at least this share of it.
_SEEN = 0.04
# A mark that differs in lightness by less than this is only texture.
_GRAIN = 4


class Features(NamedTuple):
    cell_pixels: int
    """How many pixels there are along each side of a cell."""
    cover: Levels
    """How much of each pixel is the subject."""
    rgb: Levels
    tones: Levels
    clusters: Levels
    """For each of the few main colours, the cover of the pixels that are nearest to it."""
    similarity: Levels
    """From 0 to 1, how alike each two of those are."""
    strokes: Levels
    """How much darker than both its sides a pixel is, where it is in a small or thin mark."""
    highlights: Levels
    """How much lighter than both its sides a pixel is, where it is in a small or thin mark."""
    thin_parts: Levels
    """The cover of the subject's thin parts."""
    gaps: Levels
    """The cover of the thin strips of ground between the subject's parts."""
    gain: float
    """By how much a picture of little contrast must be strengthened."""
    mirrored_shape: tuple[int, ...]
    """The axes along which the subject's shape is the same reversed: -1 across, and -2 down."""
    mirrored: tuple[int, ...]
    """The axes along which its colours are symmetric too."""


def features_of(
    subject: Subject, box: tuple[int, int, int, int], size: Sides, solid: bool, may_mirror: bool
) -> Features:
    """Measures the part of a subject in `box`, for a grid of that size.

    With `solid`, whatever a line drawing encloses counts as its body. With `may_mirror`, a subject
    that is nearly symmetric is made exactly so.
    """
    cell_pixels = min(6, max(3, 240 // max(size)))
    half, fine = cell_pixels // 2, (cell_pixels * size[0], cell_pixels * size[1])
    image, mask = np.moveaxis(cropped(subject.image, box), 2, 0), cropped(subject.mask, box)
    cover = averaged(mask, *fine)
    rgb: Levels = averaged(image * mask, *fine) / np.maximum(cover, 1e-3)
    if solid:
        within = _enclosed(cover > _SEEN)
        thick = dilated(eroded(cover > 0.9, half), half)
        if not subject.is_cut_out or 3 * thick.sum() < (cover > 0.5).sum() < within.sum() / 2:
            within = eroded(np.pad(within, 1), 1)[1:-1, 1:-1]
            cover, rgb = np.where(within, 1, cover), np.where(within, averaged(image, *fine), rgb)

    if may_mirror and subject.has_ground:
        cover, rgb = symmetrised(cover, rgb, tones_of(rgb), cell_pixels)
    mirrored_shape = mirror_axes(cover, cell_pixels) if may_mirror else ()
    mirrored: tuple[int, ...] = ()
    if -1 in mirrored_shape and is_mirrored_within(cover, tones_of(rgb), cell_pixels):
        mirrored = (-1,)
    if not subject.has_ground:
        mirrored_shape = mirrored  # A scene's shape is only its frame, which is always symmetric.
    for axis in mirrored_shape:
        both = cover + np.flip(cover, axis)
        blend = (rgb * cover + np.flip(rgb * cover, axis)) / np.maximum(both, 1e-3)
        cover, rgb = both / 2, blend if axis in mirrored else np.where(cover > 0, rgb, blend)

    tones, inner, reach = tones_of(rgb), cover > 0.5, half + 1
    light = tones[0]
    # The ground does not count as the side of a mark, or every dark or light edge would be a mark.
    strokes = (eroded(dilated(np.where(inner, light, 0), reach), reach) - light) * inner
    highlights = (light - dilated(eroded(np.where(inner, light, 100), half), half)) * inner
    gain = _gain(tones, eroded(inner, 2), half)
    padded = np.pad(cover, cell_pixels)
    unpadded = (slice(cell_pixels, -cell_pixels),) * 2
    return Features(
        cell_pixels,
        cover,
        rgb,
        tones,
        *_color_clusters(tones, cover),
        np.maximum(gain * strokes - _GRAIN, 0),
        np.maximum(gain * highlights - _GRAIN, 0),
        cover - dilated(eroded(padded, half), half)[unpadded],
        eroded(dilated(padded, half), half)[unpadded] - cover,
        gain,
        mirrored_shape,
        mirrored,
    )


def tones_of(rgb: Levels) -> Levels:
    """Converts to CIELAB, but gives hue less weight and makes a vivid colour darker than a grey."""
    light = _LINEAR[(rgb + 0.5).clip(0, 255).astype(np.uint8)]
    xyz = np.einsum("ij,j...->i...", np.array(TO_XYZ, np.float32), light)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    a, b = 250 * (x - y), 100 * (y - z)
    return np.stack([116 * y - 16 - 0.25 * np.hypot(a, b), a, b])


def _enclosed(drawn: Mask) -> Mask:
    """Fills in all that a drawing surrounds, even if its outline has small breaks."""
    open_ground = ~dilated(np.pad(drawn, 3), 1)
    corner = np.zeros_like(open_ground)
    corner[0] = True
    return ~dilated(flood_filled(corner, open_ground), 1)[3:-3, 3:-3]


def _gain(tones: Levels, inner: Mask, reach: int) -> float:
    steps = np.linalg.norm(dilated(tones, reach) - eroded(tones, reach), axis=0)
    steps = steps[eroded(inner, reach)]
    return float(np.clip(50 / max(np.quantile(steps, 0.97), 1), 1, 2)) if steps.size else 1


def _color_clusters(tones: Levels, cover: Levels) -> tuple[Levels, Levels]:
    """Finds the main colours by k-means, and returns their covers and their similarities."""

    def nearest(points: Levels) -> Levels:
        found = ((centres**2).sum(1)[:, None] - 2 * np.einsum("ct,tp->cp", centres, points)).argmin(
            0
        )
        return np.asarray(found == np.arange(_CLUSTERS)[:, None], np.float32)

    points = tones[:, cover >= cover.max() / 2]
    points = points[:, :: 1 + points.shape[1] // 1000]
    centres, away = np.empty((_CLUSTERS, 3), np.float32), np.inf
    centres[0] = np.median(points, 1)
    for i in range(1, _CLUSTERS):
        away = np.minimum(away, ((points - centres[i - 1, :, None]) ** 2).sum(0))
        centres[i] = points[:, np.argsort(away, kind="stable")[int(0.99 * points.shape[1])]]
    for _ in range(3):
        members = nearest(points)
        counts = members.sum(1)[:, None]
        centres = np.where(counts > 0, members @ points.T / np.maximum(counts, 1), centres)
    similarity = np.exp(-((centres[:, None] - centres) ** 2).sum(2) / (2 * 12**2))
    return nearest(tones.reshape(3, -1)).reshape(-1, *cover.shape) * cover, similarity
