"""A sprite in a few colours that a player can tell apart in print."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from nonokit.author.tracing.features import tones_of
from nonokit.author.tracing.filters import Levels, neighbours, rim_of
from nonokit.author.tracing.pixels import FAINT, WHITE, Mask, Pixels, contrast, is_gray, packed
from nonokit.author.tracing.sprites import Sprite
from nonokit.author.tracing.styles import Version
from nonokit.drawing.colors import ALIKE, INDISTINCT, Color, code_of, difference, lightness

_BLACK = (0, 0, 0)
_NAMED = {
    "k": _BLACK,
    "r": (220, 30, 30),
    "g": (40, 160, 60),
    "b": (40, 80, 220),
    "y": (250, 220, 40),
    "o": (250, 140, 20),
    "p": (140, 60, 170),
    "n": (130, 80, 40),
    "c": (90, 200, 230),
    "s": (150, 150, 150),
    "m": (250, 130, 190),
    "w": WHITE,
}
# A picture is first reduced to this many shades, which are then merged pair by pair.
_SHADES = 40
# A colour must differ by this much from each other colour, and by this much from the paper.
_APART, _TINT = 25, 16
# Colours that differ by less than this look like one, even side by side.
_SAME = 3


def colored_versions(sprite: Sprite, most: int, own: Pixels | None) -> Iterator[Version]:
    """Yields a shaded version and one with a dark rim.

    Pixel art keeps its `own` colours if they are few enough.
    """
    rim = rim_of(sprite.body)
    cells, colors = _painted(sprite, most, own)
    yield _version("shaded", cells, colors, sprite)
    if len(colors) == most > 1 and not any(map(_is_dark, colors)):
        cells, colors = _painted(sprite, most - 1, own)
    if len(colors) < most and not any(map(_is_dark, colors)):
        colors = [*colors, _BLACK]
    darkest = 1 + colors.index(min(colors, key=lightness))
    yield _version("outline", np.where(rim, darkest, cells), colors, sprite)


def main_colors(image: Pixels, is_exact: bool) -> list[Color]:
    """Returns a picture's clearly different colours, apart from white.

    Unless `is_exact`, a rare colour is taken for a blend and left out.
    """
    pixels = image.reshape(-1, 3)
    groups = _merged(*_shades(pixels, np.ones(len(pixels))), _SHADES)[0]
    least = 0 if is_exact else len(pixels) / 50
    return [one for one, weight in groups.items() if weight > least and not _is_pale(one)]


def is_black(image: Pixels, mask: Mask) -> bool:
    """Whether a picture is in black ink alone, and grey only where that meets the paper."""
    step = 1 + max(mask.shape) // 200
    here, inked = image[:-1:step, :-1:step], mask[:-1:step, :-1:step]
    beside = image[1::step, :-1:step], image[:-1:step, 1::step]
    is_flat = np.maximum(*(contrast(here, other) for other in beside)) < FAINT // 4
    lighter = inked & is_flat & (here.max(2, initial=0) > 2 * FAINT)
    return is_gray(image) and bool(lighter.sum() <= 0.03 * inked.sum())


def _painted(sprite: Sprite, most: int, own: Pixels | None) -> tuple[NDArray[np.intp], list[Color]]:
    """Returns each cell's colour, counted from 1 with 0 for blank, and the colours."""
    rgb = np.moveaxis(sprite.rgb + 0.5, 0, 2).clip(0, 255).astype(np.uint8)
    inked = sprite.body & ~_paper(sprite, rgb)
    cells = np.zeros(inked.shape, np.intp)
    if not inked.any():
        return cells, []
    if own is not None and len(exact := _exact_colors(own, rgb[inked])) <= most:
        tones = tones_of(np.array(exact, np.float32).T)
        cells[inked] = 1 + _nearest(sprite.tones[:, inked], tones)
        others = [color for color in exact if not _is_pale(color)]
        return cells, [(_is_pale(one) and _moved(one, others)) or one for one in exact]

    # A cell that stands out from its neighbours is a feature, and counts for more.
    steps = np.linalg.norm(neighbours(sprite.tones) - sprite.tones, axis=1) * neighbours(inked)
    weights = 1 + (steps[:4].mean(0) / 15) ** 2
    groups, members = _merged(*_shades(rgb[inked], weights[inked]), most)
    colors: list[Color] = []
    numbers = {}
    for color in sorted(groups, key=lambda one: (not _is_dark(one), -groups[one])):
        colors += [moved] if (moved := _moved(color, colors)) else []
        numbers[color] = colors.index(moved or min(colors, key=lambda one: difference(one, color)))
    tones = tones_of(np.array([*members], np.float32).T)
    leaders = np.array([1 + numbers[leader] for leader in members.values()])
    cells[inked] = leaders[_nearest(sprite.tones[:, inked], tones)]
    return cells, colors


def _exact_colors(own: Pixels, used: Pixels) -> list[Color]:
    colors = [tuple(int(code).to_bytes(3)) for code in np.unique(packed(own))[: len(ascii_letters)]]
    has_pale = bool((contrast(used, WHITE) <= FAINT).any())
    kept: list[Color] = []
    for color in colors:
        is_ink = has_pale or min(color) < 255 - FAINT
        if is_ink and all(difference(color, other) >= _SAME for other in kept):
            kept.append(color)
    return kept


def _paper(sprite: Sprite, rgb: Pixels) -> Mask:
    """Finds the pale parts, if they can be left blank.

    An eye's white can, but a ghost's body cannot.
    """
    body = sprite.body
    pale = body & (contrast(rgb, WHITE) <= FAINT)
    rim = rim_of(body)
    is_needed = 2 * pale.sum() > body.sum() or 5 * (pale & rim).sum() > rim.sum()
    return pale & (not is_needed)


def _is_pale(color: Color) -> bool:
    return difference(color, WHITE) < INDISTINCT


def _is_dark(color: Color) -> bool:
    return difference(color, _BLACK) < _APART


def _nearest(tones: Levels, choices: Levels) -> NDArray[np.intp]:
    return np.asarray(((tones[:, None] - choices[:, :, None]) ** 2).sum(0).round(2).argmin(0))


def _shades(pixels: Pixels, weights: Levels) -> tuple[list[Color], list[float]]:
    """Sorts the pixels into bins, and returns their median colours and weights, heaviest first."""
    for step in 1, 8, 16, 32, 43:
        _, members = np.unique(packed(pixels // np.uint8(step)), return_inverse=True)
        if members.max() < _SHADES:
            break
    sums = np.bincount(members, weights).round(2)
    order = np.argsort(-sums, kind="stable")[:_SHADES]
    bins = (np.sort(pixels[members == number], 0) for number in order)
    return [tuple(each[len(each) // 2].tolist()) for each in bins], sums[order].tolist()


def _merged(
    shades: list[Color], weights: list[float], most: int
) -> tuple[dict[Color, float], dict[Color, Color]]:
    """Merges shades, and returns each kept colour's weight and the colour that each shade joins."""
    groups, leaders = dict(zip(shades, weights, strict=True)), {shade: shade for shade in shades}
    apart = {pair: difference(*pair) for pair in combinations(shades, 2)}

    def loss(pair: tuple[Color, Color]) -> float:
        # The power below 1 lets a small red beak outlast a large area of a second green.
        return float(apart[pair] ** 2 * min(groups[pair[0]], groups[pair[1]]) ** 0.6)

    while pairs := [pair for pair in apart if apart[pair] < ALIKE or len(groups) > most]:
        kept, merged = sorted(min(pairs, key=loss), key=lambda color: -groups[color])
        groups[kept] += groups.pop(merged)
        leaders = {shade: kept if old == merged else old for shade, old in leaders.items()}
        apart = {pair: length for pair, length in apart.items() if merged not in pair}
    return groups, leaders


def _moved(color: Color, others: Sequence[Color]) -> Color | None:
    """Darkens or lightens a colour just enough to set it apart from the others and the paper."""
    for step in range(25):
        for end in 0, 255:
            moved = tuple(level + (end - level) * step // 60 for level in color)
            is_apart = all(difference(moved, other) >= _APART for other in others)
            if is_apart and difference(moved, WHITE) >= _TINT:
                return moved
    return None


def _version(style: str, cells: NDArray[np.intp], colors: list[Color], sprite: Sprite) -> Version:
    used = [number for number in np.unique(cells).tolist() if number]
    colors = [colors[number - 1] for number in used]
    cells = np.searchsorted([0, *used], cells)
    likeness = _likeness(cells, colors, sprite)
    if len(colors) < 2 and all(map(_is_dark, colors)):
        return Version(style, cells, likeness)
    palette = dict(zip(_letters_for(colors), map(code_of, colors), strict=True))
    return Version(style, cells, likeness, palette)


def _likeness(cells: NDArray[np.intp], colors: list[Color], sprite: Sprite) -> float:
    """Returns the share of the edges that are kept, less a penalty for untrue colours."""
    tones = np.where(sprite.body, sprite.tones, np.array([100, 0, 0])[:, None, None])
    steps = np.linalg.norm(neighbours(tones)[:4] - tones, axis=1)
    worth = np.where(neighbours(sprite.body)[:4], np.clip((steps - 6) / 40, 0, 1), 1) * sprite.body
    kept = (worth * (neighbours(cells)[:4] != cells)).sum() / max(worth.sum(), 1)
    drawn = tones_of(np.array([WHITE, *colors], np.float32).T)[:, cells]
    return float(kept - np.linalg.norm(drawn - tones, axis=0)[sprite.body].mean() / 100)


def _letters_for(colors: Sequence[Color]) -> list[str]:
    """Gives each colour a letter, which is the initial of its name if that is free."""
    letters: list[str] = []
    for color in colors:
        name = min(_NAMED, key=lambda name: difference(_NAMED[name], color))
        spare = sorted(ascii_letters, key=lambda letter: letter in _NAMED)
        letters.append(next(letter for letter in (name, *spare) if letter not in letters))
    return letters
