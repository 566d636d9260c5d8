"""Sprites: a subject at one unblended colour to a cell, as a pixel artist would paint it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from nonokit.author.tracing.features import Features, tones_of
from nonokit.author.tracing.filters import Levels, dilated, in_cells, neighbours, ridges
from nonokit.author.tracing.pixels import Mask, Pixels, Sides

# Each edge of the grid may move outwards by one of these fractions of a cell.
_NUDGES = (0, -0.17, 0.17, -0.34, 0.34)
# Two lightnesses closer than the first look the same, and a dot must stand out by the second.
_SAME, _DOT = 15, 30
# These are the least weights of marks, as contrast in lightness times the share of a cell covered.
_BOLD, _FINE, _HIGHLIGHT = 11, 4, 16
# A point must cover at least this share of a cell.
_TIP = 0.05


class Sprite(NamedTuple):
    rgb: Levels
    tones: Levels
    body: Mask
    strokes: Mask
    """The cells that stand for dark lines and dots."""
    shades: Levels
    """The mean lightness of each cell, as the picture looks from afar."""
    margins: tuple[float, ...] = (0, 0, 0, 0)
    """How far the grid reaches past the left, top, right and bottom, as shares of the subject."""
    sharpness: float = 1
    """From 0 to 1, how much of the picture's variety cells of one colour each can hold."""


def sprite_of(image: Pixels, body: Mask) -> Sprite:
    """Makes a sprite of pixel art, which needs no resampling."""
    rgb = np.moveaxis(image, 2, 0).astype(np.float32)
    tones = tones_of(rgb)
    return Sprite(rgb, tones, body, np.zeros_like(body), tones[0])


def sprites(features: Features, size: Sides, most: int, may_move: bool) -> Iterator[Sprite]:
    """Yields a sprite for each grid whose lines fall well on the picture's edges, best first."""
    height, width = features.cover.shape
    offsets = _best_offsets(features, size, may_move)[:most]
    rows: dict[tuple[float, ...], list[Levels]] = {down: [] for _, down, _ in offsets}
    for layers in _layers(features):
        for (top, bottom), parts in rows.items():
            parts.append(in_cells(layers, -top, height + bottom, size[1], -2))
    for (left, right), (top, bottom), sharpness in offsets:
        cells = in_cells(np.concatenate(rows[top, bottom]), -left, width + right, size[0], -1)
        margins = left / width, top / height, right / width, bottom / height
        yield _painted(features, cells)._replace(margins=margins, sharpness=sharpness)


def _layers(features: Features) -> Iterator[Levels]:
    """Yields the layers to average over each cell.

    They come a few at a time, because one large array is far slower.
    """
    yield np.array([features.cover, features.thin_parts, features.gaps])
    for weights in features.strokes, features.highlights:
        yield np.array([weights, weights**2, *(weights**2 * features.rgb)])
    colors = np.array([np.ones_like(features.cover), *features.rgb])
    for cluster in features.clusters:
        yield cluster * colors


def mirrored(cells: np.ndarray, axes: tuple[int, ...]) -> np.ndarray:
    """Copies the first half of the cells along each axis to the second half."""
    for axis in axes:
        places = np.arange(cells.shape[axis])
        cells = cells.take(np.minimum(places, places[::-1]), axis)
    return cells


def _best_offsets(
    features: Features, size: Sides, may_move: bool
) -> list[tuple[tuple[float, ...], tuple[float, ...], float]]:
    """Returns each way to move the edges of the grid, with the share of the picture kept."""
    tones, cover = features.tones, features.cover
    usual = (tones * cover).sum((1, 2), keepdims=True) / cover.sum()
    layers = np.stack([40 * cover, *(features.gain * (tones - usual) * cover), features.strokes])
    whole = float((layers**2).sum())
    ways = []
    for axis, count in (-1, size[0]), (-2, size[1]):
        lines, pixels = layers.swapaxes(axis, -2), layers.shape[axis]
        # Averaging the other axis into cells first is quicker, and hardly less exact.
        lines = lines.reshape(*lines.shape[:2], -1, features.cell_pixels).mean(3)
        nudges = [*product(_NUDGES if may_move and count > 4 else (0,), repeat=2)]
        ends = np.array(
            [(a, b) for a, b in nudges if a == b or axis not in features.mirrored_shape]
        )
        starts, stops = features.cell_pixels * ends.T
        sums = _sums(lines, np.linspace(-starts, pixels + stops, count + 1, axis=1))
        steps = (pixels + starts + stops) / count
        kept = (sums**2).sum((0, 2, 3)) / steps
        losses = ((lines**2).sum() - kept) * features.cell_pixels / whole + 0.01 * (ends**2).sum(1)
        # A grid that reaches too far would begin with an empty line.
        is_met = (sums[0][:, [0, -1]].max(2).min(1) >= 16 * steps) | ~ends.any(1)
        order = np.argsort(losses.round(4), kind="stable")
        best = order[is_met[order]][:3]
        ways.append(
            [((float(starts[i]), float(stops[i])), round(float(losses[i]), 4)) for i in best]
        )
    both = [(x, y, 1 - x_loss - y_loss) for (x, x_loss), (y, y_loss) in product(*ways)]
    return sorted(both, key=lambda way: -way[2])


def _sums(layers: Levels, edges: Levels) -> Levels:
    """Sums each layer between each two edges, for every row of edges.

    Values beyond its ends are 0.
    """
    totals = np.pad(layers.cumsum(1), ((0, 0), (1, 0), (0, 0)))
    edges = edges.clip(0, layers.shape[1]).astype(np.float32)
    rows = np.minimum(edges.astype(np.intp), layers.shape[1] - 1)
    above: Levels = totals[:, rows] + layers[:, rows] * (edges - rows.astype(np.float32))[..., None]
    return np.diff(above, axis=2)


def _painted(features: Features, cells: Levels) -> Sprite:
    (cover, thin_parts, gaps), strokes, highlights = cells[:3], cells[3:8], cells[8:13]
    clusters = cells[13:].reshape(-1, 4, *cover.shape)

    def found(mask: Mask, axes: tuple[int, ...]) -> Mask:
        for axis in axes:  # A line on the axis is a tie, which only one side wins.
            mask = mask | np.flip(mask, axis)
        return mask

    body = found(cover.round(3) >= 0.5, features.mirrored_shape)
    body &= ~found(ridges(1 - cover, 0.4) & (gaps > 0.25) & _between(body), features.mirrored_shape)
    thin = _joined(ridges(cover, 0.3), ridges(cover, 0.05)) & (2 * thin_parts > cover) & ~body
    # A line is extended to the shape that it comes from, since it is no ridge beside that shape.
    for _ in range(2):
        thin |= ridges(thin_parts, 0.05) & neighbours(thin).any(0)
    thin |= _bridges(thin, body, thin_parts) | _bridges(thin.T, body.T, thin_parts.T).T
    body |= found(thin, features.mirrored_shape)
    body |= found(_tips(body, cover), features.mirrored_shape)

    # Shades of one colour vote together, and the commonest of them gives the cell its colour.
    votes = clusters[:, 0]
    votes = (np.einsum("ab,bhw->ahw", features.similarity, votes) * (votes > 0.05) + votes).round(3)
    chosen = np.take_along_axis(clusters, votes.argmax(0)[None, None], 0)[0]
    rgb = chosen[1:] / np.maximum(chosen[0], 1e-4)
    light = found(ridges(highlights[0], _HIGHLIGHT), features.mirrored)
    lines = _joined(ridges(strokes[0], _BOLD), ridges(strokes[0], _FINE))
    dark = found(lines | _dots(strokes[0], strokes[1]), features.mirrored)
    fills = tones_of(rgb)[0]
    for marked, (_, weight, *colors) in (light, highlights), (dark, strokes):
        ink = np.array(colors) / np.maximum(weight, 1e-4)
        marked &= ~_spurs(marked, np.abs(fills - tones_of(ink)[0]) < _SAME)
        rgb = np.where(marked, ink, rgb)
    rgb = mirrored(rgb, features.mirrored)
    blend = clusters[:, 1:].sum(0) / np.maximum(cover, 1e-4)
    return Sprite(
        rgb, tones_of(rgb), body, dark & body, mirrored(tones_of(blend)[0], features.mirrored)
    )


def _tips(body: Mask, cover: Levels) -> Mask:
    """Finds the points that reach into a border line without covering half of any of its cells.

    Without them a star would be blunt, and the puzzle would have an empty line.
    """
    tips = np.zeros_like(body)
    touching = cover.round(3) * neighbours(body).any(0)
    for line in np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]:
        if not body[line].any():
            tips[line] |= touching[line] >= max(touching[line].max(), _TIP)
    return tips


def _bridges(thin: Mask, body: Mask, thin_parts: Levels) -> Mask:
    """Returns the cells that carry a steep line over a row where it was too faint to be found."""
    drawn, thin_parts = thin | body, thin_parts.round(3)
    (right, below, left, above, *corners), beside = neighbours(drawn), neighbours(thin_parts)
    goes_on = (below | corners[0] | corners[1]) & (above | corners[2] | corners[3])
    is_best = (thin_parts >= np.maximum(beside[0], 0.05)) & (thin_parts > beside[2])
    bridges: Mask = goes_on & ~(right | left) & is_best & neighbours(thin).any(0)
    return bridges


def _dots(weights: Levels, squares: Levels) -> Mask:
    """Finds the cell that has most of each strong, isolated mark, however the grid cuts it up."""
    weights = weights.round(3)
    around = neighbours(weights)
    whole = weights + around.sum(0)
    # If cells tie, the last of them wins.
    is_highest = (weights > around[[0, 1, 4, 5]].max(0)) & (weights >= around.max(0))
    is_alone = dilated(whole, 1) <= 1.25 * whole
    dots: Mask = is_highest & is_alone & (whole >= _FINE) & (squares >= _DOT * weights)
    return dots


def _spurs(marked: Mask, is_shown: Mask) -> Mask:
    """Finds the lone marks beside a feature that has cells of its own.

    They are only its corners.
    """
    added = marked & ~is_shown
    spurs: Mask = (
        added & ~neighbours(added).any(0) & (neighbours(marked & is_shown)[:4].sum(0) == 1)
    )
    return spurs


def _between(body: Mask) -> Mask:
    """Finds the cells where a gap can be kept open and still leave something on both sides."""
    right, below, left, above = neighbours(body)[:4]
    between: Mask = (right & left) | (below & above)
    return between


def _joined(bold: Mask, fine: Mask) -> Mask:
    """Keeps the bold marks, and those fine ones that make a line of some length."""
    lines = fine
    for _ in range(2):
        lines = lines & (neighbours(lines | bold).sum(0) > 1)
    for _ in range(2):
        lines = fine & (lines | neighbours(lines).any(0))
    return bold | lines
