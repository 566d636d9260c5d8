"""Reads the player's marks.

Programs draw them in any way at all, so the cells are first clustered by how they look. What each
cluster means is then judged by the finder, and by the solution, which most of a player's marks
agree with. A single wrong mark still looks like the right ones, and is read as it was made.
"""

from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid, cut_into_rows
from nonokit.puzzle import Puzzle
from nonokit.scanning.kmeans import centres_for_each_count, closest_pair, distances
from nonokit.scanning.marks.doubts import with_doubts
from nonokit.scanning.marks.looks import Looks
from nonokit.scanning.networks import CellState
from nonokit.scanning.pixels import Flags, Floats, Integers

Answers: TypeAlias = NDArray[np.str_]
"""Answers are cells of the solution, in a flat array."""

_LEAST_CLUSTER_DISTANCE = 30
_SAME_INK_DISTANCE = 15
_OTHER_INK_DISTANCE = 150
# These are distances from the nearest ink, and what they add to the log odds of a fill.
_FILLED_ODDS_BY_INK = (10, 30, 70), (9, 5, 0)
_MISTAKE_RATE, _MOST_MISTAKEN = 0.04, 0.25
_CROSS_FEATURE = 200
_EVIDENT_CHANCE = 0.6


class Marks(NamedTuple):
    likeliest: Grid | None
    """This is None if the grid is untouched."""
    clear: Grid | None
    """This leaves the doubtful cells open."""
    doubtful: tuple[tuple[int, int], ...]


def read_marks(looks: Looks, puzzle: Puzzle, solution: Grid | None) -> Marks:
    answers = np.array(list("".join(solution.rows))) if solution else None
    crossed = looks.logits.argmax(1) == CellState.CROSSED
    colors = np.where(crossed[:, None], looks.rings, looks.middles)
    features = np.hstack([colors, _CROSS_FEATURE * crossed[:, None]])
    clusters = _clusters(features, 5 + len(puzzle.symbols))
    meanings = _meanings(clusters, looks, features, answers, puzzle)
    marks = np.full(len(features), UNKNOWN)
    is_evident = np.zeros(len(features), bool)
    for cluster, meaning in zip(clusters, meanings, strict=True):
        is_evident[cluster] = np.exp(looks.logits[cluster, meaning]) > _EVIDENT_CHANCE
        if meaning == CellState.FILLED:
            seen = looks.middles[cluster].mean(0)
            marks[cluster] = _color(puzzle, seen, None if answers is None else answers[cluster])
            is_evident[cluster] |= _ink_distances(seen[None], puzzle) < _SAME_INK_DISTANCE
        elif meaning == CellState.CROSSED:
            marks[cluster] = BLANK
    marks, is_doubtful = with_doubts(looks, marks, marks == answers, is_evident)
    is_doubtful |= _is_unexplained(features, marks == UNKNOWN)
    doubtful = (divmod(cell, puzzle.width) for cell in np.nonzero(is_doubtful)[0].tolist())
    likeliest, clear = (
        None if (some == UNKNOWN).all() else cut_into_rows("".join(some), puzzle.width)
        for some in (marks, np.where(is_doubtful, UNKNOWN, marks))
    )
    return Marks(likeliest, clear, tuple(doubtful))


def _is_unexplained(features: Floats, is_unmarked: Flags) -> Flags:
    """Says which cells were given no mark, although they look nothing like an untouched cell."""
    if not is_unmarked.any():
        return is_unmarked
    usual = np.median(features[is_unmarked], 0, keepdims=True)
    return is_unmarked & (distances(features, usual)[:, 0] > _OTHER_INK_DISTANCE)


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
    looks: Looks,
    features: Floats,
    answers: Answers | None,
    puzzle: Puzzle,
) -> Integers:
    # The finder repeats an error on every cell of a cluster, so many cells say little more than
    # one.
    chances = np.array([np.exp(looks.logits[cluster]).mean(0) for cluster in clusters])
    scores = np.log(chances + 0.003)
    means = np.array([features[cluster].mean(0) for cluster in clusters])
    has_cross = scores.argmax(1) == CellState.CROSSED
    from_ink = _ink_distances(means[:, :3], puzzle)
    scores[~has_cross, CellState.FILLED] += np.interp(from_ink, *_FILLED_ODDS_BY_INK)[~has_cross]
    if answers is None:
        return np.asarray(scores.argmax(1))
    agreement = np.array([_agreement(answers[cluster], answers) for cluster in clusters])
    # Untouched cells are all blank too once the player has filled the rest, so a cross must be
    # seen. One that is seen stands, however wrong it is, but may then be doubted.
    agreement[:, CellState.CROSSED] = np.where(
        has_cross, agreement[:, CellState.CROSSED].clip(0, None), -np.inf
    )
    colors = np.array([_commonest_color(answers[cluster]) or BLANK for cluster in clusters])
    for color, ink in zip(puzzle.palette, _inks(puzzle), strict=True):
        # Agreeing with a colour counts for nothing if the cells look nothing like it.
        is_unlike = np.linalg.norm(means[:, :3] - ink, axis=1) > _OTHER_INK_DISTANCE
        by_chance = (colors == color) & is_unlike & ~has_cross
        agreement[by_chance, CellState.FILLED] = agreement[by_chance, CellState.FILLED].clip(max=-2)
    meanings: Integers = (scores + agreement).argmax(1)
    weights = scores[:, CellState.FILLED] + np.log([len(cluster) for cluster in clusters])
    for color in puzzle.symbols[1:]:
        # A colour has one look, so any other cluster that agrees with it does so by chance,
        # unless it has the look of another colour.
        filled = (meanings == CellState.FILLED) & (colors == color)
        apart = distances(means, means[[np.where(filled, weights, -np.inf).argmax()]])[:, 0]
        is_unlike = apart > _OTHER_INK_DISTANCE / (2 if puzzle.palette else 1)
        meanings[filled & is_unlike & (from_ink > _SAME_INK_DISTANCE)] = CellState.UNTOUCHED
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
        # A highlight along a line of one rare colour would otherwise outweigh all its other cells.
        if len(ours) - right > max(2, _MOST_MISTAKEN * len(ours)):
            odds[-1] = min(odds[-1], -4)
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


def _ink_distances(colors: Floats, puzzle: Puzzle) -> Floats:
    """Returns how far each colour is from the palette. Without one, the ink may be any colour."""
    if not puzzle.palette:
        return np.full(len(colors), np.inf)
    return np.asarray(distances(colors, _inks(puzzle)).min(1))


def _color(puzzle: Puzzle, color_seen: Floats, answers: Answers | None) -> str:
    """Picks the colour of a filled cluster.

    Its look decides if that is plain, or if it has so few cells that all may be mistakes. Many
    cells are mostly right, so otherwise the solution does.
    """
    if not puzzle.palette:
        return FILLED
    apart = distances(color_seen[None], _inks(puzzle))
    nearest: str = list(puzzle.palette)[apart.argmin()]
    if answers is None or len(answers) < 3 or apart.min() < _SAME_INK_DISTANCE:
        return nearest
    return _commonest_color(answers) or nearest
