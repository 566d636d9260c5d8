"""The formats by name. Each is the module of that name, imported when it is first needed."""

from importlib import import_module

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Format

# In the order in which they are tried.
NAMES = ("json", "taai", "golf", "non")


def named(name: str) -> Format:
    if name not in NAMES:
        raise PuzzleError(f"{quoted(name)} is not a format; choose from {', '.join(NAMES)}")
    found: Format = import_module(f"nonokit.formats.{name}").FORMAT
    return found


def detect(head: str) -> Format:
    for name in NAMES:
        if named(name).detect(head):
            return named(name)
    raise ParseError(f"this is not a puzzle in a known format ({', '.join(NAMES)})", 1)


def suffix_of(name: str) -> str:
    return f".{name}"


def for_path(path: str) -> str:
    return path.rpartition(".")[2]
