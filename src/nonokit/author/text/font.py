"""The pixel fonts in `fonts/`, and the characters that they can draw."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from nonokit.errors import PuzzleError, quoted
from nonokit.grid import FILLED, Cell

HEART = "♥"
# Keyboards and word processors have several characters for each of these.
_PLAIN_FORMS = {
    "'": "\u2018\u2019\u02bb\u02bc",
    '"': "“”„",
    "-": "\u2010\u2011\u2013\u2014\u2212",
    "...": "…",
    HEART: "❤♡💓💕💖💗💙💚💛💜🖤🤍🧡",
    "★": "☆⭐🌟",
    "Đ": "Ð",
    "SS": "ẞ",
    "": "\ufe0e\ufe0f",  # These only choose between the plain and the coloured form of a symbol.
}
_TO_PLAIN = {ord(other): plain for plain, others in _PLAIN_FORMS.items() for other in others}
_DOTLESS = {"i": "\u0131", "j": "\u0237"}
# Unicode's combining class for an accent that stands above its letter.
_ABOVE = 230
_OGONEK = "\u0328"


class Glyph(NamedTuple):
    cells: frozenset[Cell]
    """Row 0 is the top of a capital, so an accent on one has rows below 0."""
    width: int

    @property
    def top(self) -> int:
        return min(self.cells)[0]

    @property
    def bottom(self) -> int:
        """The first row that is under it."""
        return max(self.cells)[0] + 1


class Font(NamedTuple):
    files: tuple[str, ...]
    """The glyphs of a later file replace those of an earlier one."""
    height: int
    """The height of a capital."""
    space: int
    """The width of a space, which has a gap on each side as a letter does."""

    def glyph(self, character: str) -> Glyph:
        return _glyph(self.files, character)


BOLD = Font(("bold",), 7, 2)
SMALL = Font(("small",), 5, 1)
NARROW = Font(("small", "narrow"), 5, 1)


def words_of(text: str) -> list[list[str]]:
    """Returns the words of each line, in characters that every font has."""
    plain = unicodedata.normalize("NFC", text).translate(_TO_PLAIN)
    lines = [words for line in plain.splitlines() if (words := line.split())]
    if not lines:
        raise PuzzleError("the text is empty")
    used = dict.fromkeys(character for words in lines for word in words for character in word)
    if lacking := [character for character in used if not _can_draw(character)]:
        names = ", ".join(map(_name_of, lacking[:5]))
        more = f" or {len(lacking) - 5:,} more" if len(lacking) > 5 else ""
        raise PuzzleError(
            f"the font has no {names}{more}; it has Latin letters with their accents, digits,"
            f" common punctuation, {HEART} and ★"
        )
    return lines


def _name_of(character: str) -> str:
    name = unicodedata.name(character, "").lower() or f"U+{ord(character):04X}"
    return f"{quoted(character)} ({name})"


def _can_draw(character: str) -> bool:
    try:
        BOLD.glyph(character)
    except KeyError:
        return False
    return not unicodedata.combining(character)


@cache
def _glyph(names: tuple[str, ...], character: str) -> Glyph:
    """A letter that is not drawn in the files is put together from a plainer one and an accent."""
    drawn = _drawn_glyphs(names)
    parts = unicodedata.normalize("NFD", character)
    if character in drawn or len(parts) == 1:
        return drawn[character]
    letter, accent = unicodedata.normalize("NFC", parts[:-1]), parts[-1]
    if unicodedata.combining(accent) == _ABOVE:
        letter = _DOTLESS.get(letter, letter)
    return _accented(_glyph(names, letter), drawn[accent], accent)


def _accented(letter: Glyph, mark: Glyph, accent: str) -> Glyph:
    width = max(letter.width, mark.width)
    indent = (width - letter.width + 1) // 2
    top, left = letter.bottom, (width - mark.width + 1) // 2
    if unicodedata.combining(accent) == _ABOVE:
        top = letter.top - 1 - mark.bottom
    elif accent == _OGONEK:
        left = width - mark.width
    cells = {(row, column + indent) for row, column in letter.cells}
    cells |= {(row + top, column + left) for row, column in mark.cells}
    return Glyph(frozenset(cells), width)


@cache
def _drawn_glyphs(names: tuple[str, ...]) -> dict[str, Glyph]:
    glyphs = {}
    for name in names:
        text = files(__package__).joinpath("fonts", f"{name}.txt").read_text(encoding="utf-8")
        _description, *paragraphs = re.split(r"\n\n+", text.strip())
        for paragraph in paragraphs:
            for label, *rows in zip(*map(str.split, paragraph.splitlines()), strict=True):
                cells = frozenset(
                    (r, c)
                    for r, row in enumerate(rows)
                    for c, sign in enumerate(row)
                    if sign == FILLED
                )
                glyphs[_character(label)] = Glyph(cells, len(rows[0]))
    return glyphs


def _character(label: str) -> str:
    if len(label) == 1:
        return label
    return unicodedata.lookup(f"combining {label.replace('-', ' ')}")
