"""Sorts things by their looks into 1, 2, 3 and more kinds."""

from collections.abc import Iterator

import numpy as np

from nonokit.scanning.pixels import Floats

_TRIED = 200


def ever_more_centres(looks: Floats, most: int) -> Iterator[Floats]:
    """k-means, where each new centre starts at the thing that does the most good as one."""
    centres = looks.mean(0, keepdims=True)
    starts = looks[:: 1 + len(looks) // _TRIED]
    to_starts = distances(looks, starts) ** 2
    yield centres
    while len(centres) < most:
        misses = distances(looks, centres).min(1) ** 2
        gains = np.maximum(0, misses[:, None] - to_starts).sum(0)
        best = starts[gains.argmax()] if gains.max() > misses.max() else looks[misses.argmax()]
        centres = np.vstack([centres, best])
        for _ in range(4):
            kinds = distances(looks, centres).argmin(1)
            if len(np.unique(kinds)) < len(centres):
                return
            centres = np.array([looks[kinds == kind].mean(0) for kind in range(len(centres))])
        yield centres


def distances(looks: Floats, centres: Floats) -> Floats:
    return np.asarray(np.linalg.norm(looks[:, None] - centres, axis=2))


def closest_pair(centres: Floats) -> float:
    apart = distances(centres, centres)
    return float(apart[np.triu_indices(len(centres), 1)].min(initial=np.inf))
