"""Tracing a picture in each style, and choosing among them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from nonokit.author.options import THRESHOLD, TracingOptions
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
from nonokit.author.tracing.threshold import dark_ink
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle

_GRIDS_TRIED = 2
_SAMPLE = 48, 48
_NOTHING_LEFT = "nothing of the picture is left at this size; try a larger one"


class Candidate(NamedTuple):
    style: str
    puzzle: Puzzle
    """It may not be fair yet."""
    place: GridBox
    """Where the puzzle's grid lies in the picture."""
    placement: Placement
    subject: Subject
    sample: Pixels
    """Enough of the picture's pixels to tell its colours."""


def candidates(
    pixels: Pixels,
    options: TracingOptions,
    most: int,
    level: Level = Level.EXPERT,
    limits: Limits | None = None,
) -> list[Candidate]:
    """Traces a picture in up to `most` styles, and leaves out any that repeats an earlier one.

    The style that was asked for comes first, or else the one that keeps most of the picture.
    """
    limits = limits or Limits()
    limits.check()
    found: list[Candidate] = []
    for number, each in enumerate(_passes(pixels, options)):
        if len(found) >= most:
            break
        try:
            found += _traced(pixels, each, level, most, limits)
        except PuzzleError:
            # The second pass only adds candidates, so it does not matter if it finds no subject.
            if number == 0:
                raise
    puzzles = [each.puzzle for each in found]
    return [each for i, each in enumerate(found) if each.puzzle not in puzzles[:i]][:most]


def _passes(pixels: Pixels, options: TracingOptions) -> list[TracingOptions]:
    """Returns the options for each pass over the picture.

    A pass gives the styles that share a subject.

    The subject of `threshold` is the dark pixels, and that of the others is all but the ground.
    """
    by_brightness = options._replace(style=THRESHOLD)
    if options.threshold or options.invert:
        return [by_brightness]
    if options.colors:
        return [options]
    if options.style == THRESHOLD or (not options.style and _is_one_ink_pixel_art(pixels, options)):
        return [by_brightness, options._replace(style=None)]
    return [options, by_brightness]


def _is_one_ink_pixel_art(pixels: Pixels, options: TracingOptions) -> bool:
    """The artist of such a picture has chosen every cell already, so no style can improve it."""
    image = on_white(pixels)
    if not (is_gray(image) or has_few_colors(image, 2)):
        return False
    ink = dark_ink(image, None, invert=False)
    return bool(ink.any()) and placement_of(image, ink, options).own_cells is not None


def _subject(pixels: Pixels, options: TracingOptions) -> Subject:
    if options.style != THRESHOLD:
        return subject_of(pixels, options.colors)
    image = on_white(pixels)
    return Subject(image, dark_ink(image, options.threshold, options.invert), is_cut_out=True)


def _traced(
    pixels: Pixels, options: TracingOptions, level: Level, most: int, limits: Limits
) -> Iterator[Candidate]:
    limits.check()
    subject = _subject(pixels, options)
    limits.check()
    placement = placement_of(subject.image, subject.mask, options)
    attempts = [*_attempts(subject, placement, options, limits)]
    if len(attempts) > 1:
        selection = Selection(level, options.style if most == 1 else None, most > 1, limits)
        selection.consider(attempts)
        if not options.colors and _may_negative_win(attempts, selection):
            selection.consider(_negatives(subject, placement, options, limits))
        attempts = [*selection.best.values()]
    attempts.sort(key=lambda each: (each.version.style != options.style, -each.rank))
    sample = _sample(subject.image, placement)
    for version, margins, _ in attempts:
        puzzle, place = _puzzle(version, placement), placement.place(margins)
        yield Candidate(version.style, puzzle, place, placement, subject, sample)


def _may_negative_win(attempts: Iterable[Attempt], selection: Selection) -> bool:
    """A negative is a silhouette turned inside out, so it keeps no more than the best of those."""
    shapes = [each.fidelity for each in attempts if each.version.style == "silhouette"]
    return bool(shapes) and max(shapes) - NEGATIVE_PENALTY > selection.rank_to_beat(NEGATIVE)


def _negatives(
    subject: Subject, placement: Placement, options: TracingOptions, limits: Limits
) -> Iterator[Attempt]:
    """Draws the subject blank on a filled ground, which can be fair where thin slants are not."""
    # The subject shrinks by a cell on each side, so that the ground surrounds it.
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
    subject: Subject, placement: Placement, options: TracingOptions, limits: Limits
) -> Iterator[Attempt]:
    limits.check()
    is_threshold = options.style == THRESHOLD
    if is_threshold:
        # Whatever passed the threshold is one flat ink, with no shades or features of its own.
        subject = subject._replace(image=np.broadcast_to(np.uint8(0), subject.image.shape))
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
        features = features_of(
            subject,
            placement.box,
            placement.size,
            solid=not (colors or is_threshold),
            may_mirror=not is_threshold,
        )
        limits.check()
        may_move = options.crop and subject.has_ground
        drawn, gain = [*sprites(features, placement.size, _GRIDS_TRIED, may_move)], features.gain
    if not (drawn := [sprite for sprite in drawn if sprite.body.any()]):
        raise PuzzleError(_NOTHING_LEFT)
    for sprite in drawn:
        limits.check()
        styled: Iterable[Version]
        if is_threshold:
            styled = [Version(THRESHOLD, sprite.body, likeness=1)]
        elif colors:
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
