"""Blots and caps in typed clues, for the code that finds its way by looking for numbers."""

import re

from nonokit.caps import CAPS
from nonokit.grid import UNKNOWN

LENGTH = r"(?:\d+|\?)"
"""A block's length, which may be blotted."""
BLOCK = rf"[{CAPS}]?\d+[{CAPS}]|[{CAPS}]\d+|[{CAPS}]{{1,2}}|\?#|{LENGTH}[^\W\d]?"
"""Any block, with its caps or its colour's letter."""

_SIGNS = frozenset(UNKNOWN + CAPS)
# A question mark that ends a word, or that stands in a run of them, is no blot.
_UNUSUAL = rf"(?<![\w?#])\?#?(?![\d?#])|[{CAPS}]\d{{0,9}}[{CAPS}]?|\d{{1,9}}[{CAPS}]"


def as_numbers(text: str) -> str:
    """Returns a line with each blot and each block with caps as the fewest cells that it has."""
    if _SIGNS.isdisjoint(text) or text == UNKNOWN:
        return text
    return re.sub(_UNUSUAL, _least_length, text)


def _least_length(block: re.Match[str]) -> str:
    caps = sum(map(block[0].count, CAPS))
    return str(caps + int(block[0].strip(CAPS) or 0)) if caps else "1"


def starts_as_clue(text: str) -> bool:
    return text[:1].isdigit() or text == UNKNOWN or as_numbers(text)[:1].isdigit()
