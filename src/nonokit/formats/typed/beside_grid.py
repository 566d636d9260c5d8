"""A grid that is drawn in text, empty or solved, with the rows' clues beside it.

The columns' clues run down above it or below it, or are listed apart.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.caps import CAPS
from nonokit.errors import ParseError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.spelling.variant_blocks import BLOCK
from nonokit.formats.typed.intermediate import Body
from nonokit.formats.typed.lines import Item, Kind
from nonokit.formats.typed.printed_layout import clue_item

_CELL = r"[#Xx*@█■▪●⬛._·□░⬜○×-]"
_GRID = rf"(?<![\w.?-])\|?{_CELL}(?:[| ]?{_CELL})+(?![\w.-])\|?"


class _Row(NamedTuple):
    line: int
    cells: list[int]
    """Where each cell stands on the line."""
    clue: str


def bodies_beside_grid(items: Sequence[Item]) -> Iterator[Body]:
    rows = [row for item in items if item.text.strip("0123456789 \t,;") and (row := _row_in(item))]
    with_clues = [row for row in rows if row.clue]
    if len(with_clues) < 2:
        return
    ((width, _),) = Counter(len(row.cells) for row in with_clues).most_common(1)
    # A line of dashes is a border. Any other with as many cells is a row, even if it has no clue.
    borders = {item.line for item in items if not item.raw.strip(" -+|")}
    rows = [
        row for row in rows if row.clue or (len(row.cells) == width and row.line not in borders)
    ]
    if uneven := next((row for row in rows if len(row.cells) != width), None):
        raise ParseError(f"this row has {len(uneven.cells)} cells, and not {width}", uneven.line)
    across = [clue_item(row.line, [row.clue]) for row in rows]
    drawn = {row.line for row in rows}
    rest = [item for item in items if item.kind is Kind.NUMBERS and item.line not in drawn]
    if stray := next((item for item in rest if rows[0].line < item.line < rows[-1].line), None):
        raise ParseError(f"{quoted(stray.text)} stands among the rows of the grid", stray.line)
    body = Body([], "row", assumed=assume.BESIDE_A_GRID.made()).using(rest)
    if down := _lined_up(rest, rows[0].cells):
        yield body.of_halves(across, down)
    if len(rest) == width:
        yield body.of_halves(across, rest)


def _row_in(item: Item) -> _Row | None:
    found = re.search(_GRID, item.raw)
    if not found:
        return None
    sides = [text.strip(" \t|:") for text in (item.raw[: found.start()], item.raw[found.end() :])]
    if all(sides) or not re.fullmatch(rf"(?:(?>{BLOCK})[ ,]*)*", "".join(sides)):
        return None
    cells = [found.start() + cell.start() for cell in re.finditer(_CELL, found[0])]
    return _Row(item.line, cells, "".join(sides))


def _lined_up(items: Sequence[Item], cells: Sequence[int]) -> list[Item]:
    """Returns the clue of each column, if every number stands over or under a cell of its own."""
    columns: dict[int, list[str]] = {cell: [] for cell in cells}
    # Cells that touch leave room for one digit each.
    number = rf"[\d?{CAPS}]" if cells[1] - cells[0] == 1 else BLOCK
    for item in items:
        for found in re.finditer(number, item.raw):
            over = [at for at in range(*found.span()) if at in columns]
            if len(over) != 1:
                return []
            columns[over[0]].append(found[0])
    return [clue_item(items[0].line, clue) for clue in columns.values()] if items else []
