"""The formats by name. Each is a module in `kinds`, imported when it is first needed."""

import os
from importlib import import_module

from nonokit.errors import PuzzleError, quoted
from nonokit.formats.base import Format
from nonokit.formats.signatures import SIGNATURES
from nonokit.remedies import Action, Remedy

NAMES = tuple(SIGNATURES)
WRITTEN = tuple(name for name in NAMES if SIGNATURES[name].is_written)
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How `.xlsx` and `.ods` files start, and `.xls` ones."""

# Other programs open these as pictures, documents, sheets or archives.
_NOT_PLAIN_TEXT = (
    ".avif .bmp .eps .gif .heic .heif .jpeg .jpg .pbm .pgm .png .ppm .svg .tif .tiff .webp .xpm"
    " .doc .docx .epub .htm .html .odt .pdf .pptx .ps .rtf .tex .xhtml .ods .xls .xlsx"
    " .7z .bz2 .gz .tar .xz .zip"
)


def named(name: str) -> Format:
    if name not in NAMES:
        raise PuzzleError(f"{quoted(name)} is not a format; choose from {', '.join(NAMES)}")
    found: Format = import_module(f"nonokit.formats.kinds.{name}").FORMAT
    return found


def suffix_of(name: str) -> str:
    return SIGNATURES[name].suffixes.split()[0]


def suffix_in(path: str) -> str:
    return os.path.splitext(path)[1].lower()  # noqa: PTH122


def may_hold_plain_text(path: str) -> bool:
    """Whether a file's name allows that, and does not promise a picture or a document."""
    return suffix_in(path) not in _NOT_PLAIN_TEXT.split()


def by_suffix(path: str) -> str | None:
    suffix = suffix_in(path)
    return next((name for name in NAMES if suffix in SIGNATURES[name].suffixes.split()), None)


def for_path(path: str) -> str:
    """Returns the format in which to write a file."""
    if (name := by_suffix(path)) in WRITTEN:
        return str(name)
    unsaid = PuzzleError(f"the name {quoted(path)} does not say which format to write")
    raise unsaid.remedied_by(Remedy(Action.NAME_FORMAT))
