"""Rows and columns that come apart, as from `--rows` and `--columns` or from the page's boxes."""

import re
from collections.abc import Mapping

from nonokit.errors import ParseError
from nonokit.formats.base import Reading, TextLine
from nonokit.formats.layouts.lines import date_in
from nonokit.formats.layouts.typed import read_lists


def parse_lists(rows: str, columns: str, palette: Mapping[str, str] | None = None) -> Reading:
    """Each text is one list, laid out in any way that a whole puzzle's may be."""
    if all(re.match(r"\s*\[\s*\[", text) for text in (rows, columns)):
        from nonokit.formats.layouts.code import readings_in_code

        found, *_ = readings_in_code(
            list(enumerate(f"rows = {rows}\ncolumns = {columns}".splitlines(), 1))
        )
        if isinstance(found, ParseError):
            raise found
        return found
    return read_lists(_lines(rows), _lines(columns), palette or {})


def _lines(text: str) -> list[TextLine]:
    """Between slashes, as in a Pattern ID, nothing at all is an empty clue."""
    return [
        (number, clue.strip() or "0" if re.search("[/|]", line) else line)
        for number, line in enumerate(text.splitlines(), 1)
        for clue in ([line] if date_in(line) else re.split("[/|]", line))
    ]
