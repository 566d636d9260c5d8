"""How much of a picture is lost in a grid, judged by the edges of the two.

A subject is known by its contours, whatever the style and whichever side of them is filled.
`python -m bench lost` compares this measure with labels of which puzzles can be recognised.
"""

import math
from typing import NamedTuple

import numpy as np

from nonokit.author.options import THRESHOLD
from nonokit.author.tracing.features import tones_of
from nonokit.author.tracing.filters import Levels, averaged, blurred, in_cells
from nonokit.author.tracing.pixels import (
    WHITE,
    Box,
    Mask,
    Pixels,
    box_of,
    painted,
    sampled,
    size_of,
)
from nonokit.author.tracing.subject import Subject, subject_of
from nonokit.author.tracing.tracer import Candidate
from nonokit.puzzle import Puzzle

# The picture and the grid are compared at this many pixels to a cell's side.
_CELL = 4
# This many passes of blur turn a staircase of cells into a slanting edge.
_STAIRS = 5
# This many let two edges match although they lie part of a cell apart.
_LEEWAY = 2
# A picture is flat where its tone changes by less than this from one pixel to the next.
_FLAT = 0.5
# It has marks, and not merely grain, if its tones have a greater standard deviation than this.
_MARKED = 6
# The weights of texture and coarseness, and the factor for colour, are fitted to labelled puzzles.
_TEXTURE, _COARSENESS, _IN_COLOR = 1.6, 7, 0.8
# A picture with less texture than the first is plain. If a grid explains the second share of its
# tones, it has come through whole, however few the cells are.
_PLAIN, _WHOLE = 0.4, 0.6
# This is added to both sides of a ratio, so that a flat picture and a flat grid agree.
_TINY = 1e-3


class Loss(NamedTuple):
    mismatch: float
    """0 if the grid's edges lie and run as the picture's do, and 1 if they are unrelated."""
    texture: float
    """The share of the picture that is not flat. A photograph has more than a drawing."""
    coarseness: float
    """From 0 to 1. It falls as the grid gains edges, so a small grid or a blob has most."""
    explained: float
    """The share of the variance of the picture's tones that the grid's colours account for."""
    is_in_color: bool
    has_ground: bool

    @property
    def score(self) -> float:
        """Texture and coarseness make a mismatch worse, and colours help the eye past it."""
        if self.texture < _PLAIN and self.explained > _WHOLE:
            return self.mismatch
        harm = math.exp(_TEXTURE * self.texture + _COARSENESS * self.coarseness)
        return self.mismatch * harm * (_IN_COLOR if self.is_in_color else 1)


def loss_of(traced: Candidate, puzzle: Puzzle) -> Loss:
    """Compares a picture with the puzzle that was traced from it, or with a repair of that."""
    subject = traced.subject
    if traced.style == THRESHOLD:
        subject = subject_of(subject.image, None)  # Its own subject is only what it kept.
    picture, cover = _picture_tones(subject, traced)
    grid = _grid_tones(puzzle, is_ground=cover < 0.5)

    # Only the subject's box counts, so that the margins of a wide grid change nothing.
    box = box_of(cover > (0 if subject.has_ground else 0.5)) or (0, 0, *size_of(cover))
    picture, grid = _part(picture, box, _CELL), _part(grid, box, 1)
    texture = float((np.hypot(*_edges(picture)) > _FLAT).mean())
    explained, is_blotted_out = _explained(picture, grid), _is_blotted_out(picture, grid)
    if subject.has_ground:
        # With some ground all round, the whole of the subject's outline is an edge.
        picture, grid = _framed(picture, _CELL), _framed(grid, 1)
    if traced.placement.fits_own_cells:
        picture = blurred(picture, _STAIRS)  # Pixel art has staircases of its own.
    borders = sum(np.diff(grid, axis=axis).any(0).sum() for axis in (1, 2))
    drawn = blurred(grid.repeat(_CELL, 1).repeat(_CELL, 2), _STAIRS)
    return Loss(
        mismatch=1 if is_blotted_out else _mismatch(picture, drawn),
        texture=texture,
        coarseness=1 / math.sqrt(1 + borders),
        explained=explained,
        is_in_color=len(puzzle.palette) > 1,
        has_ground=subject.has_ground,
    )


def _picture_tones(subject: Subject, traced: Candidate) -> tuple[Levels, Levels]:
    """Returns the picture's tones where the grid lies, and how much of each cell is the subject.

    Tones are counted from that of the ground, which is made flat, as its grain is no loss.
    """
    (width, height), (left, top, right, bottom) = traced.placement.grid, traced.place

    def resampled(layer: Pixels | Mask) -> Levels:
        rows = in_cells(layer, top, bottom, _CELL * height, -2)
        return in_cells(rows, left, right, _CELL * width, -1)

    ground, cover = _ground_color(subject)[:, None, None], resampled(subject.mask)
    rgb = np.stack([resampled(each * subject.mask) for each in np.moveaxis(subject.image, 2, 0)])
    tones = tones_of(rgb + (1 - cover) * ground) - tones_of(ground)
    return tones, averaged(cover, width, height)


def _ground_color(subject: Subject) -> Levels:
    ground = sampled(subject.image, (32, 32))[~sampled(subject.mask, (32, 32))]
    return np.array(np.median(ground, 0) if len(ground) else WHITE, np.float32)


def _grid_tones(puzzle: Puzzle, is_ground: Mask) -> Levels:
    """Returns the cells' tones, counted from that of the ground, which in a negative is filled."""
    assert puzzle.goal is not None
    tones = tones_of(np.moveaxis(painted(puzzle.goal, puzzle), 2, 0).astype(np.float32))
    paper = tones_of(np.array(WHITE, np.float32))
    ground = np.median(tones[:, is_ground], 1) if is_ground.any() else paper
    return np.asarray(tones - ground[:, None, None])


def _part(tones: Levels, box: Box, cell: int) -> Levels:
    """Cuts out a box of cells, each of which has `cell` pixels a side."""
    left, top, right, bottom = (cell * side for side in box)
    return tones[:, top:bottom, left:right]


def _framed(tones: Levels, width: int) -> Levels:
    return np.pad(tones, ((0, 0), (width, width), (width, width)))


def _explained(picture: Levels, grid: Levels) -> float:
    """Paints each of the grid's colours with the mean of the picture under it, and compares."""
    means = averaged(picture, grid.shape[2], grid.shape[1])
    for lightness in np.unique(grid[0]):
        cells = grid[0] == lightness
        means[:, cells] = means[:, cells].mean(1)[:, None]
    return float((means.var((1, 2)).sum() + _TINY) / (picture.var((1, 2)).sum() + _TINY))


def _is_blotted_out(picture: Levels, grid: Levels) -> bool:
    """Whether a solid block stands for a marked picture. Their outlines match, and nothing else."""
    inside = picture[:, _CELL:-_CELL, _CELL:-_CELL]
    if not inside.size or len(np.unique(grid[0])) > 1:
        return False
    return bool(inside.std((1, 2)).max() > _MARKED)


def _mismatch(picture: Levels, grid: Levels) -> float:
    """Returns 1 less the cosine similarity of their edges."""

    def dot(one: Levels, other: Levels) -> float:
        return float((one * other).sum()) + _TINY

    seen, drawn = (blurred(_edges(tones), _LEEWAY) for tones in (picture, grid))
    return 1 - dot(seen, drawn) / math.sqrt(dot(seen, seen) * dot(drawn, drawn))


def _edges(tones: Levels) -> Levels:
    """Returns a vector for each pixel, as long as its edge is strong, at twice the edge's angle.

    Doubling the angle makes the two sides of a line add up, where they would otherwise cancel.
    """
    down, across = np.gradient(tones, axis=(1, 2))
    strength = np.sqrt((across**2 + down**2).sum(0)) + _TINY
    doubled = np.stack([(across**2 - down**2).sum(0), 2 * (across * down).sum(0)])
    return np.asarray(doubled / strength)
