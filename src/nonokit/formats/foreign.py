"""Other programs' files that nonokit knows by sight and does not read."""

import re
from typing import NamedTuple

from nonokit.errors import ParseError
from nonokit.remedies import Action, Remedy

_SCREENSHOT = Remedy(Action.SCAN_SCREENSHOT)
_NONOGRAMS_ORG = "a page from nonograms.org"


class _Foreign(NamedTuple):
    name: str
    word: str
    """Something that the file must have, and that is quicker to look for than its sign."""
    sign: str
    remedy: Remedy | None = None


_FOREIGN = (
    _Foreign("in Bosch's format", "number_of_rows", r"(?m)^\s*number_of_rows"),
    _Foreign("one of number-loom's share strings", "WOVEN-", r"\A\s*WOVEN-"),
    _Foreign(_NONOGRAMS_ORG, "var d", r"\bvar d ?= ?\[\[\d+,\d+,\d+,\d+\],", _SCREENSHOT),
    _Foreign(
        _NONOGRAMS_ORG,
        "nonograms.",
        r"(?is)\A(?=\s*+(?:From: )?<.*?<(?:html|head)\b).*nonograms\.(?:org|ru)",
        _SCREENSHOT,
    ),
    _Foreign(
        "a web page",
        "<",
        r"(?is)\A\s*+(?:From: <Saved by|(?:<!--.*?-->\s*+)*+<!doctype html\b)",
        _SCREENSHOT,
    ),
    _Foreign(
        "a record of nonograms-archive",
        ";;",
        r"(?m)\A(?:#.*\n)*\d+;\d*;[^;\n]*[^\W\d][^;\n]*;[^;\n]*;\d+;\d+;\d+;[\w,]*;",
    ),
    _Foreign("in PiCrest's format", "\n", r"\A.*+\n\d+\n\d+\n(?:[01][0-9A-F]{6}){2,}+\n"),
)


def refuse_foreign(head: str) -> None:
    """Raises ParseError if `head`, the start of a text, shows a format that nonokit cannot read."""
    for name, word, sign, remedy in _FOREIGN:
        if word in head and re.search(sign, head):
            raise ParseError(f"this is {name}, which nonokit does not read", 1).remedied_by(remedy)
