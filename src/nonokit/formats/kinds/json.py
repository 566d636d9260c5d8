"""JSON: an object with `rows` and `columns`. A collection is one such object a line."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from math import isnan
from typing import Any

from nonokit.clues import clue_as_lists
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, Format, Found, TextLine, cut, each, placed
from nonokit.formats.json_clues import lifted
from nonokit.grid import BLANK, FILLED, UNKNOWN, Grid
from nonokit.puzzle import CREDITS, GRIDS, Puzzle

_KEYS = {
    "rows": r"rows?(?:hints|clues)?|ver",
    "columns": r"col(?:umn)?s?(?:hints|clues)?|hor",
}
_DETAILS = ("palette", *GRIDS, *CREDITS)
_CONTENT = {1: FILLED, -1: BLANK, 0: UNKNOWN}
_ANOTHER = re.compile(r"\}[\s,;]*[{/#]")  # a second object, or a comment that may hide one


def _read(lines: Iterator[TextLine]) -> Found:
    first = next(line for line in lines if line[1].strip())
    if first[1].lstrip().startswith("{"):
        for section in _objects(first, lines):
            yield from _read_part(section)
        return
    from nonokit.formats import loose_json

    if first[1].lstrip().startswith("["):
        for part in loose_json.items(chain([first], lines)):
            yield from _read_part(part)
    else:
        fields = loose_json.assignments([first, *lines], lambda name: _field(name) is not None)
        yield _puzzle(fields, first[0])


def _read_part(part: list[TextLine]) -> Found:
    text = "\n".join([text for _, text in part])
    if text.rstrip(" \t\n,;").endswith("}") and not _ANOTHER.search(text):
        return each(_read_one, [part])
    return _read_all(part)


def _read_one(part: list[TextLine]) -> Puzzle:
    puzzles = [_puzzle(value, part[0][0]) for value in _values(part)]
    if len(puzzles) != 1:
        raise PuzzleError("there should be one object here, with rows and columns")
    return puzzles[0]


def _read_all(part: list[TextLine]) -> Found:
    try:
        for value in _values(part):
            yield _puzzle(value, part[0][0])
    except PuzzleError as error:
        yield placed(error, part[0][0])


def _values(part: list[TextLine]) -> list[Any]:
    try:
        return [_strictly("\n".join([text for _, text in part]))]
    except json.JSONDecodeError:
        from nonokit.formats import loose_json

        return loose_json.values(part)
    except RecursionError:
        raise PuzzleError(TOO_DEEP) from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError("the JSON has a huge number") from None


def _strictly(text: str) -> Any:
    rest, lists = lifted(text)
    if len(lists) == 2:
        value = _DECODER.decode(rest)
        # Lists that lie deeper than the puzzle's own keys are not its clues.
        keys = [key for key in value if key in _KEYS] if isinstance(value, dict) else []
        if len(keys) == 2 and all(
            isinstance(value[key], float) and isnan(value[key]) for key in keys
        ):
            return value | dict(zip(keys, lists, strict=True))
    return _DECODER.decode(text)


def _objects(first: TextLine, rest: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    """The lines of each object, found without parsing, so that a broken one spoils no other."""
    indented = first[1].partition("{")[0] + "{"
    section: list[TextLine] = []
    for number, text in chain([first], rest):
        if section and text.startswith(("{", indented)):
            yield section
            section = []
        if not section and text.rstrip().endswith("}") and text.count("{") == text.count("}"):
            yield [(number, text)]
        elif section or text.strip():
            section.append((number, text))
    if section:
        yield section


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise PuzzleError(f"the key {quoted(key)} comes twice")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


@lru_cache(maxsize=256)
def _field(key: str) -> str | None:
    """The puzzle's name for what a key holds, or None if it is to be ignored."""
    key = key.lower().replace("_", "").replace("licence", "license")
    if key in (*_KEYS, *_DETAILS, "content"):
        return key
    return next((name for name, spellings in _KEYS.items() if re.fullmatch(spellings, key)), None)


def _puzzle(value: object, line: int) -> Puzzle:
    if not isinstance(value, dict):
        raise ParseError(f"a puzzle is an object with rows and columns, not {quoted(value)}", line)
    fields: dict[str, Any] = {}
    for key, item in value.items():
        name = _field(key)
        if name is None or (name in _KEYS and type(item) is int):  # `rows: 5` is only a size
            _check_depth(item, MAX_DEPTH - 1)
        elif name in fields:
            raise ParseError(f"the {name} come twice, the second time as {quoted(key)}", line)
        else:
            fields[name] = item
    for name in _KEYS:
        if name not in fields:
            raise ParseError(f"there is no '{name}' key with a list of clues", line)
    content = fields.pop("content", None)
    try:
        puzzle = Puzzle(**fields)
        return puzzle.replace(givens=_givens(content, puzzle, line)) if content else puzzle
    except PuzzleError as error:
        raise placed(error, line) from None


def _check_depth(value: object, room: int) -> None:
    if isinstance(value, list | dict):
        if not room:
            raise PuzzleError(TOO_DEEP)
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, room - 1)


def _givens(content: object, puzzle: Puzzle, line: int) -> Grid | None:
    """The flat list of cells that npm's nonogram-solver starts from."""
    if not isinstance(content, list) or any(type(n) is not int or abs(n) > 1 for n in content):
        raise PuzzleError("the content must be a list of 1 (filled), -1 (blank) and 0 (unknown)")
    cells = "".join(_CONTENT[cell] for cell in content)
    rows = cut(cells, puzzle.width, puzzle.height, "content", line)
    return Grid(rows) if any(content) else puzzle.givens


def _write(puzzle: Puzzle) -> str:
    fields = {name: getattr(puzzle, name) for name in CREDITS}
    fields |= {name: list(map(clue_as_lists, getattr(puzzle, name))) for name in _KEYS}
    fields |= {"palette": puzzle.palette}
    fields |= {name: grid.rows for name in GRIDS if (grid := getattr(puzzle, name))}
    return json.dumps({name: value for name, value in fields.items() if value}) + "\n"


FORMAT = Format(_read, _write, ("clues", "colour", "withheld", *_DETAILS), between="")
