"""Tidies, measures and wraps users' text."""

import unicodedata
from bisect import bisect_right
from itertools import accumulate

from nonokit.drawing.plain import printable

_LONGEST = 400


def tidied(text: str) -> str:
    """Puts text on one line, joins accents to their letters, and spells out control characters."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    # Joiners are not printable alone, but some scripts need them.
    text = "".join(c if c in "\u200c\u200d" else printable(c) for c in text)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."


def text_width(text: str, size: float) -> float:
    """Returns a width that is enough in any common sans-serif, as a viewer picks an SVG's font."""
    return size * sum(map(_letter_width, text))


def wrapped_lines(text: str, size: float, width: float) -> list[str]:
    """Wraps text into lines no wider than `width`, at spaces where there are any."""
    edges = [0, *accumulate(size * _letter_width(letter) for letter in text)]
    lines, start = [], 0
    while start < len(text):
        end = max(bisect_right(edges, edges[start] + width) - 1, start + 1)
        if end < len(text) and (space := text.rfind(" ", start, end + 1)) > start:
            end = space
        lines.append(text[start:end])
        start = end + 1 if text.startswith(" ", end) else end
    return lines


def first_line(text: str, size: float, width: float) -> str:
    """Returns as much of a text as fits one line, with an ellipsis if there is more."""
    line, *more = wrapped_lines(text, size, width - size) or [""]
    return f"{line}…" if more else line


def _letter_width(letter: str) -> float:
    if letter in " .,:;'!|ijlftrI()-/·":
        return 0.42
    if letter in "mwMW@%©" or not (letter.isascii() or letter.islower()):
        return 1.05
    return 0.8 if letter.isupper() or not letter.isascii() else 0.64
