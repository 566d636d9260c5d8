"""The puzzles in JSON of any shape, and in source code."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats import loose_json, registry
from nonokit.formats.base import Reading, TextLine, placed
from nonokit.formats.detecting import Outcome, better_of
from nonokit.formats.json_fields import LISTS, field_of, fields_in, fields_of, puzzle_of
from nonokit.formats.layouts.drawn import picture_in
from nonokit.formats.layouts.nested import Group, Named, groups_in, reading_of, size_of
from nonokit.formats.layouts.typed import read_typed
from nonokit.formats.layouts.words import heading
from nonokit.puzzle import CREDITS, GRIDS

_MOST_KEYS = 20  # of an outer object, which may be a long collection


def readings_in_code(lines: list[TextLine]) -> list[Outcome]:
    """At least one. Brackets that hold no literal, as in `((1 1) (3))`, are read as typed."""
    start = lines[0][0]
    literals = list(loose_json.literals(lines))
    values = [(name, value) for name, value in literals if not isinstance(value, ParseError)]
    found = list(readings_in(values, start))
    if any(isinstance(one, Reading) for one in found):
        return found
    if re.search(registry.ARRAYS, "\n".join(text for _, text in lines)[: registry.HEAD_SIZE]):
        try:
            return [better_of(ParseError(""), lambda: read_typed(lines))]
        except ParseError:
            pass
    spoilt = (value for name, value in literals if isinstance(value, ParseError) and heading(name))
    return [fault] if (fault := next(spoilt, None)) else found


def readings_in(values: Named, line: int) -> Iterator[Outcome]:
    """At least one."""
    own = [(name, value) for name, value in values if field_of(name) in LISTS]
    own = [(name, value) for name, value in own if isinstance(value, list)]
    if sorted(field_of(name) or "" for name, _ in own) == sorted(LISTS):
        sizes = [(name, value) for name, value in values if any(size_of(name, value))]
        yield _attempt(lambda: _with_own_keys(values, [*own, *sizes], line), line)
        return
    groups = groups_in(values, line)
    if not any(group.is_named for group in groups):
        pictures = list(_pictures(values, line))
        if pictures and not (len(pictures) == 2 and not any(name for name, _ in values)):
            yield from pictures
            return
    if not groups:
        yield ParseError("there is no 'rows' key with a list of clues", line)
    for group in groups:
        yield _attempt(partial(_of_group, group, line), line)


def _attempt(read: Callable[[], Reading], line: int) -> Outcome:
    try:
        return read()
    except PuzzleError as error:
        return placed(error, line)


def _with_own_keys(values: Named, lists: Named, line: int) -> Reading:
    fields = fields_in(values, line)

    def read_again() -> Reading:
        groups = groups_in(lists, line)
        if len(groups) != 1:
            raise PuzzleError("these are not lists of clues")
        return _detailed(reading_of(groups[0], line, _palette(fields)), fields, line)

    return better_of(_attempt(lambda: Reading(puzzle_of(fields, line)), line), read_again)


def _of_group(group: Group, line: int) -> Reading:
    fields = _details(group.beside)
    reading = reading_of(group, line, _palette(fields))
    if reading.order != "stated":  # then neither is it known which way up a grid is
        fields = {name: value for name, value in fields.items() if name in CREDITS}
    return _detailed(reading, fields, line)


def _details(values: Named) -> dict[str, Any]:
    """Another program's keys may hold anything, so only values of the right kind are taken."""
    fields: dict[str, Any] = {}
    for key, value in values:
        name = "title" if key.lower() == "name" else field_of(key) or ""
        if _is_of_its_kind(name, value):
            fields.setdefault(name, value)
    return fields


def _is_of_its_kind(name: str, value: object) -> bool:
    if name in (*GRIDS, "content"):
        cell = int if name == "content" else str
        return isinstance(value, list) and all(type(item) is cell for item in value)
    if name in CREDITS:
        return isinstance(value, str)
    return name in ("palette", "narrowed") and isinstance(value, dict)


def _palette(fields: dict[str, Any]) -> dict[str, str]:
    palette = fields.get("palette")
    return palette if isinstance(palette, dict) else {}


def _detailed(reading: Reading, fields: dict[str, Any], line: int) -> Reading:
    found = fields_of(reading.puzzle)
    clues = {name: found[name] for name in (*LISTS, "palette") if name in found}
    return reading._replace(puzzle=puzzle_of(found | fields | clues, line))


def _pictures(values: Named, line: int, outer: Named = ()) -> Iterator[Outcome]:
    """Rows of 0 and 1, of booleans or of signs. Of several in one object, the first is taken."""
    beside = [*values, *outer[:_MOST_KEYS]]
    width = next((size.width for pair in beside if (size := size_of(*pair)).width), None)
    for name, value in values:
        rows = _picture_rows(value, width)
        if rows and (picture := picture_in([(line, row) for row in rows], margins=False)):
            yield _attempt(partial(_credited, picture, name, _details(beside)), line)
            if name:
                return
        elif isinstance(value, dict):
            yield from _pictures(list(value.items()), line, values if name else ())
        elif isinstance(value, list):
            yield from _pictures([("", v) for v in value if isinstance(v, dict | list)], line)


def _credited(picture: Reading, name: str, details: dict[str, Any]) -> Reading:
    kept = {key: value for key, value in details.items() if key in (*CREDITS, "palette")}
    assumed = f"{quoted(name) if name else 'this'} is a picture"
    return Reading(picture.puzzle.replace(**kept), (assumed,))


def _picture_rows(value: object, width: int | None) -> list[str] | None:
    if isinstance(value, str) and len(value) > 3:
        value = value.split() if len(value.split()) > 1 or not width else list(value)
    if not isinstance(value, list) or len(value) < 2:
        return None
    if width and len(value) > width and (cells := _cells(value)):
        return [cells[at : at + width] for at in range(0, len(cells), width)]
    rows = [row if isinstance(row, str) else _cells(row) for row in value]
    return None if None in rows else [row or "" for row in rows]


def _cells(row: object) -> str | None:
    if not isinstance(row, list):
        return None
    cells = [str(int(cell)) if isinstance(cell, int) and 0 <= cell <= 1 else cell for cell in row]
    return (
        "".join(cells) if all(isinstance(cell, str) and len(cell) == 1 for cell in cells) else None
    )
