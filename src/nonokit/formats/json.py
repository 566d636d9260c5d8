"""JSON: an object with `rows` and `columns`. A collection is one such object a line."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.base import Format, TextLine
from nonokit.puzzle import CREDITS, Puzzle

_KEYS = {
    "rows": ("rows", "rowshints", "rowhints"),
    "columns": ("columns", "cols", "columnshints", "columnhints"),
}
_DETAILS = ("palette", "givens", "goal", *CREDITS)


def _detect(head: str) -> bool:
    return re.match(r"\s*(\{|\[\s*\{)", head) is not None


def _read(lines: Iterator[TextLine]) -> Iterator[Puzzle | ParseError]:
    import json  # only here, since every input is first tried as this format

    first = next(line for line in lines if line[1].strip())
    is_array = first[1].lstrip().startswith("[")
    for section in [[first, *lines]] if is_array else _objects(first, lines):
        start, text = section[0][0], "\n".join(text for _, text in section).rstrip()
        try:
            value = json.loads(text, object_pairs_hook=_object)
        except json.JSONDecodeError as error:
            cause = f"this is not valid JSON ({error.msg.lower()}, at column {error.colno})"
            yield ParseError(cause, start + error.lineno - 1)
        except PuzzleError as error:
            yield ParseError(str(error), start)
        except (ValueError, RecursionError):
            yield ParseError("the JSON has a huge number, or is nested too deeply", start)
        else:
            yield from (_puzzle(item, start) for item in (value if is_array else [value]))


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


def _puzzle(value: object, line: int) -> Puzzle | ParseError:
    if not isinstance(value, dict):
        return ParseError(f"a puzzle is an object with rows and columns, not {quoted(value)}", line)
    fields = {key: item for key, item in value.items() if key in _DETAILS}
    for name, spellings in _KEYS.items():
        keys = [key for key in value if key.lower() in spellings]
        if len(keys) != 1:
            cause = f"the {name} come twice" if keys else f"there is no '{name}' key"
            return ParseError(cause, line)
        fields[name] = value[keys[0]]
    try:
        return Puzzle(**fields)
    except PuzzleError as error:
        return ParseError(str(error), line)


def _write(puzzle: Puzzle) -> str:
    import json
    from nonokit.puzzle import clue_as_lists

    fields = {name: getattr(puzzle, name) for name in CREDITS}
    fields |= {name: list(map(clue_as_lists, getattr(puzzle, name))) for name in _KEYS}
    fields |= {"palette": puzzle.palette}
    fields |= {name: grid.rows for name in ("givens", "goal") if (grid := getattr(puzzle, name))}
    return json.dumps({name: value for name, value in fields.items() if value}) + "\n"


FORMAT = Format(_detect, _read, _write, ("clues", "colour", "withheld", *_DETAILS), "")
