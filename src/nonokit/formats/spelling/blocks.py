"""A colour block is a length and a colour, in either order and any spelling.

Each colour gets a letter here, however it is spelt, so that the rest of the reader sees only `3r`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from nonokit.formats.spelling.colors import Palette, rgb_of, typed_color
from nonokit.formats.spelling.variant_blocks import LENGTH
from nonokit.grid import FILLED, UNKNOWN
from nonokit.palette import BLACK

NAME = r"#[0-9a-fA-F]{6}\b|[^\W\d_]+"
"""A colour that is spelt as a word, a letter or hex digits."""
ORDERS = ("a length and then a colour", "a colour and then a length")
"""The two meanings of a pair of numbers, indexed by the place of the length in the pair."""


def palette_for(names: Iterable[str], shades: Mapping[str, str]) -> Palette:
    """Returns a letter for each colour that the clues use.

    `shades` has those that the text declares.
    """
    names, palette = list(dict.fromkeys(names)), Palette()
    # Colours that are named by a letter go first, so that they keep that letter.
    for name in sorted(names, key=lambda name: not is_letter(name)):
        shade = shades.get(name) or (None if name.isdigit() else rgb_of(name))
        if is_letter(name):
            shade = shade or typed_color(name)
        elif not shade and name == min(names):
            shade = BLACK  # This makes a puzzle with one nameless colour black and white.
        is_black = shade == BLACK and (len(names) == 1 or not is_letter(name))
        own = re.sub("[^a-zA-Z]", "", name if is_letter(name) else name.lower())
        palette.add(name, shade, FILLED + own if is_black else own)
    return palette


def is_letter(name: str) -> bool:
    return len(name) == 1 and name.isalpha()


def comes_first(texts: Sequence[str], names: Iterable[str]) -> bool:
    """Whether colours stand before their lengths. If they do, no clue ends with one."""
    name, text = _any_of(names), "\n".join(texts).replace(UNKNOWN, "1")
    starts = re.findall(rf"(?m)^[^\w\n]*?{name}", text)
    ends = re.findall(rf"(?m){name}[^\w\n]*+$", text)
    return len(starts) >= len(ends)


def respelt(text: str, letters: Mapping[str, str], color_first: bool) -> str:
    """Rewrites each block as a length and a letter.

    A name that stands before lengths applies until the next name.
    """
    name = _any_of(letters)

    def lettered(found: re.Match[str]) -> str:
        letter = letters[found["name"]]
        # The next block may touch this one, as in `3B2L`.
        gap = " " if re.match(r"[^\W_]|\?", text[found.end() : found.end() + 1]) else ""
        if (lengths := found["lengths"]).isdigit():
            return lengths + letter + gap
        return re.sub(LENGTH, lambda length: length[0] + letter, lengths) + gap

    if color_first:
        block = rf"(?P<name>{name})[ :=,-]*(?P<lengths>{LENGTH}(?:[ ,]+{LENGTH})*)"
    else:
        block = rf"(?P<lengths>{LENGTH})[ :=,/-]*(?P<inner>\()?(?P<name>{name})(?(inner)\))"
    # Brackets round one block would otherwise make it a clue by itself.
    return re.sub(rf"(?P<outer>\()?{block}(?(outer)\))", lettered, text)


def _any_of(names: Iterable[str]) -> str:
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return rf"(?<![^\W\d_])(?:{spellings})(?![^\W\d_])"
