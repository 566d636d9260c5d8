"""Sets a text as large as its room allows, by the true widths of its letters."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.lettering import unbroken_parts
from nonokit.drawing.pdf import true_width
from nonokit.errors import PuzzleError, quoted
from nonokit.extras import require
from nonokit.printing.kdp import LEAST_FONT_SIZE

_LONGEST_WORD = 30  # A longer one is broken, or it would shrink the whole text.
_SHRINKING = 0.97
_FOR_A_LINE = 0.75  # To save a line, a headline may shrink to this share of its size.
_MEASURING_SIZE = 200


class Block(NamedTuple):
    """A text that has been broken into lines."""

    lines: list[str]
    size: float
    leading: float
    fonts: Fonts

    @property
    def width(self) -> float:
        return max((self.size * true_width(line, self.fonts) for line in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * self.leading


def fitted(
    text: str, width: float, height: float, size: float, fonts: Fonts, leading: float = 1.25
) -> Block:
    """Sets a text at `size` or the next size that fits, in lines of about equal length."""
    pieces = [(piece, true_width(piece, fonts)) for piece in _pieces(text)]
    space = true_width(" ", fonts)
    for trial in sizes_from(size):
        lines = _wrapped(pieces, space, room := width / trial)
        if lines is not None and len(lines) * trial * leading <= height:
            while len(lines) > 1:
                narrower = _wrapped(pieces, space, room := room * _SHRINKING)
                if narrower is None or len(narrower) > len(lines):
                    break
                lines = narrower
            return Block(lines, trial, leading, fonts)
    raise no_room_for(text)


def headline(
    text: str, width: float, height: float, size: float, fonts: Fonts, leading: float
) -> Block:
    """As `fitted`, but the text shrinks a little more if that saves a line."""
    largest = fitted(text, width, height, size, fonts, leading)
    sizes = takewhile(lambda each: each >= _FOR_A_LINE * largest.size, sizes_from(largest.size))
    blocks = (fitted(text, width, height, each, fonts, leading) for each in sizes)
    return next((block for block in blocks if len(block.lines) < len(largest.lines)), largest)


def sizes_from(size: float) -> Iterator[float]:
    """Yields font sizes from this one down to the least that a printer accepts."""
    while size > LEAST_FONT_SIZE:
        yield size
        size *= _SHRINKING
    yield LEAST_FONT_SIZE


def no_room_for(text: str) -> PuzzleError:
    return PuzzleError(
        f"the cover has no room for {quoted(text)}; shorten it, or use a larger trim"
    )


def ink_extent(text: str, fonts: Fonts) -> tuple[float, float]:
    """Returns how far a line's ink goes above and below its baseline, as shares of its size."""
    pillow = require("PIL.ImageFont", "print")
    boxes = [
        pillow.truetype(path, _MEASURING_SIZE).getbbox(run, anchor="ls")
        for path, run in fonts.runs(text)
    ]
    above, below = -min(box[1] for box in boxes), max(box[3] for box in boxes)
    return (above + 1) / _MEASURING_SIZE, (below + 1) / _MEASURING_SIZE


def _pieces(text: str) -> Iterator[str]:
    """Cuts a text wherever a line may end. A space stays with the piece before it."""
    words: list[str] = []
    end = 0
    for part in filter(None, unbroken_parts(text)):
        end = text.index(part, end) + len(part)
        if not words or not _is_one_word(words[-1][-1], part[0]):
            words.append("")
        words[-1] += f"{part} " if text.startswith(" ", end) else part
    for word in words:
        yield from re.findall(f".{{1,{_LONGEST_WORD}}} ?", word)


def _is_one_word(before: str, after: str) -> bool:
    """Japanese may be broken inside a word, but that looks careless in large type.

    Hiragana mostly end the word before them, and a run of katakana is one word.
    """
    if before == " ":
        return False
    return _script(after) == "HIRAGANA" or _script(before) == _script(after) == "KATAKANA"


def _script(letter: str) -> str:
    return re.split("[ -]", unicodedata.name(letter, ""))[0]


def _wrapped(pieces: Sequence[tuple[str, float]], space: float, room: float) -> list[str] | None:
    """Fills each line in turn, or returns None if one piece alone is too wide."""
    lines: list[str] = []
    used = 0.0
    for piece, width in pieces:
        visible = width - space if piece.endswith(" ") else width
        if visible > room:
            return None
        if not lines or used + visible > room:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += width
    return [line.rstrip(" ") for line in lines]
