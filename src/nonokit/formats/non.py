"""`.non`: keywords for the size and the credits, then lists headed `rows` and `columns`."""

import re
from collections.abc import Iterator
from typing import Any

from nonokit.errors import ParseError
from nonokit.formats.base import Format, TextLine, puzzle_from, whole_number
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import MAX_SIDE, Puzzle

_SIZES = {"rows": "height", "columns": "width"}
_CREDITS = {"title": "title", "by": "author", "copyright": "copyright", "license": "license"}
_KEYWORD = re.compile(r"\s*([A-Za-z]\w*)\s*(.*?)\s*")

Item = tuple[int, str, list[TextLine]]
"""A keyword's line number, the rest of its line, and the lines up to the next keyword."""


def _detect(head: str) -> bool:
    return re.search(r"(?im)^[ \t]*(width|height|rows|columns)\b", head) is not None


def _read(lines: Iterator[TextLine]) -> Iterator[Puzzle]:
    items = _items(lines)
    if "color" in items:
        raise ParseError("colour is not read from .non files", items["color"][0])
    rows, columns = _clues(items, "rows"), _clues(items, "columns")
    details: dict[str, Any] = {
        field: _unquoted(items[keyword][1])
        for keyword, field in _CREDITS.items()
        if keyword in items
    }
    if "goal" in items:
        details["goal"] = _goal(items["goal"], len(columns), len(rows))
    yield puzzle_from(rows, columns, items["rows"][0], **details)


def _items(lines: Iterator[TextLine]) -> dict[str, Item]:
    items: dict[str, Item] = {}
    body: list[TextLine] = []
    for number, text in lines:
        if not (match := _KEYWORD.fullmatch(text)):
            if not text.lstrip().startswith("#"):
                body.append((number, text))
            continue
        keyword, body = match[1].lower(), []
        if keyword in _SIZES and match[2]:  # `rows 5` states the size, and may open the list too
            items.setdefault(_SIZES[keyword], (number, match[2], []))
        elif (
            keyword in (*_SIZES, *_SIZES.values())
            and keyword in items
            and (keyword not in _SIZES or any(text.strip() for _, text in items[keyword][2]))
        ):
            raise ParseError(f"'{keyword}' comes a second time", number)
        items[keyword] = number, match[2], body
    return items


def _clues(items: dict[str, Item], heading: str) -> list[TextLine]:
    if heading not in items:
        last = max((number for number, *_ in items.values()), default=1)
        raise ParseError(f"there is no list headed '{heading}'", last)
    start, _, lines = items[heading]
    if _SIZES[heading] not in items:
        raise ParseError(f"the {heading} come with no '{_SIZES[heading]}'", start)
    stated, text, _ = items[_SIZES[heading]]
    size = whole_number(text, stated)
    if not 1 <= size <= MAX_SIDE:
        raise ParseError(f"the {_SIZES[heading]} must be from 1 to {MAX_SIDE:,}", stated)
    # Some dialects write an empty clue as a blank line, and others use blank lines as spacing.
    written = [line for line in lines if line[1].strip()]
    if len(written) == size:
        return written
    if len(lines) >= size and not any(text.strip() for _, text in lines[size:]):
        return lines[:size]
    raise ParseError(f"the {_SIZES[heading]} is {size}, but {len(written)} {heading} follow", start)


def _goal(item: Item, width: int, height: int) -> list[str]:
    start, first, rest = item
    digits = re.sub(r'[\s"]', "", "".join([first, *(text for _, text in rest)]))
    if len(digits) != width * height:
        raise ParseError(f"the goal has {len(digits)} cells, not {width * height}", start)
    cells = re.sub("[^0]", FILLED, digits).replace("0", BLANK)
    return [cells[i : i + width] for i in range(0, len(cells), width)]


def _unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if "&" not in text:
        return text
    from html import unescape

    return unescape(text)


def _lines(clues, joint):
    return "".join((joint.join(map(str, clue)) or "0") + "\n" for clue in clues)


def _write(p):
    text = "".join(f'{k} "{getattr(p, f)}"\n' for k, f in _CREDITS.items() if getattr(p, f))
    text += f"width {p.width}\nheight {p.height}\n\nrows\n{_lines(p.rows, ',')}\ncolumns\n{_lines(p.columns, ',')}"
    return text + ('\ngoal "' + "".join(p.goal).replace("#", "1").replace(".", "0") + '"\n' if p.goal else "")


FORMAT = Format(_detect, _read, _write, ("clues", "goal", *_CREDITS.values()), "====\n")
