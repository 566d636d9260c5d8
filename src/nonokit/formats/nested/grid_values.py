"""A value as a picture: rows of numbers, of booleans or of signs."""

import re
from collections import Counter
from collections.abc import Mapping

from nonokit.errors import PuzzleError, quoted
from nonokit.formats.arbiter import assumptions as assume
from nonokit.formats.base import Reading
from nonokit.formats.spelling.blocks import palette_for
from nonokit.formats.spelling.colors import lost_background
from nonokit.formats.typed.text_pictures import are_signs, read_rows
from nonokit.grid import BLANK, UNKNOWN
from nonokit.palette import MAX_COLORS
from nonokit.puzzle import Puzzle

Rows = list[list[str]]
"""The text of each cell."""

_NUMBERS = {number: str(number) for number in range(100)}


def rows_in(value: object, width: int | None) -> Rows | None:
    """Reads a value as a picture's rows, or returns None. `width` cuts a flat list into rows."""
    if isinstance(value, str) and len(value) > 3:
        value = value.split() if len(value.split()) > 1 or not width else list(value)
    if not isinstance(value, list) or len(value) < 2:
        return None
    if width and len(value) > width and (cells := _cells(value)) and max(map(len, cells)) == 1:
        return [cells[at : at + width] for at in range(0, len(cells), width)]
    rows = []
    for row in value:
        if (cells := list(row) if isinstance(row, str) else _cells(row)) is None:
            return None
        rows.append(cells)
    return rows


def _cells(row: object) -> list[str] | None:
    if not isinstance(row, list):
        return None
    if {int, bool}.issuperset(map(type, row)):
        return list(map(_NUMBERS.__getitem__, row)) if _NUMBERS.keys() >= set(row) else None
    cells = [str(int(cell)) if isinstance(cell, int) and abs(cell) < 100 else cell for cell in row]
    is_row = all(isinstance(cell, str) and (len(cell) == 1 or _is_number(cell)) for cell in cells)
    return cells if is_row else None


def _is_number(cell: str) -> bool:
    return len(cell) < 3 and cell.isascii() and cell.isdigit()


def is_plain_picture(rows: Rows) -> bool:
    """Whether the rows can only be a picture, whatever they are called."""
    texts = ["".join(row) for row in rows]
    cells = {cell for row in rows for cell in row}
    widths = Counter(map(len, rows))
    is_even = widths.total() - max(widths.values()) <= (len(rows) > 2) and max(widths) > 1
    if all(map(_is_number, cells)):
        return cells == {"0", "1"} and is_even
    if are_signs(texts):
        return is_even or not cells & set("01")
    # Letters are colours if blanks are strewn among them, as they are not in a list of files.
    blanks = {tuple(at for at, cell in enumerate(row) if cell == BLANK) for row in rows}
    is_wordless = not any(map(str.isdigit, cells)) and cells.isdisjoint(" /,")
    return (
        is_even
        and is_wordless
        and len(blanks) > 1
        and 8 * "".join(texts).count(BLANK) > sum(map(len, rows))
    )


def may_be_picture(rows: Rows) -> bool:
    """Whether the rows would be taken for a picture if their name said that they were one."""
    cells = {cell for row in rows for cell in row}
    if all(map(_is_number, cells)):
        is_even = len(set(map(len, rows))) == 1
        return cells > {"0"} if max(cells, default="") > "1" or not is_even else "1" in cells
    return cells.isdisjoint(" /,") and BLANK in cells and bool(cells - {BLANK, UNKNOWN})


def picture_reading(rows: Rows, shades: Mapping[str, str], name: str) -> Reading:
    assumed = assume.PICTURE_AMONG_VALUES.made(name=quoted(name) if name else "this")
    cells = {cell for row in rows for cell in row}
    if cells <= {"0", "1"} or not all(map(_is_number, cells)):
        puzzle = read_rows(["".join(row) for row in rows], shades).puzzle
        declared = {letter: shades.get(letter, rgb) for letter, rgb in puzzle.palette.items()}
        return Reading(puzzle.replace(palette=declared), assumed)
    if len(cells) > MAX_COLORS + 1:
        raise PuzzleError(f"there are more than {MAX_COLORS} colours, which is the limit")
    palette = palette_for(sorted(cells - {"0"}, key=int), shades)
    goal = ["".join(palette.letters.get(cell, BLANK) for cell in row) for row in rows]
    # This raises an error that names any row of the wrong length.
    read_rows([re.sub("[^.]", "#", row) for row in goal])
    assumed += assume.NUMBERS_ARE_COLORS.made()
    lost = lost_background(shades.get("0") if str(len(shades) - 1) in cells else None)
    return Reading(Puzzle.from_goal(goal, palette=palette.colors), assumed, lost=lost)
