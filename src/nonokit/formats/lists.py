"""Rows and columns that come as two texts, as from `--rows` and `--columns` or the page's boxes."""

import re
from collections.abc import Mapping

from nonokit.formats.arbiter.scoring import best_reading
from nonokit.formats.base import Reading
from nonokit.formats.typed.separate_lists import lines_of_list, read_lists


def parse_lists(rows: str, columns: str, palette: Mapping[str, str] | None = None) -> Reading:
    """Each text is one list, laid out in any way that a whole puzzle's may be."""
    if all(re.match(r"\s*\[\s*\[", text) for text in (rows, columns)):
        from nonokit.formats.nested.readings import candidates_in_code

        code = f"rows = {rows}\ncolumns = {columns}"
        return best_reading(candidates_in_code(list(enumerate(code.splitlines(), 1))))
    return read_lists(lines_of_list(rows), lines_of_list(columns), palette or {})
