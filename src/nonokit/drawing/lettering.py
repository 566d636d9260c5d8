"""Tidies, measures and wraps users' text."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate, pairwise

from nonokit.drawing.plain import printable

_LONGEST = 400
# In Chinese and Japanese, no line starts with one of the first, or ends with one of the second.
_CLOSING = "、。，．：；！？）］｝」』】〕〉》”’・ー々…ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;!?)"  # noqa: RUF001
_OPENING = "（［｛「『【〔〈《“‘("  # noqa: RUF001


def tidied(text: str) -> str:
    """Puts text on one line, joins accents to their letters, and spells out control characters."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    # Joiners are not printable alone, but some scripts need them.
    text = "".join(c if c in "\u200c\u200d" else printable(c) for c in text)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."


def text_width(text: str, size: float) -> float:
    """Returns a width that is enough in any common sans-serif, as a viewer picks an SVG's font."""
    return size * sum(map(_letter_width, text))


def wrapped_lines(
    text: str, size: float, width: float, letter_width: Callable[[str], float] | None = None
) -> list[str]:
    """Wraps text into lines no wider than `width`, between words if it can.

    `letter_width` measures a letter of size 1, where its font is known.
    """
    edges = [0, *accumulate(size * each for each in map(letter_width or _letter_width, text))]
    lines, start = [], 0
    while start < len(text):
        end = max(bisect_right(edges, edges[start] + width) - 1, start + 1)
        if end < len(text):
            end = next((at for at in range(end, start, -1) if _may_break(text, at)), end)
        lines.append(text[start:end])
        start = end + 1 if text.startswith(" ", end) else end
    return lines


def unbroken_parts(text: str) -> list[str]:
    """Splits a text wherever a line may end."""
    breaks = [at for at in range(1, len(text)) if _may_break(text, at)]
    return [text[start:end].strip() for start, end in pairwise([0, *breaks, len(text)])]


def _may_break(text: str, at: int) -> bool:
    """Whether a line may end before the letter at this index."""
    before, after = text[at - 1], text[at]
    if after == " ":
        # French puts a space before these marks, and inside its quotation marks.
        return before != "«" and not text.startswith((":", ";", "!", "?", "»"), at + 1)
    if before == " " or before in _OPENING or after in _CLOSING:
        return False
    return _needs_no_spaces(before) or _needs_no_spaces(after)


def _needs_no_spaces(letter: str) -> bool:
    is_wide = unicodedata.east_asian_width(letter) in ("W", "F")
    return is_wide and not unicodedata.name(letter, "").startswith("HANGUL")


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
