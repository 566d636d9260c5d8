"""Reads the player's marks.

Programs draw them in any way at all, so the cells are first clustered by how they look. What each
cluster means is then judged by the finder, and by the solution, which most of a player's marks
agree with. A single wrong mark still looks like the right ones, and is read as it was made.
"""

from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid, cut_into_rows
from nonokit.puzzle import Puzzle
from nonokit.scanning.grid.meshes import Mesh
from nonokit.scanning.grid.regions import Region
from nonokit.scanning.kmeans import centres_for_each_count, closest_pair, distances
from nonokit.scanning.networks import STRIDE, CellState, RunNetwork, planes_of
from nonokit.scanning.pixels import Flags, Floats, Integers, Pyramid

Answers: TypeAlias = NDArray[np.str_]
"""Answers are cells of the solution, in a flat array."""

_PITCH, _MARGIN = 16, 2
_MOST_COMPARED = 400
_SAME_LOOK_DISTANCE = 5
_LEAST_CLUSTER_DISTANCE = 30
_OTHER_INK_DISTANCE = 150
_MISTAKE_RATE = 0.04


async def read_marks(
    run: RunNetwork,
    pyramid: Pyramid,
    mesh: Mesh,
    region: Region,
    puzzle: Puzzle,
    solution: Grid | None,
) -> Grid | None:
    """Returns the player's marks, or None if the grid is untouched."""
    logits, middles, rings = await _measure_cells(run, pyramid, mesh, region)
    answers = np.array(list("".join(solution.rows))) if solution else None
    crossed = logits.argmax(1) == CellState.CROSSED
    features = np.hstack([np.where(crossed[:, None], rings, middles), 200 * crossed[:, None]])
    clusters = _clusters(features, 5 + len(puzzle.symbols))
    meanings = _meanings(clusters, logits, features, answers, puzzle)
    marks = np.full(len(features), UNKNOWN)
    for cluster, meaning in zip(clusters, meanings, strict=True):
        if meaning == CellState.FILLED:
            marks[cluster] = _color(
                puzzle, middles[cluster].mean(0), None if answers is None else answers[cluster]
            )
        elif meaning == CellState.CROSSED:
            marks[cluster] = BLANK
    return None if (marks == UNKNOWN).all() else cut_into_rows("".join(marks), puzzle.width)


async def _measure_cells(
    run: RunNetwork, pyramid: Pyramid, mesh: Mesh, region: Region
) -> tuple[Floats, Floats, Floats]:
    """Returns the finder's verdict on each cell, and the colours at its middle and round that."""
    width, height = len(region.columns) + 2 * _MARGIN, len(region.rows) + 2 * _MARGIN
    corner = complex(region.columns.start, region.rows.start) - (_MARGIN + 0.5) * (1 + 1j)
    view = pyramid.view(mesh.grid(corner, (1 + 1j) / _PITCH, _PITCH * width, _PITCH * height))
    planes = (await planes_of(run, "finder", view))[3:].transpose(1, 2, 0)

    def by_cell(plane: Floats, side: int) -> Floats:
        cells = plane.reshape(height, side, width, side, 3)[_MARGIN:-_MARGIN, :, _MARGIN:-_MARGIN]
        return cells.swapaxes(1, 2).reshape(-1, side, side, 3)

    cells = by_cell(view.astype(np.float32), _PITCH)
    rings = np.median(cells[:, 3:13:3, [3, 12]].reshape(len(cells), -1, 3), 1)
    logits = by_cell(planes, _PITCH // STRIDE)[:, 3:5, 3:5].mean((1, 2))
    return _pooled(logits, cells), cells[:, 5:11, 5:11].mean((1, 2)), rings


def _pooled(logits: Floats, cells: Floats) -> Floats:
    """Averages the finder's verdicts over cells that look the same, as log likelihoods.

    A single verdict is also swayed by the cell's neighbours.
    """
    chances = np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True))
    insides = cells[:, 3:13, 3:13].reshape(len(cells), 5, 2, 5, 2, 3).mean((2, 4))
    insides = insides.reshape(len(cells), -1)
    squares, some = (insides**2).sum(1), slice(None, None, 1 + len(cells) // _MOST_COMPARED)
    apart = squares[:, None] + squares[some] - 2 * insides @ insides[some].T
    likeness = np.exp(-np.maximum(0, apart) / insides.shape[1] / _SAME_LOOK_DISTANCE**2)
    pooled = (likeness @ chances[some] + 0.1 * chances) / (likeness.sum(1, keepdims=True) + 0.1)
    return np.asarray(np.log(pooled + 1e-6))


def _clusters(features: Floats, most: int) -> list[Integers]:
    """Groups the cells by how they look, and returns the indices in each group."""
    centres = [
        some
        for some in centres_for_each_count(features, most)
        if closest_pair(some) > _LEAST_CLUSTER_DISTANCE
    ][-1]
    nearest = distances(features, centres).argmin(1)
    return [np.nonzero(nearest == cluster)[0] for cluster in np.unique(nearest)]


def _meanings(
    clusters: list[Integers],
    logits: Floats,
    features: Floats,
    answers: Answers | None,
    puzzle: Puzzle,
) -> Integers:
    # The finder repeats an error on every cell of a cluster, so many cells say little more than
    # one.
    scores = np.array([np.log(np.exp(logits[cluster]).mean(0) + 0.003) for cluster in clusters])
    means = np.array([features[cluster].mean(0) for cluster in clusters])
    has_cross = scores.argmax(1) == CellState.CROSSED
    if answers is None:
        return np.asarray(scores.argmax(1))
    if puzzle.palette:
        is_ink = distances(means[:, :3], _inks(puzzle)).min(1) < _LEAST_CLUSTER_DISTANCE
        scores[is_ink & ~has_cross, CellState.FILLED] += 5
    agreement = np.array([_agreement(answers[cluster], answers) for cluster in clusters])
    # Untouched cells are all blank too once the player has filled the rest, so a cross must be
    # seen.
    agreement[:, CellState.CROSSED] = np.where(
        has_cross, agreement[:, CellState.CROSSED].clip(-3, None), -np.inf
    )
    meanings: Integers = (scores + agreement).argmax(1)
    colors = np.array([_commonest_color(answers[cluster]) or BLANK for cluster in clusters])
    weights = scores[:, CellState.FILLED] + np.log([len(cluster) for cluster in clusters])
    for color in puzzle.symbols[1:]:
        # A colour has one look, so any other cluster that agrees with it does so by chance.
        filled = (meanings == CellState.FILLED) & (colors == color)
        apart = distances(means, means[[np.where(filled, weights, -np.inf).argmax()]])[:, 0]
        meanings[filled & (apart > _OTHER_INK_DISTANCE / (2 if puzzle.palette else 1))] = (
            CellState.UNTOUCHED
        )
    if not has_cross.any():
        meanings[_shaded(clusters, means, meanings == CellState.UNTOUCHED, answers == BLANK)] = (
            CellState.CROSSED
        )
    return meanings


def _agreement(ours: Answers, answers: Answers) -> Floats:
    """Returns the log odds of a cluster's answers if it is untouched, filled or crossed."""
    odds = [0.0]
    for mark in _commonest_color(ours) or FILLED, BLANK:
        share, right = np.clip((answers == mark).mean(), 0.05, 0.9), (ours == mark).sum()
        wrong = (len(ours) - right) * np.log(_MISTAKE_RATE / (1 - share))
        odds.append(right * np.log((1 - _MISTAKE_RATE) / share) + wrong)
    return np.clip(odds, -12, 12)


def _shaded(clusters: list[Integers], means: Floats, unmarked: Flags, blank: Flags) -> Flags:
    """Says which unmarked clusters are really crosses that are drawn as a shade.

    Such a cluster lies on blank cells, and differs clearly from one that lies on both kinds.
    """
    sizes = np.array([len(cluster) for cluster in clusters])
    mixed = unmarked & (np.array([blank[cluster].mean() for cluster in clusters]) < 0.85)
    apart = distances(means, means[mixed & (sizes > 2)]).min(1, initial=np.inf)
    unlikely = sizes * -np.log(max(0.1, blank.mean())) > 3
    return np.asarray(
        unmarked & ~mixed & (apart > 2 * _LEAST_CLUSTER_DISTANCE) & (apart < np.inf) & unlikely
    )


def _commonest_color(answers: Answers) -> str | None:
    return next(
        (color for color, _ in Counter(answers[answers != BLANK].tolist()).most_common()), None
    )


def _inks(puzzle: Puzzle) -> Floats:
    return np.array([list(bytes.fromhex(rgb[1:])) for rgb in puzzle.palette.values()], float)


def _color(puzzle: Puzzle, color_seen: Floats, answers: Answers | None) -> str:
    """Picks the colour of a filled cluster.

    A few cells may all be mistakes, so their look decides. Many cells are mostly right, so the
    solution does.
    """
    if not puzzle.palette:
        return FILLED
    nearest: str = list(puzzle.palette)[distances(color_seen[None], _inks(puzzle)).argmin()]
    return nearest if answers is None or len(answers) < 3 else _commonest_color(answers) or nearest
