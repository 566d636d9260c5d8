"""The ways to break words onto lines."""

import re
from itertools import accumulate

from nonokit.author.text.font import Font

_AFTER_HYPHEN = re.compile(r"(?<=\w-)(?=\w)")


def wrappings(paragraphs: list[list[str]], font: Font, widest: int) -> list[tuple[str, ...]]:
    """Returns the lines at each width that breaks them differently, from the narrowest.

    A line breaks only at a space or after a hyphen, and always at the end of a paragraph.
    """
    pieces = [[part for word in words for part in _parts_of(word)] for words in paragraphs]
    sizes = [[_width_of(piece, font) for piece in paragraph] for paragraph in pieces]
    least = max(map(max, sizes))
    widths = {
        width
        for row in sizes
        for start in range(len(row))
        for width in accumulate(row[start:])
        if least <= width <= max(least, widest)
    }
    found = (
        tuple(line for paragraph in pieces for line in _wrapped(paragraph, font, width))
        for width in sorted(widths)
    )
    return list(dict.fromkeys(found))


def _parts_of(word: str) -> list[str]:
    return _AFTER_HYPHEN.split(word + " ")


def _wrapped(pieces: list[str], font: Font, width: int) -> list[str]:
    lines = [""]
    for piece in pieces:
        if _width_of(lines[-1] + piece, font) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _width_of(text: str, font: Font) -> int:
    return len(text) + sum(font.space if sign == " " else font.glyph(sign).width for sign in text)
