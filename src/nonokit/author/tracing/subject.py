"""Telling a picture's subject from its ground."""

from typing import NamedTuple

import numpy as np

from nonokit.author.tracing.filters import dilated, eroded
from nonokit.author.tracing.pixels import (
    FAINT,
    WHITE,
    Mask,
    Pixels,
    box_of,
    contrast,
    cropped,
    has_few_colors,
    on_white,
    sampled,
    size_of,
)

# The ground is judged on a thumbnail with this many pixels a side.
_THUMBNAIL = 128
# This share of the border must agree on the ground's colour.
_PLAIN = 0.7
# Even a clean ground may vary by this many levels.
_CLEAN = 4


class Subject(NamedTuple):
    image: Pixels
    """The picture in RGB, on white if it was transparent."""
    mask: Mask
    is_cut_out: bool
    """Whether the mask is exact, so that a hole in it cannot be a pale part of the subject."""
    has_ground: bool = True


def subject_of(pixels: Pixels, colors: int | None) -> Subject:
    image, alpha = on_white(pixels), pixels[..., 3:].squeeze(2) if pixels.shape[2] > 3 else None
    if alpha is not None and alpha.min() < 128 <= alpha.max():
        mask = (alpha >= 128) | (contrast(image, WHITE) > 2 * FAINT)
        if not _is_sheet(image, mask, 0.95):
            return Subject(image, mask, is_cut_out=True)
    ground = _ground(image)
    if colors and (ground is None or _is_painted(image, ground[0], colors)):
        return Subject(image, contrast(image, WHITE) > FAINT, False, ground is not None)
    if ground is None:
        return Subject(image, np.ones(image.shape[:2], bool), False, has_ground=False)
    backdrop, noise = ground
    away = contrast(image, sampled(backdrop, size_of(image)) if backdrop.size > 3 else backdrop)
    mask = _unlike(away, min(_CLEAN + 3 * noise, FAINT))
    if contrast(backdrop, WHITE).max() > FAINT and _is_sheet(image, mask, 0.8):
        # The picture is on white paper inside a frame, so the paper is the real ground.
        mask = contrast(image, WHITE) > FAINT
    return Subject(image, mask, is_cut_out=False)


def _is_sheet(image: Pixels, mask: Mask, white: float) -> bool:
    """Whether the mask is only a rectangle of paper: one with that share of its border white."""
    box = box_of(mask) or (0, 0, 1, 1)
    image = cropped(image, box)
    is_white = (contrast(_border(image), WHITE) <= _CLEAN).mean() > white
    return bool(is_white and _border(cropped(mask, box)).mean() > white)


def _is_painted(image: Pixels, ground: Pixels, colors: int) -> bool:
    """Whether a coloured ground is part of the picture: a frame, or one of a flag's few colours."""
    if contrast(ground, WHITE).max() <= FAINT:
        return False
    has_white = bool((contrast(image, WHITE) <= FAINT).any())
    is_frame = has_white and int(ground.sum(2).max()) < 200
    return is_frame or has_few_colors(image, colors + has_white)


def _ground(image: Pixels) -> tuple[Pixels, float] | None:
    """Finds the plain colour or smooth gradient round the picture, and how much it varies."""
    width, height = (min(side, _THUMBNAIL) for side in size_of(image))
    border = _border(sampled(image, (width, height)))
    usual = np.sort(border, 0)[len(border) // 2]
    away = contrast(border, usual)
    if (away <= _CLEAN).mean() >= _PLAIN / 2 and (away <= FAINT).mean() >= _PLAIN:
        return usual[None, None], float(np.quantile(away[away <= FAINT], 0.75))

    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    terms = np.stack([np.ones_like(x), x, y, x * y, x * x - y * y], -1)
    fits = away <= np.quantile(away, _PLAIN)
    # Each round fits again without the places where the subject reaches the border.
    for _ in range(3):
        weights = np.linalg.lstsq(_border(terms)[fits], border[fits].astype(float), rcond=None)[0]
        gradient = (terms @ weights).round().clip(0, 255).astype(np.uint8)
        away = contrast(border, _border(gradient))
        fits = away <= np.quantile(away, _PLAIN)
    noise = float(np.quantile(away, _PLAIN))
    return (gradient, 2 * noise) if noise <= FAINT / 2 else None


def _border(image: np.ndarray) -> np.ndarray:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def _unlike(away: Pixels, least: float) -> Mask:
    """Finds what is far from the ground's colour, or a little off it over a broad area.

    So a pale body counts, and the ripples that JPEG leaves round an edge do not.
    """
    mask, tinted = away > FAINT, away > least
    if box := box_of(tinted):
        pale = cropped(tinted & ~mask, box)
        thumbnail = sampled(pale, (min(pale.shape[1], _THUMBNAIL), min(pale.shape[0], _THUMBNAIL)))
        broad = sampled(dilated(eroded(thumbnail, 3), 6), size_of(pale))
        cropped(mask, box)[...] |= pale & broad
    return mask
