"""Clusters colours and other features by k-means, for when the number of clusters is unknown."""

from collections.abc import Iterator

import numpy as np

from nonokit.scanning.pixels import Floats

_MOST_STARTS = 200


def centres_for_each_count(features: Floats, most: int) -> Iterator[Floats]:
    """Yields the centres of one cluster, then of two, and so on up to `most`.

    Each new centre starts at the sample that would reduce the error most.
    """
    centres = features.mean(0, keepdims=True)
    starts = features[:: 1 + len(features) // _MOST_STARTS]
    to_starts = distances(features, starts) ** 2
    yield centres
    while len(centres) < most:
        misses = distances(features, centres).min(1) ** 2
        gains = np.maximum(0, misses[:, None] - to_starts).sum(0)
        best = starts[gains.argmax()] if gains.max() > misses.max() else features[misses.argmax()]
        centres = np.vstack([centres, best])
        for _ in range(4):
            clusters = distances(features, centres).argmin(1)
            if len(np.unique(clusters)) < len(centres):
                return
            centres = np.array(
                [features[clusters == cluster].mean(0) for cluster in range(len(centres))]
            )
        yield centres


def distances(features: Floats, centres: Floats) -> Floats:
    return np.asarray(np.linalg.norm(features[:, None] - centres, axis=2))


def closest_pair(centres: Floats) -> float:
    apart = distances(centres, centres)
    return float(apart[np.triu_indices(len(centres), 1)].min(initial=np.inf))
