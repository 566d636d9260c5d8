"""Lines of text as a table of cells, for layouts in which a number's place matters."""

import csv
import re
from collections.abc import Sequence

from nonokit.formats.spelling.variant_blocks import starts_as_clue
from nonokit.formats.typed.lines import Item

Table = list[tuple[int, list[str]]]
"""For each row, its line's number and its cells. All rows have as many."""

MAX_CELLS = 5_000_000


def table_of(items: Sequence[Item]) -> Table:
    """Splits lines into cells at a spreadsheet's delimiter or else by how the words line up."""
    texts = [item.raw for item in items]
    whole = "".join(texts)
    sign = "\t" if "\t" in whole else max(";,|", key=whole.count)
    is_border = sign == "|" and len({text.count("|") for text in texts} - {0}) > 1
    is_border |= sign == "|" and max(text.count("|") for text in texts) < 4
    rows = _delimited(items, sign) if sign in whole and not is_border else _aligned(items)
    width = max((len(cells) for _, cells in rows), default=0)
    if width * len(rows) > MAX_CELLS:
        return []
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _delimited(items: Sequence[Item], sign: str) -> Table:
    reader = csv.reader((item.raw + "\n" for item in items), delimiter=sign)
    rows: Table = []
    start = 0
    try:
        # A quoted cell may run over several lines.
        for cells in reader:
            rows.append((items[start].line, [" ".join(cell.split()) for cell in cells]))
            start = reader.line_num
    except csv.Error:
        return []
    return rows


def _aligned(items: Sequence[Item]) -> Table:
    words = [list(re.finditer(r"[^\s|]+", item.raw)) for item in items]
    if len({len(row) for row in words if row}) == 1:
        return [(item.line, [w[0] for w in row]) for item, row in zip(items, words, strict=True)]
    numbers = [[word for word in row if starts_as_clue(word[0])] for row in words]
    inked = {at for row in numbers for word in row for at in range(*word.span())}
    starts = [at for at in sorted(inked) if at - 1 not in inked]
    if len(starts) * len(items) > MAX_CELLS:
        return []
    columns = {start: number for number, start in enumerate(starts)}
    for at in sorted(inked):
        columns.setdefault(at, columns.get(at - 1, 0))
    rows: Table = []
    for item, row in zip(items, numbers, strict=True):
        cells = [""] * len(starts)
        for word in row:
            column = columns[word.start()]
            cells[column] = f"{cells[column]} {word[0]}".lstrip()
        rows.append((item.line, cells))
    return rows
