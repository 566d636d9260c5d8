"""Recognising pixel art that has been enlarged."""

import math

import numpy as np

from nonokit.author.tracing.pixels import Pixels, Sides, contrast, sampled, size_of

_MOST_CELLS = 100
# Compression noise never makes a step in brightness as large as this.
_SHARP = 64


def is_enlarged_from(image: Pixels, size: Sides) -> bool:
    """Whether the picture is this many square cells, each of one colour."""
    width, height = size_of(image)
    square = abs(width * size[1] - height * size[0]) <= max(size)
    if not square or width < 2 * size[0] or _mismatch(image, size):
        return False
    across, down = (_edges(steps, _SHARP) for steps in _steps(image))
    return _on_lattice(across, width / size[0]) and _on_lattice(down, height / size[1])


def cells_in(image: Pixels) -> Sides | None:
    """Returns the size that a picture with no margins was enlarged from, if it was."""
    (width, height), steps = size_of(image), _steps(image)
    across, down = (_edges(each, 0) for each in steps)
    if (pitch := math.gcd(width, height, *across, *down)) > 1:
        size = width // pitch, height // pitch
        return size if 2 < max(size) <= _MOST_CELLS else None
    # Enlarging by a fraction moves each edge by up to a pixel, and JPEG adds faint ones.
    across, down = (_edges(each, _SHARP) for each in steps)
    longer = max(width, height)
    for count in range(3, min(_MOST_CELLS, longer // 3) + 1):
        columns, rows = (max(1, round(side * count / longer)) for side in (width, height))
        if (
            abs(width * rows - height * columns) <= columns + rows
            and 2 * (len(across) + len(down)) >= columns + rows
            and _on_lattice(across, width / columns)
            and _on_lattice(down, height / rows)
            and _mismatch(image, (columns, rows)) < 0.02
        ):
            return columns, rows
    return None


def _steps(image: Pixels) -> tuple[Pixels, Pixels]:
    """Returns, for each column and row, the most that a pixel differs from the one before it."""
    return contrast(image[:, 1:], image[:, :-1]).max(0), contrast(image[1:], image[:-1]).max(1)


def _edges(steps: Pixels, least: int) -> list[int]:
    return [int(place) + 1 for place in np.flatnonzero(steps > least)]


def _on_lattice(edges: list[int], pitch: float) -> bool:
    return all(
        abs(math.remainder(edge, pitch)) < max(1.01, min(pitch / 5, 3)) for edge in edges
    ) and (pitch > 6 or len({round(edge / pitch) for edge in edges}) == len(edges))


def _mismatch(image: Pixels, size: Sides) -> float:
    """Returns the share of the cells' insides that differs from their centres."""
    # Each cell is sampled at four points clear of its edges, where a pixel may belong to either
    # side.
    samples = sampled(image, (2 * size[0], 2 * size[1]))
    centres = sampled(sampled(image, size), size_of(samples))
    return float((contrast(samples, centres) > _SHARP // 2).mean())
