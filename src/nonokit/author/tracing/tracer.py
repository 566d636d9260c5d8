"""Tracing a picture in each style, and choosing among them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from nonokit.author.requests import THRESHOLD, Tracing
from nonokit.author.tracing.features import features_of
from nonokit.author.tracing.palettes import colored_versions, is_black
from nonokit.author.tracing.pixels import (
    Pixels,
    cropped,
    has_few_colors,
    is_gray,
    on_white,
    sampled,
)
from nonokit.author.tracing.placement import GridBox, Placement, placement_of
from nonokit.author.tracing.selection import NEGATIVE, NEGATIVE_PENALTY, Attempt, Selection
from nonokit.author.tracing.sprites import sprite_of, sprites
from nonokit.author.tracing.styles import Version, versions
from nonokit.author.tracing.subject import Subject, subject_of
from nonokit.author.tracing.threshold import dark_ink, filled_cells
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED
from nonokit.logic.steps import Level
from nonokit.puzzle import Puzzle

_GRIDS_TRIED = 2
_SAMPLE = 48, 48
_NOTHING_LEFT = "nothing of the picture is left at this size; try a larger one"


class Candidate(NamedTuple):
    style: str
    puzzle: Puzzle
    """Fair or not."""
    place: GridBox
    placement: Placement
    fidelity: float
    """Roughly the share of the picture that it keeps, less what repair is likely to cost."""
    sample: Pixels
    """Enough of the picture's pixels to tell its colours."""


def candidates(
    pixels: Pixels,
    options: Tracing,
    most: int,
    level: Level = Level.EXPERT,
    limits: Limits | None = None,
) -> list[Candidate]:
    """The style that is asked for or else the best, and then others that give something else."""
    limits = limits or Limits()
    limits.check()
    image, first = on_white(pixels), options.style
    if options.threshold or options.invert or (not first and _is_cells_in_ink(image, options)):
        first = THRESHOLD
    found = [_by_threshold(image, options)] if first == THRESHOLD else []
    if first not in (None, THRESHOLD):
        found += _by_subject(pixels, options, level, most, limits)
    elif len(found) < most and not (options.threshold or options.invert):
        with suppress(PuzzleError):  # There may be no subject, as in a picture that is all ink.
            found += _by_subject(pixels, options._replace(style=None), level, most, limits)
    if not found:
        found.append(_by_threshold(image, options))
    elif len(found) < most and first != THRESHOLD and not options.colors:
        with suppress(PuzzleError):
            found.append(_by_threshold(image, options))
    puzzles = [each.puzzle for each in found]
    return [each for i, each in enumerate(found) if each.puzzle not in puzzles[:i]][:most]


def _is_cells_in_ink(image: Pixels, options: Tracing) -> bool:
    """Whether it is pixel art in one ink, whose artist has made every choice already."""
    if options.colors or not (is_gray(image) or has_few_colors(image, 2)):
        return False
    ink = dark_ink(image, None, invert=False)
    return bool(ink.any()) and placement_of(image, ink, options).own_cells is not None


def _by_threshold(image: Pixels, options: Tracing) -> Candidate:
    ink = dark_ink(image, options.threshold, options.invert)
    placement = placement_of(image, ink, options)
    ink = cropped(ink, placement.box)
    filled = filled_cells(
        sampled(ink, placement.own_cells) if placement.own_cells else ink, placement.size
    )
    puzzle = _puzzle(Version(THRESHOLD, filled, 1), placement)
    return Candidate(THRESHOLD, puzzle, placement.place(), placement, 1, _sample(image, placement))


def _by_subject(
    pixels: Pixels, options: Tracing, level: Level, most: int, limits: Limits
) -> Iterator[Candidate]:
    limits.check()
    subject = subject_of(pixels, options.colors)
    limits.check()
    placement = placement_of(subject.image, subject.mask, options)
    attempts = [*_attempts(subject, placement, options, limits)]
    selection = Selection(level, options.style if most == 1 else None, most > 1, limits)
    selection.consider(attempts)
    shapes = [each.fidelity for each in attempts if each.version.style == "silhouette"]
    if (
        shapes
        and not options.colors
        and max(shapes) - NEGATIVE_PENALTY > selection.rank_to_beat(NEGATIVE)
    ):
        selection.consider(_negatives(subject, placement, options, limits))
    sample = _sample(subject.image, placement)
    for version, margins, fidelity in sorted(
        selection.best.values(), key=lambda each: (each.version.style != options.style, -each.rank)
    ):
        puzzle, place = _puzzle(version, placement), placement.place(margins)
        yield Candidate(version.style, puzzle, place, placement, fidelity, sample)


def _negatives(
    subject: Subject, placement: Placement, options: Tracing, limits: Limits
) -> Iterator[Attempt]:
    """Blank on a filled ground, which is fair where a thin and slanting subject is not."""
    # So that the ground surrounds it.
    inset = int(min(placement.size) > 8 and not placement.fits_own_cells)
    width, height = (side - 2 * inset for side in placement.size)
    for version, margins, fidelity in _attempts(
        subject, placement._replace(size=(width, height)), options, limits
    ):
        if version.style == "silhouette":
            cell = (1 + sum(margins[::2])) / width, (1 + sum(margins[1::2])) / height
            wider = tuple(margin + inset * cell[i % 2] for i, margin in enumerate(margins))
            cells = ~np.pad(version.cells, inset)
            yield Attempt(version._replace(style=NEGATIVE, cells=cells), wider, fidelity)


def _sample(image: Pixels, placement: Placement) -> Pixels:
    return sampled(cropped(image, placement.box), placement.own_cells or _SAMPLE)


def _attempts(
    subject: Subject, placement: Placement, options: Tracing, limits: Limits
) -> Iterator[Attempt]:
    limits.check()
    image, mask = cropped(subject.image, placement.box), cropped(subject.mask, placement.box)
    colors, gain, own = options.colors, 1.0, None
    if placement.own_cells:
        image, mask = sampled(image, placement.own_cells), sampled(mask, placement.own_cells)
        own = image[mask]
    elif colors and is_black(image, mask):
        colors = None
    if placement.fits_own_cells:
        drawn = [sprite_of(sampled(image, placement.size), sampled(mask, placement.size))]
    else:
        features = features_of(subject, placement.box, placement.size, solid=not colors)
        limits.check()
        may_move = options.crop and subject.has_ground
        drawn, gain = [*sprites(features, placement.size, _GRIDS_TRIED, may_move)], features.gain
    if not (drawn := [sprite for sprite in drawn if sprite.body.any()]):
        raise PuzzleError(_NOTHING_LEFT)
    for sprite in drawn:
        limits.check()
        if colors:
            styled = colored_versions(sprite, colors, own)
        else:
            styled = versions(sprite, gain, subject.has_ground)
        for version in styled:
            yield Attempt(version, sprite.margins, version.likeness * sprite.sharpness)


def _puzzle(version: Version, placement: Placement) -> Puzzle:
    if not version.cells.any():
        raise PuzzleError(_NOTHING_LEFT)
    symbols = np.array([BLANK, *(version.palette or FILLED)])
    rows = ["".join(row) for row in symbols[version.cells.astype(np.intp)]]
    return Puzzle.from_goal(placement.padded(rows), palette=version.palette or {})
