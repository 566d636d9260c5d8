"""Other programs' files that nonokit knows by sight and does not read."""

import re

from nonokit.errors import ParseError
from nonokit.remedies import Action, Remedy

_SCREENSHOT = Remedy(Action.SCAN_SCREENSHOT)
_WEB_PAGE = r"(?is)\A\s*+(?:From: <Saved by|(?:<!--.*?-->\s*+)*+<!doctype html\b)"

# For each, a word that it must have, which is quick to look for, and then its whole sign.
_FOREIGN = (
    ("number_of_rows", r"(?m)^\s*number_of_rows", "in Bosch's format", None),
    ("WOVEN-", r"\A\s*WOVEN-", "one of number-loom's share strings", None),
    ("var d", r"\bvar d ?= ?\[\[\d+,\d+,\d+,\d+\],", "a page from nonograms.org", _SCREENSHOT),
    ("nonograms.", r"(?is)\A(?=\s*+(?:From: )?<.*?<(?:html|head)\b).*nonograms\.(?:org|ru)", "a page from nonograms.org", _SCREENSHOT),
    ("<", _WEB_PAGE, "a web page", _SCREENSHOT),
    (";;", r"(?m)\A(?:#.*\n)*\d+;\d*;[^;\n]*[^\W\d][^;\n]*;[^;\n]*;\d+;\d+;\d+;[\w,]*;",
     "a record of nonograms-archive", None),
    ("\n", r"\A.*+\n\d+\n\d+\n(?:[01][0-9A-F]{6}){2,}+\n", "in PiCrest's format", None),
)  # fmt: skip


def refuse_foreign(head: str) -> None:
    """`head` is the start of a text."""
    for word, sign, name, remedy in _FOREIGN:
        if word in head and re.search(sign, head):
            raise ParseError(f"this is {name}, which nonokit does not read", 1).remedied_by(remedy)
