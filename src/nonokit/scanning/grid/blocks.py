"""Cuts a page into its separate blocks of ink, and recognises one that is a blurred grid."""

import numpy as np

from nonokit.scanning.pixels import Floats, Pixels
from nonokit.scanning.unreadable import Box

_FAINTEST_INK = 8  # Ink differs from the paper by more than this, out of 255.
_SPECKS = 0.002  # A line of pixels with no more than this share of ink is bare.
# Fewer lines, or finer ones, repeat by chance in a word or an icon.
_FINEST_PITCH, _FEWEST_PERIODS = 10, 9
_LEAST_PERIODICITY = 0.1
_BLURRED_EDGE = 0.2  # An edge is blurred if it is spread over this share of a cell.


def paper_of(pixels: Pixels) -> Pixels:
    """Returns the colour of most of the picture."""
    return np.asarray(np.median(pixels[::4, ::4], (0, 1)), np.uint8)


def blocks_in(pixels: Pixels, gap: float) -> list[Box]:
    """Returns the blocks that straight bands of bare paper divide. This is the XY-cut."""
    height, width = pixels.shape[:2]
    ink = np.zeros((height, width), bool)
    for channel, paper in enumerate(paper_of(pixels)):
        ink |= np.abs(pixels[..., channel].astype(np.int16) - paper) > _FAINTEST_INK
    blocks, waiting = [], [(slice(0, height), slice(0, width))]
    while waiting:
        rows, columns = waiting.pop()
        part = ink[rows, columns]
        downs = _inked_spans(part.mean(1), rows.start, gap)
        acrosses = _inked_spans(part.mean(0), columns.start, gap)
        if downs == [rows] and acrosses == [columns]:
            blocks.append(Box(columns.start, rows.start, columns.stop, rows.stop))
        elif downs != [rows]:
            waiting += [(some, columns) for some in downs]
        else:
            waiting += [(rows, some) for some in acrosses]
    return blocks


def _inked_spans(ink: Floats, start: int, gap: float) -> list[slice]:
    places = start + np.flatnonzero(ink > _SPECKS)
    spans = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [slice(int(span[0]), int(span[-1]) + 1) for span in spans if len(span)]


def is_blurred_grid(pixels: Pixels) -> bool:
    """Says whether soft, level lines repeat at one pitch both ways, with little else among them."""
    widest = min(pixels.shape[:2]) / _FEWEST_PERIODS
    if widest < _FINEST_PITCH:
        return False
    grey = pixels.mean(2, dtype=np.float32)
    pitches = np.geomspace(_FINEST_PITCH, widest, 300)
    # A median keeps the lines, which run right through, and drops the clues and the marks.
    across, down = (_periodicity(np.median(grey, axis), pitches) for axis in (0, 1))
    both = np.minimum(across, down)
    contrast = np.ptp(grey)
    return bool(
        both.max() > _LEAST_PERIODICITY
        and np.abs(np.diff(grey)).max() * _BLURRED_EDGE * pitches[both.argmax()] < contrast
        and (np.abs(grey - np.median(grey)) > contrast / 2).mean() < 0.2
    )


def _periodicity(profile: Floats, pitches: Floats) -> Floats:
    """Returns the share of a profile's slope that a wave of each pitch accounts for."""
    slope = np.diff(profile)
    # A bold frame must not outweigh all the fine lines.
    slope = np.sign(slope) * np.sqrt(np.abs(slope))
    waves = np.exp(2j * np.pi * np.arange(len(slope)) / pitches[:, None])
    return np.asarray(2 * np.abs(waves @ slope) ** 2 / len(slope) / max((slope**2).sum(), 1))
