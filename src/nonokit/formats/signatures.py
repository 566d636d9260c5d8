"""How each named format is recognised. The patterns are here so that detection loads no format."""

import re
from typing import Literal, NamedTuple, TypeAlias

# A type checker cannot take these names from the table below, so a test keeps the two the same.
FormatName: TypeAlias = Literal[
    "cnf", "cwd", "dzn", "facts", "gno", "golf", "grid", "json", "link", "mk", "nin", "non",
    "olsak", "pattern", "pbm", "penpa", "png", "puzzlink", "rosetta", "spoj", "taai", "text",
    "xml", "xpm",
]  # fmt: skip


class Signature(NamedTuple):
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
# This matches an array of arrays or of objects, as in source code, unless it is in a title.
ARRAYS = (
    r"(?m)^(?!Title: )(?:.*?[:=-]|[ \t]*)\s*+(?:[\w.!<>]++(?: \w++(?:\[\])++)?\s*+)?[\[({]"
    r"""(?:\s|//.*+|#.*+|/\*.{0,200}?\*/)*+(?:(?:[\w.!]*+)[\[({]|null|None|["'])"""
)
_TASK, _ANSWER = r'"?([\d.]*+(?:/[\d.]*+){3,}+)"?', r'"?([01]{4,}+)"?'
TASK_ROW = (
    rf"(?:\w*+[,;\t]){{0,9}}?(?:{_TASK}[,;\t ]++{_ANSWER}|{_ANSWER}[,;\t ]++{_TASK})(?![^,;\s])"
)
"""This matches a table's row that has a Pattern ID without its size, and the answer."""

# The formats are tried in this order.
SIGNATURES = {
    "xpm": Signature(".xpm", r"\A\s*/\* XPM \*/", is_written=False),
    "json": Signature(".json .jsonl .ndjson", r"\A\s*(?:\{|\[\s*\{)"),
    "taai": Signature(".taai", r"\A\s*\$\d"),
    "xml": Signature(".xml .pbn", r"\A\s*<(?:[?!]|puzzle|\w[^<>]*>\s*<\w[^<>]*>\s*<?[^<>\n]*[<>])"),
    "cnf": Signature(".cnf", r"\A(?:c A nonogram, \d|(?:c.*\n)*+p cnf \d)"),
    "gno": Signature(".gno", r"(?im)^[ \t]*\[dim", own=r"(?im)^[ \t]*\[(?:sol|wor)"),
    "non": Signature(
        ".non .nonpack",
        r"(?im)^[ \t]*(?:width|height|rows)[ \t]+\d+[ \t]*$",
        own=r"(?im)^[ \t]*(?:goal|saved|colou?r)\b",
    ),
    "pbm": Signature(".pbm", r"\A\s*P1\s+(?:#.*\s+)*+\d+\s+(?:#.*\s+)*+\d+\s", magic=b"P4"),
    "png": Signature(".png", magic=b"\x89PNG"),
    "pattern": Signature(
        ".pattern .sav",
        r"\A\s*(?:SAVEFILE:|\S*pattern\.html#|\d+(?:x\d+)?(?::[\d.]*/|#\d{4}))"
        rf"|\A(?:[^/\n]*+\n){{0,5}}?{TASK_ROW}",
    ),
    "penpa": Signature(".penpa", r"\A\s*(?:\S*[#?&])?m=(?:edit|solve)&p=", is_written=False),
    "facts": Signature(
        ".lp .asp",
        r"(?im)^[ \t]*(?:\w*(?:row|col)\w*\(|\w+\((?:row|col)\w*,)"
        r" *\d+ *, *\d+ *(?:, *\w+ *){1,2}\)\.",
        own=r"(?m)^#const\b",
        is_written=False,
    ),
    "puzzlink": Signature(
        ".puzzlink .url", r"\A\s*(?:pzprv3|(?:\S*[?&])?[a-z_]+(?:/v:[^/\s]*)?(?:/[a-z]+)?/\d+/\d+/)"
    ),
    "dzn": Signature(".dzn", r"\brow_rules\s*=|\brows\s*=\s*\[\|", own=r"array2d|\[\|"),
    "olsak": Signature(".g", r"(?m)^:", own=r"(?ms)^#[dDtT]|^:.*^:"),
    # Two lines of X and O are a picture.
    "rosetta": Signature(
        ".rosetta",
        r"\A(?!(?s:.*?)(?m:^[OX \t]+\n[OX \t]+$))"
        r"(?=[\sOX]*+[A-Z])\s*+[A-Z \t]++\n\s*+[A-Z][A-Z\s]*+\Z",
    ),
    "spoj": Signature(
        ".spoj", r"\A\s*\d+ *\n\s*\d+ +\d+ *\n(?=[0\s]+\Z|[\d\s]*?\d[ \t]0\s)(?:.*\b0 *\n){2}"
    ),
    # Words may stand around a link, but a file that has clues as well only mentions it.
    "link": Signature(
        ".link",
        r"\A\s*+v=\d+&|\A(?=(?s:.*?)#v=\d*(?:&|\s*+\Z))(?!(?s:.*)(?m:^[^\w\n]*+\d(?!.*#v=)))",
    ),
    "text": Signature(".txt .text .csv"),
    "golf": Signature(".golf", own=_NEVER),
    "nin": Signature(".nin", own=_NEVER),
    "mk": Signature(".mk", own=_NEVER),
    "cwd": Signature(".cwd", own=_NEVER),
    "grid": Signature(".grid"),
}
LINKS = ("link", "pattern", "puzzlink", "penpa")
"""The formats that hold a whole puzzle in one word, which may stand for a file's name."""


def by_magic(start: bytes) -> str | None:
    for name, signs in SIGNATURES.items():
        if signs.magic and start.startswith(signs.magic):
            return name if name != "pbm" or start[2:3].isspace() else None
    return None


def format_of(head: str) -> str | None:
    """Returns the format that the start of a text gives away, if any."""
    # Compiling a pattern takes longer than solving a small puzzle, so bare numbers skip them.
    bare = not head.strip("0123456789.,;-# \t\n")
    for name in ["spoj"] if bare else SIGNATURES:
        if SIGNATURES[name].sure and re.search(SIGNATURES[name].sure, head):
            return name
    return "json" if not bare and re.search(ARRAYS, head) else None


def own_sign(name: str) -> str | None:
    return SIGNATURES[name].own


def has_no_sign(name: str) -> bool:
    """Whether only a file's extension can suggest the format."""
    return SIGNATURES[name].own == _NEVER
