"""`.non` in its four dialects, and `.nonpack`: keywords, then lists headed `rows` and `columns`."""

import re
from collections.abc import Iterator
from typing import Any

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Format, Found, Reading, TextLine, deferred
from nonokit.formats.spelling.numbers import (
    Counted,
    checked_side,
    clue_lines,
    counted,
    one_line,
    puzzle_from,
    rows_from_cells,
)
from nonokit.formats.spelling.sections import SEPARATOR, non_blank, sections
from nonokit.grid import BLANK, FILLED
from nonokit.palette import BLACK
from nonokit.puzzle import Puzzle

_SIZES = {"rows": "height", "columns": "width"}
_CREDITS = {"title": "title", "by": "author", "copyright": "copyright", "license": "license"}
_KEYWORDS = {*_SIZES, *_SIZES.values(), *_CREDITS, "goal", "saved", "color", "catalogue"}
_WITH_LINES = {*_SIZES, "goal", "saved"}
_REMARK = r"[^\W\d]{2}|^\s*[-=*_]{3,}\s*$"
_CELLS = str.maketrans("01", BLANK + FILLED)
_DIGITS = str.maketrans(BLANK + FILLED, "01")

Item = tuple[int, str, list[TextLine]]
"""A keyword's line number, the rest of its line, and the lines up to the next keyword."""


def _read(lines: Iterator[TextLine]) -> Found:
    return deferred(_read_one, sections(lines, lambda text: text.startswith(SEPARATOR), keep=False))


def _read_one(lines: list[TextLine]) -> Reading:
    items, colors, unused = _items(lines)
    _drop_spacing(items, lines)
    (rows, assumed), (columns, more) = _clues(items, "rows"), _clues(items, "columns")
    start = items["rows"][0]
    details: dict[str, Any] = {
        field: _unquoted(items[keyword][1]) or None
        for keyword, field in _CREDITS.items()
        if keyword in items
    }
    grids: dict[str, list[str]] = {
        name: rows_from_cells(_cells(items[name]), len(columns), len(rows), name, items[name][0])
        for name in ("goal", "saved")
        if name in items
    }
    if colors or "".join([text for _, text in [*rows, *columns]]).strip("0123456789, \t"):
        from nonokit.formats.kinds.non_colors import colored_puzzle

        puzzle, lost = colored_puzzle(colors, rows, columns, start, grids, details)
        return Reading(puzzle, assumed + more, unused=unused, lost=lost)
    for name, grid in grids.items():
        details[name] = [
            # In black and white, any letter is a filled cell.
            re.sub("[^.?]", FILLED, row) if row.strip("#.") else row
            for row in grid
        ]
    return Reading(puzzle_from(rows, columns, start, **details), assumed + more, unused=unused)


def _items(lines: list[TextLine]) -> tuple[dict[str, Item], list[TextLine], tuple[TextLine, ...]]:
    """Sorts the lines into what follows each keyword, the `color` lines, and the unused lines."""
    items: dict[str, Item] = {}
    colors: list[TextLine] = []
    names = {"black"}
    unused: list[TextLine] = []
    body = unused
    current = ""
    for line in lines:
        number, text = line
        first = text.lstrip()[:1]
        if not first.isalpha():
            # A line that is not recognised, such as a remark in brackets, is ignored.
            is_remark = current in _SIZES and not first.isdigit() and re.search(_REMARK, text)
            if first != "#" and not is_remark:
                body.append(line)
            continue
        keyword, *rest = text.split(maxsplit=1)
        keyword, value = keyword.lower().removesuffix(":"), "".join(rest).strip()
        keyword = {"cols": "columns", "colour": "color", "licence": "license"}.get(keyword, keyword)
        # Nonny starts a clue with a colour's name, and a goal may run on over several lines.
        if keyword not in _KEYWORDS and (
            (current in _SIZES and re.split(r"[\d:]", keyword)[0] in names)
            or (current == "goal" and not value)
        ):
            body.append(line)
            continue
        current, body = keyword, [] if keyword in _WITH_LINES else unused
        if keyword == "color":
            colors.append((number, value))
            names.update(value.lower().split()[:1])
        # `rows 5` only states the size in one dialect, so a bare `rows` may yet follow.
        if keyword in items and (
            keyword in _SIZES.values() or (keyword in _SIZES and non_blank(items[keyword][2]))
        ):
            raise ParseError(
                f"'{keyword}' comes a second time; join puzzles by {SEPARATOR}", number
            )
        if keyword in _SIZES and value:
            items.setdefault(_SIZES[keyword], (number, value, []))
        items[keyword] = number, value, body
    return items, colors, tuple(non_blank(unused))


def _drop_spacing(items: dict[str, Item], lines: list[TextLine]) -> None:
    """If a blank line stands above the first heading, the one above the next is spacing too."""
    first = min((items[heading] for heading in _SIZES if heading in items), default=None)
    if first and first[2] and first[0] > lines[0][0]:
        above = lines[first[0] - lines[0][0] - 1]
        if not above[1].strip() and not first[2][-1][1].strip():
            first[2].pop()


def _clues(items: dict[str, Item], heading: str) -> Counted:
    if heading not in items:
        last = max((number for number, *_ in items.values()), default=1)
        raise ParseError(f"there is no list headed '{heading}'", last)
    start, value, lines = items[heading]
    name = _SIZES[heading]
    if name not in items:
        raise ParseError(f"the {heading} come with no '{name}'", start)
    stated, text, _ = items[name]
    size = checked_side(text.strip('"'), name, stated)
    if value and value != text:
        raise ParseError(f"the {name} is {size}, but this says {quoted(value)}", start)
    try:
        return counted(lines, size, heading, start)
    except ParseError:
        cause = f"the {name} is {size}, but {len(non_blank(lines))} {heading} follow"
        raise ParseError(cause, start) from None


def _cells(item: Item) -> str:
    _, first, rest = item
    text = "".join([first, *(text for _, text in rest)])
    if text.count('"') > 1:
        text = text[: text.rindex('"')]
    return "".join(text.replace('"', "").split()).translate(_CELLS)


def _unquoted(text: str) -> str:
    if len(text) > 1 and text[0] + text[-1] in ('""', "“”"):
        text = text[1:-1].replace('\\"', '"')
    if "&" not in text:
        return text
    from html import unescape

    # Only whole entities are replaced, since `unescape` alone would turn "R&copy" into "R©".
    return re.sub(r"&#?\w{1,30};", lambda entity: unescape(entity[0]), text)


def _write(puzzle: Puzzle) -> str:
    if puzzle.palette:
        from nonokit.formats.spelling.colors import relettered

        puzzle = relettered(puzzle, ',;"')
    lines = []
    for keyword, field in _CREDITS.items():
        if credit := getattr(puzzle, field):
            text = re.sub(r"&(?=#?\w+;)", "&amp;", one_line(credit)).replace('"', "&quot;")
            # A licence's SPDX code is written without quotes.
            is_code = keyword == "license" and re.fullmatch(r"[\w.+-]+", text)
            lines.append(f"{keyword} {text}" if is_code else f'{keyword} "{text}"')
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    lines += [f"color {c} {rgb}" for c, rgb in puzzle.palette.items() if c + rgb != FILLED + BLACK]
    lines += ["", "rows", clue_lines(puzzle.rows, ","), "columns", clue_lines(puzzle.columns, ",")]
    for name in "goal", "saved":
        if grid := getattr(puzzle, name):
            lines.append(f'{name} "{"".join(grid).translate(_DIGITS)}"')
    return "\n".join(lines).rstrip("\n") + "\n"


FORMAT = Format(
    _read,
    _write,
    ("clues", "colour", "palette", "goal", "saved", *_CREDITS.values()),
    SEPARATOR + "\n",
    credit=one_line,
)
