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


def named(name: str) -> Format:
    if name not in NAMES:
        raise PuzzleError(f"{quoted(name)} is not a format; choose from {', '.join(NAMES)}")
    found: Format = import_module(f"nonokit.formats.kinds.{name}").FORMAT
    return found


def suffix_of(name: str) -> str:
    return SIGNATURES[name].suffixes.split()[0]


def by_suffix(path: str) -> str | None:
    suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122
    return next((name for name in NAMES if suffix in SIGNATURES[name].suffixes.split()), None)


def for_path(path: str) -> str:
    """Returns the format in which to write a file."""
    if (name := by_suffix(path)) in WRITTEN:
        return str(name)
    unsaid = PuzzleError(f"the name {quoted(path)} does not say which format to write")
    raise unsaid.remedied_by(Remedy(Action.NAME_FORMAT))
