"""The formats by name. Each is a module in `kinds`, imported when it is first needed."""

import os
import re
from importlib import import_module
from typing import NamedTuple

from nonokit.errors import PuzzleError, quoted
from nonokit.formats.base import Format
from nonokit.remedies import Action, Remedy


class _Signs(NamedTuple):
    suffixes: str
    sure: str = ""
    """A pattern that only this format has near its start."""
    own: str | None = None
    """For a format that typed clues can pass for, a pattern that they never have."""
    magic: bytes = b""
    """How the format starts when it is not text."""
    is_written: bool = True


HEAD_SIZE = 1 << 14
"""How much of a text is searched for a format's sign."""
_NEVER = "(?!)"
# An array of arrays or of objects, as in source code. A title might hold one too.
ARRAYS = (
    r"(?m)^(?!Title: )(?:.*?[:=-]|[ \t]*)\s*+(?:[\w.!<>]++(?: \w++(?:\[\])++)?\s*+)?[\[({]"
    r"""(?:\s|//.*+|#.*+|/\*.{0,200}?\*/)*+(?:(?:[\w.!]*+)[\[({]|null|None|["'])"""
)
_TASK, _ANSWER = r'"?([\d.]*+(?:/[\d.]*+){3,}+)"?', r'"?([01]{4,}+)"?'
TASK_ROW = (
    rf"(?:\w*+[,;\t]){{0,9}}?(?:{_TASK}[,;\t ]++{_ANSWER}|{_ANSWER}[,;\t ]++{_TASK})(?![^,;\s])"
)
"""A table's row with a Pattern ID that lacks its size, and the answer, in either order."""

# In the order in which they are tried. Patterns stand here so that detection imports no format.
_FORMATS = {
    "xpm": _Signs(".xpm", r"\A\s*/\* XPM \*/", is_written=False),
    "json": _Signs(".json .jsonl .ndjson", r"\A\s*(?:\{|\[\s*\{)"),
    "taai": _Signs(".taai", r"\A\s*\$\d"),
    "xml": _Signs(".xml .pbn", r"\A\s*<(?:[?!]|puzzle|\w[^<>]*>\s*<\w[^<>]*>\s*<?[^<>\n]*[<>])"),
    "cnf": _Signs(".cnf", r"\A(?:c A nonogram, \d|(?:c.*\n)*+p cnf \d)"),
    "gno": _Signs(".gno", r"(?im)^[ \t]*\[dim", own=r"(?im)^[ \t]*\[(?:sol|wor)"),
    "non": _Signs(
        ".non .nonpack",
        r"(?im)^[ \t]*(?:width|height|rows)[ \t]+\d+[ \t]*$",
        own=r"(?im)^[ \t]*(?:goal|saved|colou?r)\b",
    ),
    "pbm": _Signs(".pbm", r"\A\s*P1\s+(?:#.*\s+)*+\d+\s+(?:#.*\s+)*+\d+\s", magic=b"P4"),
    "png": _Signs(".png", magic=b"\x89PNG"),
    "pattern": _Signs(
        ".pattern .sav",
        r"\A\s*(?:SAVEFILE:|\S*pattern\.html#|\d+(?:x\d+)?(?::[\d.]*/|#\d{4}))"
        rf"|\A(?:[^/\n]*+\n){{0,5}}?{TASK_ROW}",
    ),
    "penpa": _Signs(".penpa", r"\A\s*(?:\S*[#?&])?m=(?:edit|solve)&p=", is_written=False),
    "facts": _Signs(
        ".lp .asp",
        r"(?im)^[ \t]*(?:\w*(?:row|col)\w*\(|\w+\((?:row|col)\w*,)"
        r" *\d+ *, *\d+ *(?:, *\w+ *){1,2}\)\.",
        own=r"(?m)^#const\b",
        is_written=False,
    ),
    "puzzlink": _Signs(
        ".puzzlink .url", r"\A\s*(?:pzprv3|(?:\S*[?&])?[a-z_]+(?:/v:[^/\s]*)?(?:/[a-z]+)?/\d+/\d+/)"
    ),
    "dzn": _Signs(".dzn", r"\brow_rules\s*=|\brows\s*=\s*\[\|", own=r"array2d|\[\|"),
    "olsak": _Signs(".g", r"(?m)^:", own=r"(?ms)^#[dDtT]|^:.*^:"),
    # Two lines of X and O are a picture.
    "rosetta": _Signs(
        ".rosetta",
        r"\A(?!(?s:.*?)(?m:^[OX \t]+\n[OX \t]+$))"
        r"(?=[\sOX]*+[A-Z])\s*+[A-Z \t]++\n\s*+[A-Z][A-Z\s]*+\Z",
    ),
    "spoj": _Signs(
        ".spoj", r"\A\s*\d+ *\n\s*\d+ +\d+ *\n(?=[0\s]+\Z|[\d\s]*?\d[ \t]0\s)(?:.*\b0 *\n){2}"
    ),
    # Words may stand around a link, but a file that has clues as well only mentions it.
    "link": _Signs(
        ".link",
        r"\A\s*+v=\d+&|\A(?=(?s:.*?)#v=\d*(?:&|\s*+\Z))(?!(?s:.*)(?m:^[^\w\n]*+\d(?!.*#v=)))",
    ),
    "text": _Signs(".txt .text .csv"),
    "golf": _Signs(".golf", own=_NEVER),
    "nin": _Signs(".nin", own=_NEVER),
    "mk": _Signs(".mk", own=_NEVER),
    "cwd": _Signs(".cwd", own=_NEVER),
    "grid": _Signs(".grid"),
}
NAMES = tuple(_FORMATS)
WRITTEN = tuple(name for name in NAMES if _FORMATS[name].is_written)
LINKS = ("link", "pattern", "puzzlink", "penpa")
"""The formats that hold a whole puzzle in one word, which may stand for a file's name."""
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How `.xlsx` and `.ods` files start, and `.xls` ones."""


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
    return "json" if not bare and re.search(ARRAYS, head) else None


def own_sign(name: str) -> str | None:
    return _FORMATS[name].own


def has_no_sign(name: str) -> bool:
    """Whether only a file's extension can suggest the format."""
    return _FORMATS[name].own == _NEVER


def suffix_of(name: str) -> str:
    return _FORMATS[name].suffixes.split()[0]


def by_suffix(path: str) -> str | None:
    suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122
    return next((name for name in NAMES if suffix in _FORMATS[name].suffixes.split()), None)


def for_path(path: str) -> str:
    """The format in which to write a file."""
    if (name := by_suffix(path)) in WRITTEN:
        return str(name)
    unsaid = PuzzleError(f"the name {quoted(path)} does not say which format to write")
    raise unsaid.remedied_by(Remedy(Action.NAME_FORMAT))
