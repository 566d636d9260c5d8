"""Finds TrueType fonts that have a text's letters, for PNG and PDF."""

import os
import re
import struct
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TypeAlias

from nonokit.errors import PuzzleError
from nonokit.extras import require

FontPath: TypeAlias = str | os.PathLike[str]

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
)
_FAVOURITES = (
    "liberationsans-regular",
    "arial",
    "dejavusans",
    "notosans-regular",
    "arial unicode",
    "vera",
)


class Fonts:
    """The fonts to try for each letter: first the `chosen` one, and then those installed."""

    def __init__(self, chosen: FontPath | None = None) -> None:
        self.chosen = None if chosen is None else os.fspath(chosen)
        if self.chosen is not None:
            if not Path(self.chosen).is_file():
                raise PuzzleError(f"{self.chosen}: there is no such font file")
            if not _code_points(self.chosen):
                raise PuzzleError(
                    f"{self.chosen}: this is not a TrueType font that can be embedded"
                )

    def why_unprintable(self, text: str) -> str | None:
        """Says why the text would not come out right, or returns None if it would."""
        for letter in text:
            if letter.isascii():
                continue
            name = f"{letter!r} (U+{ord(letter):04X})"
            if unicodedata.bidirectional(letter) in ("R", "AL"):
                return f"{name} is written right to left, which only SVG can show"
            if unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf"):
                return f"{name} combines with the letters beside it, which only SVG can show"
            if self._font_with(letter) is None:
                return (
                    f"no installed TrueType font has {name}; set the font option to one that does"
                )
        return None

    def runs(self, text: str) -> list[tuple[str, str]]:
        """Splits printable text into runs that share a font, and gives each its font's file."""
        return [
            (path or _fallback_font(), "".join(run)) for path, run in groupby(text, self._font_with)
        ]

    def _font_with(self, letter: str) -> str | None:
        return next((path for path in self._paths() if ord(letter) in _code_points(path)), None)

    def _paths(self) -> Iterator[str]:
        if self.chosen:
            yield self.chosen
        yield from _installed()


@cache
def _installed() -> list[str]:
    def rank(path: Path) -> tuple[int, bool, bool, Path]:
        name = path.stem.lower()
        place = _FAVOURITES.index(name) if name in _FAVOURITES else len(_FAVOURITES)
        return (
            place,
            bool(re.search("bold|italic|oblique|light|mono", name)),
            "sans" not in name,
            path,
        )

    folders = [Path(os.path.expandvars(os.path.expanduser(name))) for name in _FOLDERS]  # noqa: PTH111
    found = [path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]")]
    return [*map(str, sorted([*found, Path(_fallback_font())], key=rank))]


def _fallback_font() -> str:
    """Returns ReportLab's own font, which has the western European letters."""
    return str(Path(require("reportlab", "print").__path__[0], "fonts", "Vera.ttf"))


@cache
def _code_points(path: str) -> frozenset[int]:
    """Returns the code points that a font has, or none if ReportLab cannot use it."""
    ttfonts = require("reportlab.pdfbase.ttfonts", "print")
    try:
        glyphs = ttfonts.TTFontFile(path).charToGlyph
    except (ttfonts.TTFError, OSError, LookupError, ValueError, struct.error):
        return frozenset()
    return frozenset(code for code, glyph in glyphs.items() if glyph)
