"""Filters that combine each pixel or cell with its neighbours, on an array's last two axes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonokit.author.tracing.pixels import Mask

Levels: TypeAlias = NDArray[np.floating[Any]]

SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
CORNERS = (1, 1), (1, -1), (-1, -1), (-1, 1)


def neighbours(values: NDArray[Any], beyond: float = 0) -> NDArray[Any]:
    """Stacks each cell's neighbours on a new first axis: the four sides, then the four corners."""
    *rest, height, width = values.shape
    wide = np.full((*rest, height + 2, width + 2), beyond, values.dtype)
    wide[..., 1:-1, 1:-1] = values
    return np.array(
        [wide[..., 1 + r : 1 + r + height, 1 + c : 1 + c + width] for r, c in SIDES + CORNERS]
    )


def rim_of(body: Mask) -> Mask:
    """Returns the cells of a body that have a side against the ground."""
    rim: Mask = body & ~neighbours(body)[:4].all(0)
    return rim


def blurred(levels: Levels, passes: int) -> Levels:
    """Averages each value with its eight neighbours, so many times. The border is repeated."""
    for _ in range(2 * passes):
        wide = np.concatenate([levels[..., :1, :], levels, levels[..., -1:, :]], -2)
        levels = ((wide[..., :-2, :] + levels + wide[..., 2:, :]) / 3).swapaxes(-1, -2)
    return levels


def dilated(values: NDArray[Any], reach: int) -> NDArray[Any]:
    """Replaces each value by the greatest in a square round it."""
    return _spread(values, reach, np.maximum)


def eroded(values: NDArray[Any], reach: int) -> NDArray[Any]:
    return _spread(values, reach, np.minimum)


def _spread(values: NDArray[Any], reach: int, choose: np.ufunc) -> NDArray[Any]:
    result = values.copy()
    for view in result, result.swapaxes(-1, -2):
        done = 0
        while done < reach:  # Each pass can reach as far again as those before it.
            step = min(done + 1, reach - done)
            before, after = view[..., :-step, :], view[..., step:, :]
            both = choose(before, after)
            after[...] = both
            choose(before, both, out=before)
            done += step
    return result


def ridges(levels: Levels, least: float) -> Mask:
    """Finds the cells that best stand for lines and dots of this weight, so that none is lost.

    A line that straddles two cells has the weight of both, and goes to the one with more of it.
    """
    levels = levels.round(3)  # Rounding makes a tie a tie on every machine.
    right, below, left, above = neighbours(levels)[:4]
    found = np.zeros(levels.shape, bool)
    for (one, other), along in ((right, left), (below, above)), ((below, above), (right, left)):
        highest = (levels >= one) & (levels > other)
        heavy = levels + np.maximum(one, other) >= least
        # The level must fall away across a line more than along it, so that a line's end is left
        # out.
        steep = 2 * levels - one - other >= np.maximum(levels - sum(along) / 2, least / 2)
        found |= highest & heavy & steep & (levels > 0.6 * np.maximum(*along))
    return found


def flood_filled(start: Mask, through: Mask) -> Mask:
    """Returns all of `through` that is joined to `start` by its sides."""
    runs = []
    for mask in through, through.T:
        begins = mask.copy()
        begins[:, 1:] &= ~mask[:, :-1]
        runs.append(begins.cumsum().reshape(mask.shape) * mask)
    found, count = start & through, -1
    while count != (count := int(found.sum())):
        for numbers in runs[0], runs[1].T:
            is_reached = np.zeros(numbers.max() + 1, bool)
            is_reached[numbers[found]] = True
            found = is_reached[numbers]
    return found


def in_cells(values: NDArray[Any], start: float, stop: float, count: int, axis: int) -> Levels:
    """Averages over `count` equal cells between two places on an axis.

    Values beyond its ends are 0.
    """
    step, length = (stop - start) / count, values.shape[axis]
    edges = start + step * np.arange(count + 1)[:, None]
    places = np.floor(edges[:-1]).astype(np.intp) + np.arange(int(step) + 2)
    overlap = np.minimum(edges[1:], places + 1) - np.maximum(edges[:-1], places)
    shares = (overlap.clip(0) * ((places >= 0) & (places < length)) / step).astype(np.float32)
    # A matrix product would use threads, which cost more than they gain at this size.
    lines = values.swapaxes(axis, -2).take(places, -2, mode="clip").astype(np.float32, copy=False)
    return np.asarray(np.einsum("ck,...ckl->...cl", shares, lines).swapaxes(axis, -2))


def averaged(pixels: NDArray[Any], width: int, height: int) -> Levels:
    """Resizes a picture, giving each new pixel the mean of what it covers."""
    for axis, count in (-2, height), (-1, width):
        pixels = in_cells(pixels, 0, pixels.shape[axis], count, axis)
    return pixels
