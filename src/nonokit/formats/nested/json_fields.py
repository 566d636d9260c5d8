"""The keys of nonokit's own JSON object, and the puzzle that they make."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, at_line
from nonokit.formats.spelling.numbers import rows_from_cells
from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid
from nonokit.hexagon import Sides
from nonokit.puzzle import CREDITS, GRIDS, Puzzle, geometry_of
from nonokit.variants import Variant

LISTS = {
    "rows": r"rows?(?:hints|clues)?|ver",
    "columns": r"col(?:umn)?s?(?:hints|clues)?|hor",
}
DETAILS = ("palette", *GRIDS, *CREDITS, "narrowed")
# In a draft's file, this member holds what only the editor needs, and is no part of the puzzle.
DRAFT = "nonokit_draft"
# Other programs have keys such as `top` too, but every triddler has rows on one of these sides.
_ROW_SIDES = ("topleft", "bottomleft")
_CONTENT = {1: FILLED, -1: BLANK, 0: UNKNOWN}


@lru_cache(maxsize=256)
def field_of(key: str) -> str | None:
    """Returns the puzzle's name for what a key holds, or None if it is to be ignored."""
    key = _plain(key).replace("licence", "license")
    if key in (*LISTS, *DETAILS, "content"):
        return key
    return next((name for name, spellings in LISTS.items() if re.fullmatch(spellings, key)), None)


@lru_cache(maxsize=256)
def _plain(key: str) -> str:
    return key.lower().replace("_", "")


def triddler_keys(values: Sequence[tuple[str, Any]]) -> set[str]:
    """Returns the keys that belong to a triddler, if these values hold one."""
    # A pair of coordinates may have such a name too, but is no list of clues.
    has_rows = any(
        _plain(key) in _ROW_SIDES
        and isinstance(item, list)
        and any(clue is None or isinstance(clue, list) for clue in item)
        for key, item in values
    )
    if not has_rows:
        return set()
    return {key for key, _ in values if _plain(key) in Sides._fields or field_of(key)}


def triddler_of(values: Iterable[tuple[str, Any]], details: dict[str, Any], line: int) -> Puzzle:
    """`details` are fields from further out in the document, which its own keys overrule."""
    from nonokit.triddler import Triddler

    fields = details | fields_in(values, line, Sides._fields)
    if strange := [name for name in (*LISTS, "content") if name in fields]:
        cause = f"this has a triddler's lists of clues, so it cannot also have {strange[0]!r}"
        raise ParseError(cause, line)
    return _made(Triddler, fields, line)


def fields_in(
    values: Iterable[tuple[str, Any]], line: int, sides: Collection[str] = ()
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, item in values:
        name = _plain(key) if sides and _plain(key) in sides else field_of(key)
        if name is None or (name in LISTS and type(item) is int):
            # A number, as in `rows: 5`, is only a size.
            _check_depth(item, MAX_DEPTH - 1)
        elif name in fields:
            raise ParseError(f"the {name} come twice, the second time as {quoted(key)}", line)
        else:
            fields[name] = item
    return fields


def puzzle_of(fields: dict[str, Any], line: int | None) -> Puzzle:
    for name in LISTS:
        if name not in fields:
            raise ParseError(f"there is no '{name}' key with a list of clues", line)
    return _made(Puzzle, fields, line)


def _made(kind: type[Puzzle], fields: dict[str, Any], line: int | None) -> Puzzle:
    fields = dict(fields)
    content, narrowed = fields.pop("content", None), fields.pop("narrowed", None)
    try:
        for name in GRIDS:
            _check_strings(name, fields.get(name))
        puzzle = kind(**fields)
        if puzzle.variant is Variant.BLOTS:
            _refuse_lone_query(fields, puzzle)
        if content:
            puzzle = puzzle.replace(givens=_givens(content, puzzle, line))
        return puzzle.replace(**_narrowed(narrowed, puzzle)) if narrowed else puzzle
    except PuzzleError as error:
        raise at_line(error, line) from None


def _refuse_lone_query(fields: dict[str, Any], puzzle: Puzzle) -> None:
    """`["?"]` may as well mean a withheld clue as a blot, and the two give different verdicts."""
    for name, lines in zip(LISTS, geometry_of(puzzle).directions, strict=True):
        if [UNKNOWN] in fields[name]:
            line = geometry_of(puzzle).line(lines[fields[name].index([UNKNOWN])])
            raise PuzzleError(
                f'{line} is ["?"]; write null for a withheld clue, or [["?", "#"]] for one blot'
            )


def _check_strings(name: str, grid: object) -> None:
    """Refuses the other grids that Python takes, since in a file 0 may as well mean undecided."""
    if grid is None or isinstance(grid, Grid):
        return
    if not isinstance(grid, list | tuple):
        raise PuzzleError(f"a grid is a list of strings, one for each row, not {quoted(grid)}")
    for number, row in enumerate(grid, 1):
        if not isinstance(row, str):
            raise PuzzleError(f"row {number} of the {name} grid is {quoted(row)}, not a string")


def _check_depth(value: object, room: int) -> None:
    if isinstance(value, list | dict):
        if not room:
            raise PuzzleError(TOO_DEEP)
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, room - 1)


def _givens(content: object, puzzle: Puzzle, line: int | None) -> Grid | None:
    """Reads given cells from the flat list that npm's nonogram-solver starts from."""
    if not isinstance(content, list) or any(type(n) is not int or abs(n) > 1 for n in content):
        raise PuzzleError("the content must be a list of 1 (filled), -1 (blank) and 0 (unknown)")
    cells = "".join(_CONTENT[cell] for cell in content)
    rows = rows_from_cells(cells, puzzle.width, puzzle.height, "content", line)
    return Grid(rows) if any(content) else puzzle.givens


def _narrowed(narrowed: object, puzzle: Puzzle) -> dict[str, Grid]:
    grids = {}
    for name, cells in narrowed.items() if isinstance(narrowed, dict) else [("", None)]:
        grid = getattr(puzzle, name) if name in GRIDS else None
        is_list = isinstance(cells, list) and all(
            isinstance(cell, list) and list(map(type, cell)) == [int, int, str] for cell in cells
        )
        if not (grid and is_list):
            raise PuzzleError('"narrowed" must give, for a grid, a list such as [[0, 2, ".r"]]')
        grids[name] = Grid(grid.rows, {(r, c): options for r, c, options in cells or ()})
    return grids
