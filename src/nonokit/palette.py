"""A puzzle's colours, each under the letter that names it in clues and grids."""

import re
from collections.abc import Iterable, Mapping

from nonokit.caps import CAPS
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import BLANK, UNKNOWN

MAX_COLORS = 63
BLACK = "#000000"

_RGB = re.compile("#[0-9a-fA-F]{6}")


def checked_palette(palette: Mapping[str, str] | None) -> dict[str, str]:
    if palette is None:
        return {}
    if not isinstance(palette, Mapping):
        raise PuzzleError(f"the palette must map letters to colours, not be {quoted(palette)}")
    if len(palette) > MAX_COLORS:
        raise PuzzleError(f"there are {len(palette)} colours, and the limit is {MAX_COLORS}")
    for letter, value in palette.items():
        single = isinstance(letter, str) and len(letter) == 1 and letter.isprintable()
        if not single or letter.isdigit() or letter in (" ", BLANK, UNKNOWN):
            raise PuzzleError(
                f"{quoted(letter)} cannot name a colour: use one character, not a digit, '.' or '?'"
            )
        if not (isinstance(value, str) and _RGB.fullmatch(value)):
            raise PuzzleError(f"colour {letter!r} is {quoted(value)}, not of the form '#rrggbb'")
    return {letter: value.lower() for letter, value in palette.items()}


def has_half_cells(symbols: Iterable[str], palette: object) -> bool:
    """Whether a picture with these characters has glued triangles. A palette may name them."""
    named = palette if isinstance(palette, Mapping) else {}
    return any(symbol in CAPS and symbol not in named for symbol in symbols)
