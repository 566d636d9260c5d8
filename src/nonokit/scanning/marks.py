"""The player's marks.

Programs draw them in any way at all, so the cells are first sorted by their looks. What each look
means is then judged by the finder, and by the solution, which most of a player's marks agree with.
A single wrong mark still looks like the right ones, and is read as it was made.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from nonokit.grid import BLANK, UNKNOWN, Grid, cut_into_rows
from nonokit.puzzle import Puzzle
from nonokit.scanning.boards import Board
from nonokit.scanning.clusters import closest_pair, distances, ever_more_centres
from nonokit.scanning.meshes import Mesh
from nonokit.scanning.networks import STRIDE, Run, planes_of
from nonokit.scanning.pixels import Floats, Integers, Pyramid

_PITCH, _MARGIN = 16, 2
_UNTOUCHED, _FILLED, _CROSSED = range(3)
_LEAST_APART = 30
_OTHER_INK = 150
_MISTAKES = 0.04


async def read_marks(
    run: Run, pyramid: Pyramid, mesh: Mesh, board: Board, puzzle: Puzzle, solution: Grid | None
) -> Grid | None:
    """None for a board that is untouched."""
    logits, middles, rings = await _looked_at(run, pyramid, mesh, board)
    answers = np.array(list("".join(solution.rows))) if solution else None
    crossed = logits.argmax(1) == _CROSSED
    looks = np.hstack([np.where(crossed[:, None], rings, middles), 200 * crossed[:, None]])
    kinds = _kinds(looks, 5 + len(puzzle.symbols))
    meanings = _meanings(kinds, logits, looks, answers, bool(puzzle.palette))
    marks = np.full(len(looks), UNKNOWN)
    for kind, meaning in zip(kinds, meanings, strict=True):
        if meaning == _FILLED:
            marks[kind] = _color(
                puzzle, middles[kind].mean(0), None if answers is None else answers[kind]
            )
        elif meaning == _CROSSED:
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
    return (
        logits - np.logaddexp.reduce(logits, 1, keepdims=True),
        cells[:, 5:11, 5:11].mean((1, 2)),
        rings,
    )


def _kinds(looks: Floats, most: int) -> list[Integers]:
    """The cells of each look."""
    centres = [
        some for some in ever_more_centres(looks, most) if closest_pair(some) > _LEAST_APART
    ][-1]
    nearest = distances(looks, centres).argmin(1)
    return [np.nonzero(nearest == kind)[0] for kind in np.unique(nearest)]


def _meanings(
    kinds: list[Integers],
    logits: Floats,
    looks: Floats,
    answers: NDArray[np.str_] | None,
    in_color: bool,
) -> list[int]:
    # The finder makes one error on every cell of a look, so many cells say little more than one.
    merits = np.array([np.log(np.exp(logits[kind]).mean(0) + 0.003) for kind in kinds])
    if answers is None:
        return list(merits.argmax(1))
    blank = answers == BLANK
    share = np.clip(blank.mean(), 0.1, 0.9)
    agreement = np.array(
        [
            [
                np.where(blank[kind], np.log(chance), np.log(1 - chance)).sum()
                for chance in (share, _MISTAKES, 1 - _MISTAKES)
            ]
            for kind in kinds
        ]
    )
    agreement = (agreement - agreement[:, :1]).clip(-12, 12)
    symbols = merits.argmax(1) == _CROSSED
    # Untouched cells are all blank too, once the player has filled the rest.
    agreement[~symbols, _CROSSED] = -np.inf
    agreement[symbols, _CROSSED] = agreement[symbols, _CROSSED].clip(-3, None)
    meanings = (merits + agreement).argmax(1)
    if not in_color and (meanings == _FILLED).any():
        # There is one ink, so any other look that agrees with it does so by chance.
        means = np.array([looks[kind].mean(0) for kind in kinds])
        weights = merits[:, _FILLED] + np.log([len(kind) for kind in kinds])
        ink = means[np.where(meanings == _FILLED, weights, -np.inf).argmax()]
        meanings[(meanings == _FILLED) & (distances(means, ink[None])[:, 0] > _OTHER_INK)] = (
            _UNTOUCHED
        )
    plain = [n for n, meaning in enumerate(meanings) if meaning == _UNTOUCHED]
    mixed = [n for n in plain if blank[kinds[n]].mean() < 0.85 and len(kinds[n]) > 2]
    if mixed and not symbols.any():
        untouched = np.array([looks[kinds[n]].mean(0) for n in mixed])
        for n in set(plain) - set(mixed):
            apart = distances(looks[kinds[n]].mean(0, keepdims=True), untouched).min()
            if apart > 2 * _LEAST_APART and len(kinds[n]) * -np.log(share) > 3:
                meanings[n] = _CROSSED  # by a shade
    return list(meanings)


def _color(puzzle: Puzzle, look: Floats, answers: NDArray[np.str_] | None) -> str:
    if not puzzle.palette:
        return puzzle.symbols[1]
    if answers is not None and (answers != BLANK).sum() > 2:
        return str(Counter(answers[answers != BLANK].tolist()).most_common(1)[0][0])
    inks = np.array([list(bytes.fromhex(rgb[1:])) for rgb in puzzle.palette.values()], float)
    return list(puzzle.palette)[distances(look[None], inks).argmin()]
