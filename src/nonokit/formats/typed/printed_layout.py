"""A spreadsheet laid out like the printed puzzle, or with the two lists side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from nonokit.caps import CAPS
from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.arbiter.assumptions import Assumptions, objection_to
from nonokit.formats.spelling.sections import without_ends
from nonokit.formats.spelling.words import date_in, heading, words_of
from nonokit.formats.typed.intermediate import Body
from nonokit.formats.typed.lines import Item, Kind, fault_in, item_of
from nonokit.formats.typed.tables import MAX_CELLS, Table, table_of
from nonokit.grid import FILLED, UNKNOWN

_MOST_CORNERS, _MOST_ABOVE = 4, 20


class _Row(NamedTuple):
    line: int
    clues: dict[int, str]
    """The cells that hold numbers, by their columns."""
    cells: dict[int, str]
    """All the cells that hold anything, by their columns."""

    def within(self, columns: range) -> "_Row":
        clues, cells = ({x: c for x, c in some.items() if x in columns} for some in self[1:])
        return _Row(self.line, clues, cells)


def sheet_bodies(items: Sequence[Item]) -> Iterator[Body]:
    """Reads the lines as a sheet, if some numbers stand further in or two headings share a line."""
    indents = {len(i.raw) - len(i.raw.lstrip(' \t,;"|')) for i in items if i.text}
    words = [words_of(item.text) for item in items[:_MOST_ABOVE] if item.kind is Kind.PROSE]
    axes = [{named.axis for word in line if (named := heading(word))} for line in words if line[1:]]
    if len(indents) > 1 or any(len(found) == 2 for found in axes):
        table = table_of([item for item in items if not _is_border(item)])
        yield from _side_by_side(table)
        if len(indents) > 1:
            yield from _with_blots(table) or _printed(table)
    elif _has_zero_corner(items):
        rows = table_of(items)
        yield from _printed(
            [(line, [cell.strip("0.") and cell for cell in cells]) for line, cells in rows]
        )


def _has_zero_corner(items: Sequence[Item]) -> bool:
    """Whether the sheet seems to have been saved as a matrix, with 0 in every empty cell."""
    texts = [item.text for item in items if item.kind is Kind.NUMBERS]
    return (
        len(texts) > 2
        and texts[0].startswith("0")
        and texts[-1].endswith("0")
        and len(texts[-1]) > 4
    )


def _is_border(item: Item) -> bool:
    return item.kind is Kind.RULE and "--" in item.text


def clue_item(line: int, cells: Iterable[str]) -> Item:
    """Joins the cells of one clue into a line of text. If they are all empty, so is the clue."""
    text = " ".join(cell for cell in cells if cell not in ("", "-", ".", "_"))
    item = item_of((line, text or "0"))
    if item.kind is not Kind.NUMBERS:
        raise fault_in(item)
    return item


def _side_by_side(table: Table) -> Iterator[Body]:
    for y, (_, cells) in enumerate(table[:_MOST_ABOVE]):
        found = [(x, named.axis) for x, cell in enumerate(cells) if (named := heading(cell))]
        if len(found) == 2 and found[0][1] != found[1][1]:
            (left, axis), (right, _) = found
            lists = []
            for span in slice(left, right), slice(right, None):
                rows = [(line, row[span]) for line, row in table[y + 1 :]]
                while rows and not any(_is_clue(cell) for cell in rows[-1][1]):
                    rows.pop()
                lists.append([item_of((line, " ".join(row))) for line, row in rows])
            if all(lists) and all(item.kind is not Kind.PROSE for part in lists for item in part):
                body = Body([], axis, assumed=assume.SIDE_BY_SIDE.made())
                _refuse_numbers([(line, row[:left]) for line, row in table[y + 1 :]])
                yield body.of_halves(*lists)
            return


def _refuse_numbers(margin: Table) -> None:
    """To the left of the lists there may be only the lines' own numbers."""
    cells = [(line, cell) for line, row in margin for cell in row if _is_clue(cell)]
    for (_, above), (line, cell) in pairwise(cells):
        if not (above.isdigit() and cell.isdigit() and len(cell) < 9 and int(cell) > int(above)):
            raise ParseError(f"{quoted(cell)} could be a clue, but it is under no heading", line)


def _is_clue(cell: str) -> bool:
    if not cell or cell.isdigit():
        return bool(cell)
    return item_of((1, cell)).kind is Kind.NUMBERS or bool(date_in(cell))


def _with_blots(table: Table) -> list[Body]:
    """Reads each `#` as a blot, as webpbn writes one, unless the grid itself is drawn with them."""
    if not any(FILLED in cells for _, cells in table):
        return []
    blotted = [
        (line, [UNKNOWN + FILLED if cell == FILLED else cell for cell in cells])
        for line, cells in table
    ]
    return [
        body.also(assume.HASH_IS_A_BLOT.made())
        for body in _printed(blotted)
        if not assume.GRID_HAS_NUMBERS.is_among(body.assumed)
    ]


def _printed(table: Table) -> Iterator[Body]:
    filled = [(line, {x: cell for x, cell in enumerate(cells) if cell}) for line, cells in table]
    rows = [
        _Row(line, {x: c for x, c in cells.items() if _is_clue(c)}, cells) for line, cells in filled
    ]
    rows = without_ends(rows, lambda row: not row.clues)
    if not 2 <= len(rows) <= 2 * MAX_SIDE:
        return
    assumed = assume.PRINTED_SHEET.made()
    yield from _at_corners(rows, assumed)
    # A number or a date may be a title, and a program may have numbered the columns.
    line, first, _ = rows[0]
    if len(first) == 1 or list(first.values()) == list(map(str, range(len(first)))):
        assumed += assume.SHEET_HAS_TITLE.made(line, at=line)
        for body in _at_corners(without_ends(rows[1:], lambda row: not row.clues), assumed):
            yield body._replace(used=body.used | {line}) if len(first) > 1 else body


def _at_corners(rows: Sequence[_Row], assumed: Assumptions) -> Iterator[Body]:
    cuts = (_cut(rows[:top], rows[top:], left, assumed) for top, left in _corners(rows))
    return islice(filter(None, cuts), _MOST_CORNERS)


def _corners(rows: Sequence[_Row]) -> Iterator[tuple[int, int]]:
    """Yields each row that has a number to the left of all above it, with where those begin."""
    left = min(rows[0].clues)
    for y, row in enumerate(rows):
        if (start := min(row.clues, default=left)) < left:
            yield y, left
            left = start


def _cut(
    above: Sequence[_Row], beside: Sequence[_Row], left: int, assumed: Assumptions
) -> Body | None:
    """Reads the clues, if the columns' are `above` and the grid starts in the column `left`."""
    inside = (cell for row in beside for x, cell in row.clues.items() if x >= left)
    if any(cell not in ("0", "1", *CAPS) for cell in inside):
        return None
    if any(max(row.clues, default=0) >= left for row in beside):
        assumed += assume.GRID_HAS_NUMBERS.made(beside[0].line)
    tops = [row.within(range(left, MAX_CELLS)) for row in above]
    sides = without_ends((row.within(range(left)) for row in beside), lambda row: not row.clues)
    for line, clues, cells in [*tops, *sides]:
        for x, cell in cells.items():
            if len(cell) > 4 and date_in(cell):
                raise fault_in(Item(line, Kind.PROSE, cell))
            is_word = x not in clues and any(map(str.isalnum, cell)) and not heading(cell)
            is_word = is_word or cell == FILLED
            if is_word and not objection_to(assumed):
                assumed += assume.SHEET_HAS_WORDS.made(line, fault_in(Item(line, Kind.PROSE, cell)))
    written = without_ends(tops, lambda row: not row.clues)
    # A gap between the clues and the grid is an empty line, unless those are written as 0.
    if not any("0" in row.clues.values() for row in [*tops, *sides]):
        left, sides = max(x for row in sides for x in row.clues) + 1, tops[len(written) :] + sides
    right = max(x for row in written for x in row.clues) + 1
    rows = [clue_item(row.line, row.clues.values()) for row in sides]
    columns = [
        clue_item(written[-1].line, [row.clues.get(x, "") for row in written])
        for x in range(left, right)
    ]
    used = frozenset(range(above[0].line, beside[-1].line + 1))
    return Body([], "row", assumed=assumed, used=used).of_halves(rows, columns)
