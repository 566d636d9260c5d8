"""Penpa+ links. They hold a drawing: a grid, with numbers above it and to its left."""

import json
import re
import zlib
from base64 import b64decode
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Format, Found, Reading, TextLine, unsupported_variant
from nonokit.formats.files.decoding import MAX_TEXT
from nonokit.formats.spelling.links import links_in
from nonokit.formats.spelling.numbers import checked_side, whole_number
from nonokit.grid import UNKNOWN
from nonokit.puzzle import Puzzle

_DAMAGED = "this Penpa+ link is damaged or cut short, so copy the whole of it again"
# Penpa+ numbers its cells as if there were this many more on every side.
_HIDDEN = 2
# The link shortens its keys. These are the layers that may say something about a cell.
_NUMBERS, _SHADED, _SYMBOLS = "zN", "zS", "zY"

Cell = tuple[int, int]


def _read(lines: Iterator[TextLine]) -> Found:
    return links_in(lines, r"\bm=|[#?&]p=|://", _read_one)


def _read_one(part: list[TextLine]) -> Reading:
    line, text = part[0]
    try:
        header, margins, layers = _unpacked(text)
        shape, across, down = header[0], int(header[1]), int(header[2])
        top, bottom, left, right = map(int, margins)
        numbers = {
            _cell(key, across): str(entry[0]).strip() for key, entry in layers[_NUMBERS].items()
        }
        shaded = [_cell(key, across) for key in layers.get(_SHADED, ())]
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
        zlib.error,
    ):
        raise ParseError(_DAMAGED, line) from None
    if shape != "square":
        raise unsupported_variant(f"a grid of the shape {quoted(shape)}", line)
    rows = range(top, top + checked_side(down - top - bottom, "height", line))
    columns = range(left, left + checked_side(across - left - right, "width", line))
    if layers.get(_SYMBOLS) or any(y in rows and x in columns for y, x in shaded):
        raise ParseError("this link has shading or symbols, which may mean other rules", line)
    credits = {
        name.lower(): unquote(value)
        for field in header
        for name, _, value in [field.partition(": ")]
        if name in ("Title", "Author") and value
    }
    return Reading(Puzzle(*_clues(numbers, rows, columns, line), **credits))  # type: ignore[arg-type]


def _unpacked(link: str) -> tuple[list[str], Any, Any]:
    """Returns the link's first line, its margins, and the layers of its question."""
    data = unquote(re.split(r"[#?&]p=", link)[1].partition("&")[0])
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    lines = inflater.decompress(b64decode(data + "=="), MAX_TEXT).decode().split("\n")
    if not inflater.eof:
        raise ValueError("the data ends early")
    # Outside strings, a word that starts with z is a key that lost its quotes.
    layers = re.sub(
        r'"(?:[^"\\]|\\.)*+"|\b(z\w)\b', lambda m: f'"{m[1]}"' if m[1] else m[0], lines[3]
    )
    return lines[0].split(","), json.loads(lines[1]), json.loads(layers)


def _cell(key: str, across: int) -> Cell:
    y, x = divmod(int(key), across + 2 * _HIDDEN)
    return y - _HIDDEN, x - _HIDDEN


def _clues(
    numbers: dict[Cell, str], rows: range, columns: range, line: int
) -> tuple[list[list[int | str]], list[list[int | str]]]:
    across: list[list[int | str]] = [[] for _ in rows]
    down: list[list[int | str]] = [[] for _ in columns]
    for (y, x), text in sorted(numbers.items()):
        lengths = [word if word == UNKNOWN else whole_number(word, line) for word in text.split()]
        if y in rows and x not in columns:
            across[rows.index(y)] += lengths
        elif x in columns and y not in rows:
            down[columns.index(x)] += lengths
        elif lengths:
            raise ParseError(f"the link has {quoted(text)} where no row or column has a clue", line)
    if not any(across) or not any(down):
        raise ParseError("this Penpa+ link has no clues beside its grid", line)
    return across, down


FORMAT = Format(_read, between="")
