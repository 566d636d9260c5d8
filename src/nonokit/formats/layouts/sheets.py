"""A spreadsheet laid out like the printed puzzle, or with the two lists side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError
from nonokit.formats.layouts.drafts import Body, Guess
from nonokit.formats.layouts.lines import Item, Kind, date_in, fault_in, item_of
from nonokit.formats.layouts.tables import Table, table_of
from nonokit.formats.layouts.words import heading, words_of

_PRINTED = "this is laid out like a printed puzzle, with the columns' clues running down"
_MOST_CORNERS, _MOST_ABOVE = 4, 20


def sheet_bodies(items: Sequence[Item]) -> Iterator[Body]:
    """Nothing unless some numbers stand further in than others, or two headings share a line."""
    indents = {len(i.raw) - len(i.raw.lstrip(' \t,;"|')) for i in items if i.text}
    words = [words_of(item.text) for item in items[:_MOST_ABOVE] if item.kind is Kind.PROSE]
    axes = [{named.axis for word in line if (named := heading(word))} for line in words if line[1:]]
    if len(indents) > 1 or any(len(found) == 2 for found in axes):
        table = table_of([item for item in items if not _is_border(item)])
        yield from _side_by_side(table)
        if len(indents) > 1:
            yield from _printed(table)
    elif _has_zero_corner(items):
        rows = table_of(items)
        yield from _printed(
            [(line, [cell.strip("0.") and cell for cell in cells]) for line, cells in rows]
        )


def _has_zero_corner(items: Sequence[Item]) -> bool:
    """As when a program saves the sheet as a matrix, with 0 in every empty cell."""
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
    """The cells of one clue, as a line of text. With nothing in them, it is an empty clue."""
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
                guess = Guess().also("the two lists stand side by side", -1).borne_out()
                yield Body([], axis, guess=guess).of_halves(*lists)
            return


def _is_clue(cell: str) -> bool:
    if not cell or cell.isdigit():
        return bool(cell)
    return item_of((1, cell)).kind is Kind.NUMBERS or bool(date_in(cell))


def _printed(table: Table) -> Iterator[Body]:
    places = [[x for x, cell in enumerate(cells) if _is_clue(cell)] for _, cells in table]
    used = [y for y, row in enumerate(places) if row]
    if not 2 <= len(used) <= 2 * MAX_SIDE:
        return
    starts = [used[0]]
    first = [cell for cell in table[used[0]][1] if cell]
    # A number or a date may be a title, and a program may have numbered the columns.
    if len(places[used[0]]) == 1 or first == list(map(str, range(len(first)))):
        starts.append(used[1])
    for start in starts:
        guess = Guess().also(_PRINTED, -1).borne_out()
        if start != used[0]:
            line = table[used[0]][0]
            guess = guess.also(f"line {line} is no clue", 1, ParseError("this is not a clue", line))
        part = table[start : used[-1] + 1]
        cuts = (_cut(part, places[start:], y - start, x, guess) for y, x in _corners(places, start))
        yield from islice(filter(None, cuts), _MOST_CORNERS)


def _corners(places: list[list[int]], start: int) -> Iterator[tuple[int, int]]:
    """Each row that has a number to the left of all those above it, with where those begin."""
    left = None
    for y, row in enumerate(places[start:], start):
        if row and left is not None and row[0] < left:
            yield y, left
        if row:
            left = row[0] if left is None else min(left, row[0])


def _cut(table: Table, places: list[list[int]], top: int, left: int, guess: Guess) -> Body | None:
    """The clues, if the first row clue is in row `top` and the first column clue in `left`."""
    inside = (table[y][1][x] for y in range(top, len(table)) for x in places[y] if x >= left)
    if any(cell not in ("0", "1") for cell in inside):
        return None
    if any(row and row[-1] >= left for row in places[top:]):
        cause = "there are numbers inside the grid"
        guess = guess.also("what is in the grid is no clue", 1, ParseError(cause, table[top][0]))
    above = [(y, x) for y in range(top) for x in places[y]]
    beside = [(y, x) for y in range(top, len(table)) for x in places[y] if x < left]
    right, bottom = max(x for _, x in above) + 1, max(y for y, _ in beside) + 1
    edge, foot = max(x for _, x in beside) + 1, max(y for y, _ in above) + 1
    # A gap between the clues and the grid is an empty line, unless those are written as 0.
    if not any(table[y][1][x] == "0" for y, x in above + beside):
        left, top = edge, foot
    for y, (line, cells) in enumerate(table[:bottom]):
        for x in range(left, right) if y < top else range(left):
            if not _is_clue(cells[x]) and any(map(str.isalnum, cells[x])) and not heading(cells[x]):
                objection = fault_in(Item(line, Kind.PROSE, cells[x]))
                guess = guess if guess.objection else guess.also("", 0, objection)
    kept = [(line, [cell if _is_clue(cell) else "" for cell in cells]) for line, cells in table]
    for line, cells in kept:
        if dated := next((c for c in cells if len(c) > 4 and date_in(c)), None):
            raise fault_in(Item(line, Kind.PROSE, dated))
    rows = [clue_item(line, cells[:left]) for line, cells in kept[top:bottom]]
    columns = [
        clue_item(table[foot - 1][0], [cells[x] for _, cells in kept[:top]])
        for x in range(left, right)
    ]
    return Body([], "row", guess=guess).of_halves(rows, columns)
