"""Colours that a player cannot tell apart, which make a puzzle unfair whatever its clues are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from nonokit.drawing.colors import ALIKE, INDISTINCT, Color, code_of, color_of, difference
from nonokit.engine.limits import Limits
from nonokit.errors import PuzzleError
from nonokit.formats.spelling.colors import WHITE
from nonokit.grid import BLANK, Grid, symbols_in

_SHADES = 40
_LEVELS = range(3, 256, 28)


def colors_in_use(palette: Mapping[str, str], picture: Grid) -> dict[str, str]:
    """The part of a palette that a picture has, with the commonest colour first."""
    letters = sorted(symbols_in(picture) & palette.keys())
    letters.sort(key="".join(picture).count, reverse=True)
    return {letter: palette[letter] for letter in letters}


def indistinct_pairs(palette: Mapping[str, str]) -> list[tuple[str, str]]:
    """The letters of each two colours that a player cannot tell apart. `.` stands for the paper."""
    colors = {letter: color_of(code) for letter, code in {BLANK: WHITE, **palette}.items()}
    return [
        (one, other)
        for one, other in combinations(colors, 2)
        if difference(colors[one], colors[other]) < INDISTINCT
    ]


def set_apart(palette: Mapping[str, str], limits: Limits) -> dict[str, str]:
    """New values for some colours, after which a player can tell them all apart.

    Of two that look alike, the earlier stays as it is.
    """
    moving: list[str] = []
    for one, other in indistinct_pairs(palette):
        if one not in moving and other not in moving:
            moving.append(other)
    staying = [code for letter, code in palette.items() if letter not in moving]
    taken = [color_of(code) for code in (WHITE, *staying)]
    moved = {}
    for letter in moving:
        taken.append(_nearest_free(color_of(palette[letter]), taken, limits))
        moved[letter] = code_of(taken[-1])
    return moved


def _nearest_free(color: Color, taken: Sequence[Color], limits: Limits) -> Color:
    """It keeps well clear of the others, unless the palette is too crowded for that."""
    for gap in ALIKE, INDISTINCT:
        for candidate in _stand_ins(color):
            limits.check_time()
            if all(difference(candidate, other) >= gap for other in taken):
                return candidate
    raise PuzzleError("there are too many colours for a player to tell apart; merge some of them")


def _stand_ins(color: Color) -> Iterator[Color]:
    """Darker and lighter shades come first, since they keep the hue and suit the colour-blind."""
    for step, end in product(range(1, _SHADES), (0, 255)):
        yield tuple(level + (end - level) * step // _SHADES for level in color)
    yield from sorted(product(_LEVELS, repeat=3), key=lambda other: difference(color, other))
