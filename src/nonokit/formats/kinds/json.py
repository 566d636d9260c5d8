"""JSON: an object with `rows` and `columns`. A collection is one such object a line.

A triddler has a key for each of its six sides instead.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from math import isnan
from typing import Any

from nonokit.clues import clue_as_lists
from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.formats.arbiter.plausibility import is_plainly_sound
from nonokit.formats.base import (
    TOO_DEEP,
    Annotations,
    Format,
    Found,
    Outcome,
    Reading,
    TextLine,
    at_line,
    deferred,
)
from nonokit.formats.nested.json_clues import extract_clue_lists
from nonokit.formats.nested.json_fields import (
    DETAILS,
    DRAFT,
    LISTS,
    field_of,
    fields_in,
    puzzle_of,
)
from nonokit.packed import Packed
from nonokit.puzzle import Puzzle, fields_of
from nonokit.remedies import Note
from nonokit.variants import Variant

# This matches a second object, or a comment that may hide one.
_ANOTHER = re.compile(r"\}[\s,;]*[{/#]")
_ONLY_IN_EDITOR = Note("This draft's locks or underlay were left out, as only the editor uses them")


def _read(lines: Iterator[TextLine]) -> Found:
    above, opening = _opening(lines)
    text = "".join(text for _, text in opening).lstrip()
    rest = (line for line in chain(opening, lines) if not _is_fence(line[1]))
    parts: Iterator[list[TextLine] | ParseError]
    if text.startswith("{") and text[1:].lstrip()[:1] not in tuple("{0123456789"):
        parts = _objects(next(rest), rest)
    elif text.startswith("[") and text[1:].lstrip().startswith("{"):
        from nonokit.formats.nested.literals import items

        parts = items(rest)
    else:
        from nonokit.formats.nested.readings import readings_in_code

        yield from readings_in_code([*above, *rest])
        return
    if any(text.strip() for _, text in above):
        from nonokit.formats.arbiter.leftovers import leftover_in

        yield from filter(None, [leftover_in([(0, ""), *above, (opening[0][0], "")])])
    for part in parts:
        yield from [part] if isinstance(part, ParseError) else _read_part(part)


def _is_fence(text: str) -> bool:
    """Whether a line only opens or closes a block of code in Markdown."""
    return text.startswith("```") and bool(re.fullmatch(r"`+\w*\s*", text))


def _opening(lines: Iterator[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """Takes any title or comment, and then enough lines to tell objects from other code."""
    above: list[TextLine] = []
    opening: list[TextLine] = []
    for line in lines:
        text = line[1].strip()
        if not opening and (text.startswith(("#", "//", ";;")) or not any(map(text.count, "=[{"))):
            above.append(line)
            continue
        opening.append(line)
        if text.strip("[{ "):
            break
    return above, opening


def _read_part(part: list[TextLine]) -> Found:
    text = "\n".join([text for _, text in part])
    # Only what is surely one puzzle can be left for a worker to parse.
    if _is_one(text):
        return deferred(_read_one, [part])
    return _read_all(part)


def _is_one(text: str) -> bool:
    """Whether an object is one puzzle, with no list or object that could hide another."""
    if text.count('"rows"') != 1 or not text.rstrip(" \t\n,;").endswith("}"):
        return False
    lists = text.count(": [") + text.count(":[")
    if lists != text.count('"columns":') + 1 + text.count('"goal":') or '"rows":' not in text:
        return False
    return text.count("{") == 1 + text.count('"palette":') and not _ANOTHER.search(text)


def _read_one(part: list[TextLine]) -> Reading:
    found = [one for value in _values(part) for one in _readings(value, part[0][0])]
    if len(found) != 1:
        raise PuzzleError("there should be one object here, with rows and columns")
    if isinstance(found[0], ParseError):
        raise found[0]
    return found[0]


def _read_all(part: list[TextLine]) -> Found:
    try:
        for value in _values(part):
            yield from _readings(value, part[0][0])
    except PuzzleError as error:
        yield at_line(error, part[0][0])


def _readings(value: object, line: int) -> list[Outcome]:
    """Returns one reading, or several if the object holds other puzzles or lists that could be."""
    if not isinstance(value, dict):
        raise ParseError(f"a puzzle is an object with rows and columns, not {quoted(value)}", line)
    if DRAFT in value:
        return _draft_readings(value, line)
    fields = fields_in(value.items(), line)
    others = (item for key, item in value.items() if not field_of(key))
    if len(fields) == len(value) or not any(map(_could_hold_clues, others)):
        # An error here is raised again below, unless another reading does better.
        with suppress(ParseError):
            if is_plainly_sound(puzzle := puzzle_of(fields, line)):
                return [Reading(puzzle)]
    from nonokit.formats.nested.readings import NO_ROWS, readings_in
    from nonokit.formats.nested.values import values_in

    if "verdict" in value and "rows" not in fields:
        raise ParseError("this is one of nonokit's results, and not a puzzle", line)
    plain = {key: _as_lists(item) for key, item in value.items()}
    found = readings_in(values_in(plain, line))
    if len(found) < 2 and fields.keys() >= LISTS.keys() and not any(map(_is_reading, found)):
        # The object has nonokit's own keys, so this raises the error that says most.
        puzzle_of(fields, line)
    return found or [ParseError(NO_ROWS, line)]


def _draft_readings(value: dict[str, object], line: int) -> list[Outcome]:
    """Reads the puzzle in a draft's file. The editor's locks must not be taken for clues."""
    own = value[DRAFT]
    found = _readings({key: item for key, item in value.items() if key != DRAFT}, line)
    if isinstance(own, dict) and not (own.get("locked") or own.get("underlay")):
        return found
    return [one.noting(_ONLY_IN_EDITOR) if isinstance(one, Reading) else one for one in found]


def _is_reading(outcome: Outcome) -> bool:
    return isinstance(outcome, Reading)


def _could_hold_clues(item: object) -> bool:
    return isinstance(item, dict | list) and bool(item)


def _as_lists(item: object) -> object:
    return list(map(clue_as_lists, item.unpacked("row"))) if isinstance(item, Packed) else item


def _values(part: list[TextLine]) -> list[Any]:
    try:
        return [_strictly("\n".join([text for _, text in part]))]
    except json.JSONDecodeError:
        from nonokit.formats.nested.literals import values

        return values(part)
    except RecursionError:
        raise PuzzleError(TOO_DEEP) from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError("the JSON has a huge number") from None


def _strictly(text: str) -> Any:
    rest, lists = extract_clue_lists(text)
    if len(lists) == 2:
        value = _DECODER.decode(rest)
        # Lists that lie deeper than the puzzle's own keys are not its clues.
        keys = [key for key in value if key in LISTS] if isinstance(value, dict) else []
        if len(keys) == 2 and all(
            isinstance(value[key], float) and isnan(value[key]) for key in keys
        ):
            return value | dict(zip(keys, lists, strict=True))
    return _DECODER.decode(text)


def _objects(first: TextLine, rest: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    """Yields the lines of each object, found without parsing, so a broken one spoils no other."""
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


def _write(puzzle: Puzzle, annotations: Annotations | None = None) -> str:
    return json.dumps({**fields_of(puzzle), **(annotations or {})}) + "\n"


FORMAT = Format(
    _read,
    _write,
    ("clues", "colour", "withheld", *DETAILS, *Variant),
    between="",
    write_annotated=_write,
)
