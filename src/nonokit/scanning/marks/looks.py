"""Measures how each cell of the grid looks, and what the finder takes it for."""

from typing import NamedTuple

import numpy as np

from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.networks import STRIDE, CellState, RunNetwork, planes_of
from nonokit.scanning.pixels import Floats, Pyramid

_PITCH, _MARGIN = 16, 2
MOST_COMPARED = 400
"""A cell is compared with at most this many others, which bounds the time on a large grid."""
_SAME_LOOK_DISTANCE = 5
# These are how far the colours inside a cell spread, and what that adds to a cross's log odds.
_CROSS_ODDS_BY_SPREAD = (1.5, 5, 9), (-4, 0, 1)


class Looks(NamedTuple):
    """Each field has an entry for each cell, row by row."""

    logits: Floats
    """These are the log likelihoods of each `CellState`."""
    insides: Floats
    """These are the cell's pixels, without the lines round it."""
    middles: Floats
    """This is the colour at the cell's middle."""
    rings: Floats
    """This is the colour round the middle, which is a cross's background."""


async def looks_of(run: RunNetwork, pyramid: Pyramid, mesh: Mesh, region: Region) -> Looks:
    width, height = len(region.columns) + 2 * _MARGIN, len(region.rows) + 2 * _MARGIN
    corner = complex(region.columns.start, region.rows.start) - (_MARGIN + 0.5) * (1 + 1j)
    view = pyramid.view(mesh.grid(corner, (1 + 1j) / _PITCH, _PITCH * width, _PITCH * height))
    planes = (await planes_of(run, "finder", view))[3:].transpose(1, 2, 0)

    def by_cell(plane: Floats, side: int) -> Floats:
        cells = plane.reshape(height, side, width, side, 3)[_MARGIN:-_MARGIN, :, _MARGIN:-_MARGIN]
        return cells.swapaxes(1, 2).reshape(-1, side, side, 3)

    cells = by_cell(view.astype(np.float32), _PITCH)
    insides = cells[:, 3:13, 3:13]
    rings = np.median(insides[:, ::3, [0, -1]].reshape(len(cells), -1, 3), 1)
    logits = _pooled(by_cell(planes, _PITCH // STRIDE)[:, 3:5, 3:5].mean((1, 2)), insides)
    # The finder may miss a faint cross, and among crosses it may see one in a plain cell too.
    spreads = np.linalg.norm(insides.std((1, 2)), axis=1)
    logits[:, CellState.CROSSED] += np.interp(spreads, *_CROSS_ODDS_BY_SPREAD)
    logits -= np.logaddexp.reduce(logits, 1, keepdims=True)
    return Looks(logits, insides, insides[:, 2:-2, 2:-2].mean((1, 2)), rings)


def differences(ours: Floats, theirs: Floats) -> Floats:
    """Returns the root mean square difference between each of our pictures and each of theirs."""
    ours, theirs = ours.reshape(len(ours), -1), theirs.reshape(len(theirs), -1)
    squares = (ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T
    return np.asarray(np.sqrt(np.maximum(0, squares) / ours.shape[1]))


def _pooled(logits: Floats, insides: Floats) -> Floats:
    """Averages the finder's verdicts over cells that look the same, as log likelihoods.

    A single verdict is also swayed by the cell's neighbours.
    """
    chances = np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True))
    coarse = insides.reshape(len(insides), 5, 2, 5, 2, 3).mean((2, 4))
    some = slice(None, None, 1 + len(insides) // MOST_COMPARED)
    likeness = np.exp(-((differences(coarse, coarse[some]) / _SAME_LOOK_DISTANCE) ** 2))
    pooled = (likeness @ chances[some] + 0.1 * chances) / (likeness.sum(1, keepdims=True) + 0.1)
    return np.asarray(np.log(pooled + 1e-6))
