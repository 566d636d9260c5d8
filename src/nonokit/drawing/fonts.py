"""Finds TrueType fonts that have a text's letters, for PNG and PDF."""

import os
import re
import struct
import unicodedata
from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeAlias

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
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_FAVOURITES = (
    "liberationsans-regular",
    "arial",
    "dejavusans",
    "notosans-regular",
    "arial unicode",
    "vera",
)
# A font's licence is the field fsType of its OS/2 table. These are its place and its bits.
_FS_TYPE_OFFSET = 8
_RESTRICTED, _PREVIEW_AND_PRINT, _EDITABLE = 0x2, 0x4, 0x8
_NO_SUBSETTING, _BITMAP_ONLY = 0x100, 0x200


class Fonts:
    """The fonts to try for each letter: first the `chosen` one, and then those installed.

    Only a PDF embeds its fonts, so another `format` may have a chosen font that forbids that.
    """

    def __init__(self, chosen: FontPath | None = None, format: str = "pdf") -> None:
        self.chosen = None if chosen is None else os.fspath(chosen)
        self._is_bold = False
        if self.chosen is None:
            return
        if not Path(self.chosen).is_file():
            raise PuzzleError(f"{self.chosen}: there is no such font file")
        face = _face(self.chosen)
        if not face.code_points:
            raise PuzzleError(f"{self.chosen}: this is not a TrueType font that can be embedded")
        if face.restriction and format == "pdf":
            raise PuzzleError(
                f"{self.chosen}: this font's licence {face.restriction}; choose another font"
            )

    def bold(self) -> "Fonts":
        """Returns the same fonts, but with each installed one's bold face where it has one."""
        fonts = copy(self)
        fonts._is_bold = True
        return fonts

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
        code = ord(letter)
        return next((path for path in self._paths() if code in _face(path).code_points), None)

    def _paths(self) -> Iterator[str]:
        if self.chosen:
            yield self.chosen
        for regular in _installed():
            faces = [*_bold_faces(regular), regular] if self._is_bold else [regular]
            yield from (path for path in faces if not _face(path).restriction)


@cache
def _installed() -> list[str]:
    def rank(path: Path) -> tuple[int, bool, bool, Path]:
        name = path.stem.lower()
        place = _FAVOURITES.index(name) if name in _FAVOURITES else len(_FAVOURITES)
        return (
            place,
            bool(re.search("bold|bd$|italic|oblique|light|mono", name)),
            "sans" not in name,
            path,
        )

    folders = [Path(os.path.expandvars(os.path.expanduser(name))) for name in _FOLDERS]  # noqa: PTH111
    # On Windows, a path with no drive would lead elsewhere after a change of directory.
    found = [path.absolute() for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]")]
    own = Path(_fallback_font())
    return [*map(str, sorted([*found, own, own.with_stem("VeraBd")], key=rank))]


def _bold_faces(regular: str) -> list[str]:
    """Finds a font's bold face by its file's name, as Linux, macOS and Windows each form it."""
    family = Path(regular).stem.lower().removesuffix("-regular")
    names = f"{family}-bold", f"{family} bold", f"{family}bd"
    return [path for name in names if (path := _installed_by_name().get(name))]


@cache
def _installed_by_name() -> dict[str, str]:
    return {Path(path).stem.lower(): path for path in _installed()}


def _fallback_font() -> str:
    """Returns ReportLab's own font, which has the western European letters."""
    return str(Path(require("reportlab", "print").__path__[0], "fonts", "Vera.ttf"))


class _Face(NamedTuple):
    code_points: frozenset[int] = frozenset()
    """There are none if ReportLab cannot use the font."""
    restriction: str | None = None


@cache
def _face(path: str) -> _Face:
    """Reads a font. Of a collection it reads the first, which is the one that is drawn with."""
    ttfonts = require("reportlab.pdfbase.ttfonts", "print")
    try:
        font = ttfonts.TTFontFile(path)
        fs_type = 0
        if "OS/2" in font.table:
            (fs_type,) = struct.unpack_from(">H", font.get_table("OS/2"), _FS_TYPE_OFFSET)
    except (ttfonts.TTFError, OSError, LookupError, ValueError, struct.error):
        return _Face()
    code_points = frozenset(code for code, glyph in font.charToGlyph.items() if glyph)
    return _Face(code_points, _restriction(fs_type))


def _restriction(fs_type: int) -> str | None:
    """Says how a licence keeps a font out of a PDF, if it does.

    ReportLab has a test for this, but it is inverted, and so lets every font through.
    """
    # An old font may set several permissions, and then the least restrictive one holds.
    if fs_type & _RESTRICTED and not fs_type & (_PREVIEW_AND_PRINT | _EDITABLE):
        return "forbids embedding it in a PDF"
    # The first two versions of the table have no such bits, but a maker who sets them means them.
    if fs_type & _BITMAP_ONLY:
        return "forbids embedding its outlines in a PDF"
    if fs_type & _NO_SUBSETTING:
        return "forbids embedding only some of its letters, as nonokit does in a PDF"
    return None
