"""A player's marks: a row a line, `#` filled (or a colour's letter), `.` blank, `?` unknown.

In colour, a line such as `r2c3: .b` gives the options that are left for an unknown cell. No row
looks like that, since a digit cannot name a colour.
"""

import os
import re

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.files.opening import Tell, source_of, text_in
from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid
from nonokit.hexagon import Hexagon
from nonokit.puzzle import Puzzle, check_grid, geometry_of

_FILLS, _CROSSES, _OPEN = "█■⬛", "×✕✖✗❌", "_-·□⬜"
_AS_EMOJI = "\ufe0f"
_PARTLY_KNOWN = re.compile(r"\s*r([0-9]{1,9})c([0-9]{1,9}): *(\S+)\s*")


def read_marks(
    path: str | os.PathLike[str],
    puzzle: Puzzle,
    encoding: str | None = None,
    tell: Tell | None = None,
) -> Grid:
    """Returns the marks in a file, or on standard input for `-`.

    The options are those of `text_in`.
    """
    text = text_in(os.fspath(path), encoding, tell)
    try:
        return parse_marks(text, puzzle)
    except ParseError as error:
        raise error.in_source(source_of(os.fspath(path))) from None


def parse_marks(text: str, puzzle: Puzzle) -> Grid:
    """Returns the marks in a text.

    Cells may be spaced out, and the rows may be a JSON list of strings. A triddler's rows may be
    indented or not.
    """
    known = {*puzzle.symbols, UNKNOWN}
    if _AS_EMOJI not in known:
        text = text.replace(_AS_EMOJI, "")
    lines = list(enumerate(text.removeprefix("\ufeff").splitlines(), 1))
    if text.lstrip().startswith("[") and "[" not in known:
        lines = [(number, row) for number, line in lines for row in re.findall('"(.*?)"', line)]
    partly_known = (_PARTLY_KNOWN.fullmatch(line) for _, line in lines)
    narrowed = {(int(m[1]) - 1, int(m[2]) - 1): m[3] for m in partly_known if m}
    lines = [(number, line) for number, line in lines if not _PARTLY_KNOWN.fullmatch(line)]
    meanings = _meanings(set().union(*(line for _, line in lines)), puzzle)
    geometry, rows = geometry_of(puzzle), list[str]()
    for number, line in lines:
        row = "".join(cell for cell in line if cell in known or not re.match(r"[\s,;]", cell))
        row = row.translate(meanings)
        if strange := [cell for cell in row if cell not in known]:
            filled = " or ".join(puzzle.symbols[1:])
            key = f"{filled} for filled, {BLANK} for blank and {UNKNOWN} for unknown"
            raise ParseError(f"{strange[0]!r} is not a mark; write {key}", number)
        if not row:
            continue
        if len(row) != (width := geometry.size(min(len(rows), puzzle.height - 1))):
            where = " there" if isinstance(geometry, Hexagon) else ""
            cause = f"this row has {len(row)} marks, but the puzzle is {width} wide{where}"
            raise ParseError(cause, number)
        rows.append(row)
    try:
        if isinstance(geometry, Hexagon):
            rows = geometry.laid_out(rows, "marks")
        marks = Grid(rows, narrowed)
        check_grid(puzzle, marks, "marks")
    except PuzzleError as error:
        raise ParseError(str(error)) from None
    return marks


def lines_of_marks(marks: Grid) -> list[str]:
    """Returns the lines from which `parse_marks` gets these very marks."""
    narrowed = (f"r{r + 1}c{c + 1}: {options}" for (r, c), options in marks.narrowed.items())
    return [*marks.rows, *narrowed]


def _meanings(signs: set[str], puzzle: Puzzle) -> dict[int, str]:
    """Returns what the signs that are not the puzzle's own stand for."""
    spare = signs - set(puzzle.symbols)
    meanings = dict.fromkeys(spare & set(_FILLS), FILLED)
    # Alone, an X tells nothing: some players fill with it, and others cross with it.
    is_filling = meanings or signs & set(puzzle.symbols[1:])
    crosses = spare & set(_CROSSES + "xX" if is_filling else _CROSSES)
    meanings |= dict.fromkeys(crosses, BLANK)
    # Whoever writes crosses, and no `?`, has the dots left for the cells still open.
    if crosses and UNKNOWN not in signs:
        meanings |= dict.fromkeys(BLANK + "".join(spare & set(_OPEN)), UNKNOWN)
    return {ord(sign): meaning for sign, meaning in meanings.items()}
