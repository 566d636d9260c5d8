"""The formats by name. Each is a module in `kinds`, imported when it is first needed."""

import os
import re
from importlib import import_module
from typing import NamedTuple

from nonokit.errors import PuzzleError, quoted
from nonokit.formats.base import Format


class _Signs(NamedTuple):
    suffixes: str
    sure: str = ""
    """A pattern that only this format has near its start."""
    maybe: str = ""
    """A pattern that a text must start with. The readings of all that match are weighed."""
    magic: bytes = b""
    """How the format starts when it is not text."""


_SIZE = r"\s*\d+[ \t,;]+\d+[ \t,;]*\n"
_SIDE = r"[ \t]*\d+[ \t,;]*\n"
# An array of arrays in source code, which is read as loose JSON. A title might hold one too.
_ARRAYS = (
    r"(?m)^(?!Title: ).*?[:=]\s*+[\[({](?:\s|//.*+|#.*+|/\*.{0,200}?\*/)*+(?:[\[({]|null|None)"
)

# In the order in which they are tried. Patterns stand here so that detection imports no format.
_FORMATS = {
    "json": _Signs(".json .jsonl .ndjson", r"\A\s*(?:\{|\[\s*\{)"),
    "taai": _Signs(".taai", r"\A\s*\$\d"),
    "xml": _Signs(".xml .pbn", r"\A\s*<(?:[?!]|puzzle)"),
    "non": _Signs(".non .nonpack", r"(?im)^[ \t]*(?:width|height|rows)[ \t]+\d+[ \t]*$"),
    "pbm": _Signs(".pbm", r"\A\s*P1\s+(?:#.*\s+)*+\d+\s+(?:#.*\s+)*+\d+\s", magic=b"P4"),
    "png": _Signs(".png", magic=b"\x89PNG"),
    "pattern": _Signs(
        ".pattern .sav",
        r"\A\s*(?:SAVEFILE:|\S*pattern\.html#|\d+(?:x\d+)?(?::[\d.]*/|#\d{4}))",
    ),
    "puzzlink": _Signs(".puzzlink .url", r"\A\s*(?:pzprv3|(?:\S*\?)?[a-z_]+(?:/[a-z]+)?/\d+/\d+/)"),
    "gno": _Signs(".gno", r"(?im)^[ \t]*\[dim"),
    "dzn": _Signs(".dzn", r"\brow_rules\s*=|\brows\s*=\s*\[\|"),
    "olsak": _Signs(".g", r"(?m)^:"),
    "rosetta": _Signs(".rosetta", r"\A(?=[\sOX]*+[A-Z])\s*+[A-Z \t]++\n\s*+[A-Z][A-Z\s]*+\Z"),
    "spoj": _Signs(
        ".spoj", r"\A\s*\d+ *\n\s*\d+ +\d+ *\n(?=[0\s]+\Z|[\d\s]*?\d[ \t]0\s)(?:.*\b0 *\n){2}"
    ),
    "text": _Signs(".txt .text .csv", maybe=r"(?s).*[\d?-]"),
    "golf": _Signs(".golf"),
    "nin": _Signs(".nin", maybe=_SIZE),
    "mk": _Signs(".mk", maybe=_SIZE + r"[^#]*#"),
    "cwd": _Signs(".cwd", maybe=r"\s*" + 2 * _SIDE),
    "grid": _Signs(".grid", maybe=r"\D*\Z|[01\s,;]*\Z"),
}
NAMES = tuple(_FORMATS)


def named(name: str) -> Format:
    if name not in NAMES:
        raise PuzzleError(f"{quoted(name)} is not a format; choose from {', '.join(NAMES)}")
    found: Format = import_module(f"nonokit.formats.kinds.{name}").FORMAT
    return found


def by_magic(start: bytes) -> str | None:
    for name, signs in _FORMATS.items():
        if signs.magic and start.startswith(signs.magic):
            return name if name != "pbm" or start[2:3].isspace() else None
    return None


def surely(head: str) -> str | None:
    """The format that the start of a text gives away, if any."""
    # Compiling a pattern takes longer than solving a small puzzle, so bare numbers skip them.
    bare = not head.strip("0123456789.,;-# \t\n")
    for name in ["spoj"] if bare else NAMES:
        if _FORMATS[name].sure and re.search(_FORMATS[name].sure, head):
            return name
    return "json" if not bare and re.search(_ARRAYS, head) else None


def candidates(text: str) -> list[str]:
    return [name for name, signs in _FORMATS.items() if signs.maybe and re.match(signs.maybe, text)]


def suffix_of(name: str) -> str:
    return _FORMATS[name].suffixes.split()[0]


def by_suffix(path: str) -> str | None:
    suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122
    return next((name for name in NAMES if suffix in _FORMATS[name].suffixes.split()), None)


def for_path(path: str) -> str:
    """The format in which to write a file."""
    if name := by_suffix(path):
        return name
    raise PuzzleError(f"the name {quoted(path)} does not say which format to write; use --to")
