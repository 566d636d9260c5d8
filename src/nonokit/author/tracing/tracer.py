"""Laying a grid over a picture, in one style or in each."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from nonokit.author.requests import STYLES, Tracing
from nonokit.author.tracing.inks import colored_ink, dark_ink, filled_cells, split, subject
from nonokit.author.tracing.palettes import colored_cells, letters_for
from nonokit.author.tracing.pixel_art import cells_in, is_enlarged_from
from nonokit.author.tracing.pixels import (
    Box,
    Mask,
    Pixels,
    Sides,
    box_of,
    cropped,
    gray,
    has_few_colors,
    inside,
    on_white,
    sampled,
    size_of,
)
from nonokit.errors import PuzzleError
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import Puzzle

_USUAL_SIDE = 25
_SMALL = 30  # pixels a side, up to which a picture is taken to be cells already
_SPRITE_SIDE, _SPRITE_COLORS = 64, 16  # and beyond that if it has few colours


class Candidate(NamedTuple):
    style: str
    puzzle: Puzzle
    """Fair or not."""
    box: tuple[float, float, float, float]
    """Left, top, right and bottom of the grid, in the picture's pixels."""


def candidates(pixels: Pixels, options: Tracing, most: int) -> list[Candidate]:
    """The picture in the style that is asked for, and then in others that give something else."""
    image = on_white(pixels)
    found = [_traced(image, options)]
    for style in STYLES:
        if len(found) < most and style != options.style:
            with suppress(PuzzleError):  # as a style may not suit the options, or leave nothing
                other = _traced(image, options._replace(style=style).checked())
                found += [other] * all(other.puzzle != each.puzzle for each in found)
    return found


def _traced(image: Pixels, options: Tracing) -> Candidate:
    ink = _ink(image, options)
    if (drawn := box_of(ink)) is None:
        raise PuzzleError("the picture is blank")
    box = (0, 0, *size_of(image))
    size = exact = _whole_cells(image, drawn, options)
    if size is None:
        if options.crop:
            image, ink, box = cropped(image, drawn), cropped(ink, drawn), drawn
        exact = cells_in(image)
        size = _fitted(exact or size_of(image), options, bool(exact))
    if exact:
        image, ink = sampled(image, exact), sampled(ink, exact)
    rows, palette = (_in_color if options.colors else _in_black)(image, ink, size, options)
    if not "".join(rows).strip(BLANK):
        raise PuzzleError("nothing of the picture is left at this size; try a larger one")

    width, height = options.sides if len(options.sides) == 2 else size
    left, top = (width - size[0]) // 2, (height - size[1]) // 2
    rows = [""] * top + rows + [""] * (height - top - size[1])
    rows = [(BLANK * left + row).ljust(width, BLANK) for row in rows]
    across, down = (box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]
    x, y = box[0] - left * across, box[1] - top * down
    place = x, y, x + width * across, y + height * down
    return Candidate(options.style, Puzzle.from_goal(rows, palette=palette), place)


def _ink(image: Pixels, options: Tracing) -> Mask:
    if options.colors:
        return colored_ink(image, options.colors)
    if options.style in ("silhouette", "outline"):
        return subject(image)
    threshold = options.threshold
    if options.style != "shaded":
        # The same split again, within the darker half or within the lighter.
        levels = gray(image)
        threshold = threshold or split(levels)
        is_lower = (options.style == "lighter") != options.invert
        threshold = split(levels[(levels < threshold) == is_lower])
    return dark_ink(image, threshold, options.invert)


def _in_black(
    image: Pixels, ink: Mask, size: Sides, options: Tracing
) -> tuple[list[str], dict[str, str]]:
    cells = filled_cells(ink, size)
    if options.style in ("silhouette", "outline"):
        # Features are whichever of its dark and its light parts are the less.
        levels = gray(image)
        dark = ink & (levels < split(levels[ink]))
        marks = dark if 2 * dark.sum() < ink.sum() else ink & ~dark
        features = filled_cells(marks, size) & inside(cells)
        cells = cells & ~(features if options.style == "silhouette" else inside(cells) & ~features)
    return ["".join(row) for row in np.where(cells, FILLED, BLANK)], {}


def _in_color(
    image: Pixels, ink: Mask, size: Sides, options: Tracing
) -> tuple[list[str], dict[str, str]]:
    is_outlined = options.style == "outline"
    cells, colors = colored_cells(image, ink, size, (options.colors or 1) - is_outlined)
    if is_outlined:
        if min(map(max, colors), default=255) > 64:
            colors.append((0, 0, 0))
        cells[(cells > 0) & ~inside(cells > 0)] = 1 + colors.index(min(colors, key=max))
    letters = letters_for(colors)
    rows = ["".join(row) for row in np.array([BLANK, *letters])[cells]]
    named, used = zip(letters, colors, strict=True), "".join(rows)
    return rows, {letter: "#" + bytes(color).hex() for letter, color in named if letter in used}


def _whole_cells(image: Pixels, drawn: Box, options: Tracing) -> Sides | None:
    """The size, if the picture is to be used cell for cell with its margins."""
    sides, own = options.sides, size_of(image)
    if sides:
        size = (sides[0], sides[1]) if sides[1:] else _fitted(own, options)
        return size if size == own or is_enlarged_from(image, size) else None
    sprite = max(own) <= _SPRITE_SIDE and has_few_colors(image, _SPRITE_COLORS)
    if max(own) <= _SMALL or (sprite and not cells_in(cropped(image, drawn))):
        return own
    return None


def _fitted(shape: Sides, options: Tracing, in_cells: bool = False) -> Sides:
    """The cells that a picture of this shape gets."""
    if in_cells and not options.sides:
        return shape
    sides = options.sides or (_USUAL_SIDE,)
    width, height = sides[0], sides[-1]
    if options.stretch:
        return width, height
    scale = min(width / shape[0], height / shape[1])
    if in_cells and scale > 1 and len(options.sides) == 2:
        scale = int(scale)  # pixel art is spoilt by a fraction, and can be padded instead
    return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))
