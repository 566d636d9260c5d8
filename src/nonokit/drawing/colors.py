"""Measures how different two colours look, to most people and to the colour-blind."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

Color = tuple[int, ...]
"""A colour is its red, green and blue, each from 0 to 255."""
Matrix = Sequence[Sequence[float]]

TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)
"""This matrix takes linear sRGB to CIE XYZ, scaled so that white is 1, 1, 1."""

ALIKE = 18
"""Two colours that differ by less than this are hard to tell apart in small printed cells."""
INDISTINCT = 12
"""A player cannot tell two colours apart if they differ by less than this in that player's eyes."""

_NORMAL_VISION = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_RED_GREEN, _BLUE_YELLOW = "red-green colour-blind players", "blue-yellow colour-blind players"
# These matrices simulate protanopia, deuteranopia and tritanopia, after Machado, Oliveira and
# Fernandes (2009).
_COLOR_BLIND_VISIONS = (
    (_RED_GREEN, ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052))),
    (_RED_GREEN, ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969))),
    (_BLUE_YELLOW, ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.147), (0.005, 0.691, 0.304))),
)


def color_of(code: str) -> Color:
    return tuple(bytes.fromhex(code[1:]))


def code_of(color: Color) -> str:
    return "#" + bytes(color).hex()


def linear(level: int) -> float:
    """Returns the intensity of light, from 0 to 1, that an sRGB level stands for."""
    share = level / 255
    return float(((share + 0.055) / 1.055) ** 2.4) if share > 0.04045 else share / 12.92


def lightness(color: Color) -> float:
    """Returns the CIELAB lightness, from 0 to 100."""
    return _lab(color, _NORMAL_VISION)[0]


def contrast(one: Color, other: Color) -> float:
    """Returns WCAG's contrast ratio, from 1 to 21, in colour or in black ink, whichever is less."""
    ratios = []
    for pair in (one, other), (_in_black_ink(one), _in_black_ink(other)):
        darker, lighter = sorted(_times(TO_XYZ, [*map(linear, color)])[1] for color in pair)
        ratios.append((lighter + 0.05) / (darker + 0.05))
    return min(ratios)


def difference(one: Color, other: Color, vision: Matrix = _NORMAL_VISION) -> float:
    """Returns the CIE94 colour difference, in which black and white are 100 apart.

    It uses the mean of the two chromas, so that the order of the colours does not matter.
    """
    (light, *hue), (other_light, *other_hue) = _lab(one, vision), _lab(other, vision)
    chromas = math.hypot(*hue), math.hypot(*other_hue)
    mean, chroma_difference = sum(chromas) / 2, chromas[0] - chromas[1]
    hue_difference = math.sqrt(max(math.dist(hue, other_hue) ** 2 - chroma_difference**2, 0))
    return math.hypot(
        light - other_light,
        chroma_difference / (1 + 0.045 * mean),
        hue_difference / (1 + 0.015 * mean),
    )


def confusions(palette: Mapping[str, str]) -> Iterator[str]:
    """Yields a sentence for each pair of colours that some players could not tell apart."""
    for (letter, code), (other_letter, other) in combinations(palette.items(), 2):
        pair = color_of(code), color_of(other)
        who = (
            who for who, vision in _COLOR_BLIND_VISIONS if difference(*pair, vision) < INDISTINCT
        )
        if name := "players" if difference(*pair) < ALIKE else next(who, None):
            yield f"{name.capitalize()} may confuse {letter} ({code}) and {other_letter} ({other})."


def _in_black_ink(color: Color) -> Color:
    """Returns the grey that a printer makes of a colour, by the PDF standard's formula."""
    red, green, blue = color
    return (round(0.3 * red + 0.59 * green + 0.11 * blue),) * 3


@lru_cache(4096)
def _lab(color: Color, vision: Matrix) -> tuple[float, float, float]:
    seen = [min(max(part, 0), 1) for part in _times(vision, [linear(level) for level in color])]
    x, y, z = (
        math.cbrt(part) if part > 0.008856 else 7.787 * part + 16 / 116
        for part in _times(TO_XYZ, seen)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def _times(matrix: Matrix, vector: Sequence[float]) -> list[float]:
    return [row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2] for row in matrix]
