"""The player's marks.

Programs draw them in any way at all, so the cells are first sorted by their looks. What each look
means is then judged by the finder, and by the solution, which most of a player's marks agree with.
A single wrong mark still looks like the right ones, and is read as it was made.
"""

from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid, cut_into_rows
from nonokit.puzzle import Puzzle
from nonokit.scanning.boards import Board
from nonokit.scanning.clusters import closest_pair, distances, ever_more_centres
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.networks import STRIDE, Look, Run, planes_of
from nonokit.scanning.pixels import Flags, Floats, Integers, Pyramid

Answers: TypeAlias = NDArray[np.str_]
"""Cells of the solution."""

_PITCH, _MARGIN = 16, 2
_COMPARED = 400
_SAME = 5
_LEAST_APART = 30
_OTHER_INK = 150
_MISTAKES = 0.04


async def read_marks(
    run: Run, pyramid: Pyramid, mesh: Mesh, board: Board, puzzle: Puzzle, solution: Grid | None
) -> Grid | None:
    """None for a board that is untouched."""
    logits, middles, rings = await _looked_at(run, pyramid, mesh, board)
    answers = np.array(list("".join(solution.rows))) if solution else None
    crossed = logits.argmax(1) == Look.CROSSED
    looks = np.hstack([np.where(crossed[:, None], rings, middles), 200 * crossed[:, None]])
    kinds = _kinds(looks, 5 + len(puzzle.symbols))
    meanings = _meanings(kinds, logits, looks, answers, puzzle)
    marks = np.full(len(looks), UNKNOWN)
    for kind, meaning in zip(kinds, meanings, strict=True):
        if meaning == Look.FILLED:
            marks[kind] = _color(
                puzzle, middles[kind].mean(0), None if answers is None else answers[kind]
            )
        elif meaning == Look.CROSSED:
            marks[kind] = BLANK
    return None if (marks == UNKNOWN).all() else cut_into_rows("".join(marks), puzzle.width)


async def _looked_at(
    run: Run, pyramid: Pyramid, mesh: Mesh, board: Board
) -> tuple[Floats, Floats, Floats]:
    """For each cell: what the finder makes of it, and the colours of its middle and round that."""
    width, height = len(board.columns) + 2 * _MARGIN, len(board.rows) + 2 * _MARGIN
    corner = complex(board.columns.start, board.rows.start) - (_MARGIN + 0.5) * (1 + 1j)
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
    """Log likelihoods, shared among cells that look the same. The finder sees neighbours too."""
    chances = np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True))
    insides = cells[:, 3:13, 3:13].reshape(len(cells), 5, 2, 5, 2, 3).mean((2, 4))
    insides = insides.reshape(len(cells), -1)
    squares, some = (insides**2).sum(1), slice(None, None, 1 + len(cells) // _COMPARED)
    apart = squares[:, None] + squares[some] - 2 * insides @ insides[some].T
    likeness = np.exp(-np.maximum(0, apart) / insides.shape[1] / _SAME**2)
    pooled = (likeness @ chances[some] + 0.1 * chances) / (likeness.sum(1, keepdims=True) + 0.1)
    return np.asarray(np.log(pooled + 1e-6))


def _kinds(looks: Floats, most: int) -> list[Integers]:
    """The cells of each look."""
    centres = [
        some for some in ever_more_centres(looks, most) if closest_pair(some) > _LEAST_APART
    ][-1]
    nearest = distances(looks, centres).argmin(1)
    return [np.nonzero(nearest == kind)[0] for kind in np.unique(nearest)]


def _meanings(
    kinds: list[Integers], logits: Floats, looks: Floats, answers: Answers | None, puzzle: Puzzle
) -> Integers:
    # The finder makes one error on every cell of a look, so many cells say little more than one.
    merits = np.array([np.log(np.exp(logits[kind]).mean(0) + 0.003) for kind in kinds])
    means = np.array([looks[kind].mean(0) for kind in kinds])
    has_cross = merits.argmax(1) == Look.CROSSED
    if answers is None:
        return np.asarray(merits.argmax(1))
    if puzzle.palette:
        is_ink = distances(means[:, :3], _inks(puzzle)).min(1) < _LEAST_APART
        merits[is_ink & ~has_cross, Look.FILLED] += 5
    agreement = np.array([_agreement(answers[kind], answers) for kind in kinds])
    # Untouched cells are all blank too, once the player has filled the rest.
    agreement[:, Look.CROSSED] = np.where(
        has_cross, agreement[:, Look.CROSSED].clip(-3, None), -np.inf
    )
    meanings: Integers = (merits + agreement).argmax(1)
    colors = np.array([_commonest_color(answers[kind]) or BLANK for kind in kinds])
    weights = merits[:, Look.FILLED] + np.log([len(kind) for kind in kinds])
    for color in puzzle.symbols[1:]:
        # A colour has one look, so any other that agrees with it does so by chance.
        filled = (meanings == Look.FILLED) & (colors == color)
        apart = distances(means, means[[np.where(filled, weights, -np.inf).argmax()]])[:, 0]
        meanings[filled & (apart > _OTHER_INK / (2 if puzzle.palette else 1))] = Look.UNTOUCHED
    if not has_cross.any():
        meanings[_shaded(kinds, means, meanings == Look.UNTOUCHED, answers == BLANK)] = Look.CROSSED
    return meanings


def _agreement(ours: Answers, answers: Answers) -> Floats:
    """The log odds of some cells' answers if they are untouched, filled alike or crossed."""
    odds = [0.0]
    for mark in _commonest_color(ours) or FILLED, BLANK:
        share, right = np.clip((answers == mark).mean(), 0.05, 0.9), (ours == mark).sum()
        wrong = (len(ours) - right) * np.log(_MISTAKES / (1 - share))
        odds.append(right * np.log((1 - _MISTAKES) / share) + wrong)
    return np.clip(odds, -12, 12)


def _shaded(kinds: list[Integers], means: Floats, plain: Flags, blank: Flags) -> Flags:
    """Which plain looks stand for a cross: those on blank cells, beside one that is on any."""
    sizes = np.array([len(kind) for kind in kinds])
    mixed = plain & (np.array([blank[kind].mean() for kind in kinds]) < 0.85)
    apart = distances(means, means[mixed & (sizes > 2)]).min(1, initial=np.inf)
    unlikely = sizes * -np.log(max(0.1, blank.mean())) > 3
    return np.asarray(plain & ~mixed & (apart > 2 * _LEAST_APART) & (apart < np.inf) & unlikely)


def _commonest_color(answers: Answers) -> str | None:
    return next(
        (color for color, _ in Counter(answers[answers != BLANK].tolist()).most_common()), None
    )


def _inks(puzzle: Puzzle) -> Floats:
    return np.array([list(bytes.fromhex(rgb[1:])) for rgb in puzzle.palette.values()], float)


def _color(puzzle: Puzzle, look: Floats, answers: Answers | None) -> str:
    """A few cells may all be mistakes, so their look decides. Many are mostly right."""
    if not puzzle.palette:
        return FILLED
    nearest: str = list(puzzle.palette)[distances(look[None], _inks(puzzle)).argmin()]
    return nearest if answers is None or len(answers) < 3 else _commonest_color(answers) or nearest
