"""From files, folders, standard input and strings to puzzles, streamed."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from nonokit.errors import ParseError
from nonokit.formats import registry
from nonokit.formats.base import TextLine
from nonokit.puzzle import Puzzle

STANDARD_INPUT = "<stdin>"
_HEAD_LINES = 64


class Entry(NamedTuple):
    """One puzzle of an input, or why it cannot be read. `number` counts from 0."""

    source: str
    number: int
    puzzle: Puzzle | ParseError


def parse(text: str, format: str | None = None) -> Puzzle:
    """The one puzzle in a text. The format is detected unless it is named."""
    return _only(_entries(io.StringIO(text.removeprefix("\ufeff"), newline=None), "", format))


def read(path: str | os.PathLike[str], format: str | None = None) -> Puzzle:
    """The one puzzle in a file."""
    return _only(entries_in(os.fspath(path), format))


def read_all(path: str | os.PathLike[str], format: str | None = None) -> Iterator[Puzzle]:
    """Each puzzle in a file or a folder, read as it is asked for."""
    return map(_puzzle_of, entries_in(os.fspath(path), format))


def entries_in(name: str, format: str | None = None) -> Iterator[Entry]:
    """Everything in a file, a folder or `-`. What cannot be read is reported, not raised."""
    try:
        if name == "-":
            if sys.stdin is None:
                raise OSError(0, "it is closed")
            with _text(sys.stdin.fileno()) as stream:
                yield from _entries(stream, STANDARD_INPUT, format)
        elif os.path.isdir(name):  # noqa: PTH112
            inside = sorted(os.scandir(name), key=lambda entry: entry.name)
            for entry in inside:
                if not entry.name.startswith(".") and not (entry.is_symlink() and entry.is_dir()):
                    yield from entries_in(entry.path, format)
        else:
            with _text(name) as stream:
                yield from _entries(stream, name, format)
    except OSError as error:
        source = STANDARD_INPUT if name == "-" else name
        cause = f"cannot be read ({(error.strerror or str(error)).lower()})"
        yield Entry(source, 0, ParseError(cause, None, source))


def _text(file: str | int) -> io.TextIOWrapper:
    return open(file, encoding="utf-8-sig", errors="replace", closefd=isinstance(file, str))


def _entries(stream: Iterable[str], source: str, format: str | None) -> Iterator[Entry]:
    for number, puzzle in enumerate(_puzzles(stream, format)):
        if isinstance(puzzle, ParseError):
            puzzle = ParseError(puzzle.cause, puzzle.line, source)
        yield Entry(source, number, puzzle)


def _puzzles(stream: Iterable[str], format: str | None) -> Iterator[Puzzle | ParseError]:
    lines = enumerate((text.rstrip("\n") for text in stream), 1)
    head: list[TextLine] = []
    for line in lines:
        if head or line[1].strip():
            head.append(line)
        if len(head) == _HEAD_LINES:
            break
    try:
        if not head:
            raise ParseError("there is no puzzle, as it is empty", 1)
        text = "\n".join(text for _, text in head)
        reader = registry.named(format) if format else registry.detect(text)
        yield from reader.read(chain(head, lines))
    except ParseError as error:
        yield error


def _puzzle_of(entry: Entry) -> Puzzle:
    if isinstance(entry.puzzle, ParseError):
        raise entry.puzzle
    return entry.puzzle


def _only(entries: Iterator[Entry]) -> Puzzle:
    first = next(entries, None)
    if first is None:
        raise ParseError("there is no puzzle")
    puzzle = _puzzle_of(first)
    if next(entries, None):
        raise ParseError("there are several puzzles; read them with read_all", None, first.source)
    return puzzle


def text_in(name: str) -> tuple[str, str]:
    with _text(0 if name == "-" else name) as stream:
        return name, stream.read()
