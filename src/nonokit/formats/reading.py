"""From files, folders, standard input, links and strings to puzzles, streamed."""

import io
import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from nonokit.errors import MissingExtraError, ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Found, placed
from nonokit.formats.decoding import Allowance, batches_of_lines, chunks_of, decoded
from nonokit.puzzle import Puzzle

STANDARD_INPUT = "<stdin>"
_HEAD_LINES, _HEAD_SIZE = 64, 1 << 14


class Entry(NamedTuple):
    """One puzzle of an input, or why it cannot be read. `number` counts from 0."""

    source: str
    number: int
    puzzle: Puzzle | ParseError


def parse(text: str | bytes, format: str | None = None) -> Puzzle:
    """The one puzzle in a text, or in a file's bytes. The format is detected unless it is named."""
    return _only(entries_of(text, "", format))


def read(path: str | os.PathLike[str], format: str | None = None) -> Puzzle:
    """The one puzzle in a file, a game ID or a link."""
    with closing(entries_in(os.fspath(path), format)) as entries:
        return _only(entries)


def read_all(path: str | os.PathLike[str], format: str | None = None) -> Iterator[Puzzle]:
    """Each puzzle in a file or a folder, read as it is asked for."""
    with closing(entries_in(os.fspath(path), format)) as entries:
        yield from map(_puzzle_of, entries)


def entries_in(name: str, format: str | None = None) -> Generator[Entry, None, None]:
    """Everything in a file, a folder, an ID or `-`. What cannot be read is reported, not raised."""
    source = STANDARD_INPUT if name == "-" else name
    try:
        if name != "-" and os.path.isdir(name):  # noqa: PTH112
            inside = sorted(os.scandir(name), key=lambda entry: entry.name)
            for entry in inside:
                if not entry.name.startswith(".") and not (entry.is_symlink() and entry.is_dir()):
                    yield from entries_in(entry.path, format)
        else:
            with _opened(name) as stream:
                yield from _entries(stream, source, format)
    except OSError as error:
        if registry.surely(name) in ("pattern", "puzzlink") and re.search("[:?#]", name):
            yield from entries_of(name, name, format)
        else:
            yield Entry(source, 0, _unreadable(error, source))


def entries_of(text: str | bytes, source: str = "", format: str | None = None) -> Iterator[Entry]:
    """Everything in a text or in a file's bytes. `source` names it in messages."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"a puzzle is parsed from text or bytes, not {type(text).__name__}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _entries(io.BufferedReader(io.BytesIO(data)), source, format)


def text_in(name: str) -> tuple[str, str]:
    """What to call a file or `-` in messages, and its whole text."""
    source = STANDARD_INPUT if name == "-" else name
    try:
        with _opened(name) as stream:
            chunks = chunks_of(stream)
            batches = batches_of_lines(decoded(next(chunks, b""), chunks), Allowance())
            return source, "\n".join(chain.from_iterable(batches))
    except OSError as error:
        raise _unreadable(error, source) from None
    except ParseError as error:
        raise ParseError(error.cause, error.line, source) from None


def _opened(name: str) -> "io.BufferedReader":
    if name != "-":
        return open(name, "rb")  # noqa: PTH123
    if sys.stdin is None:
        raise OSError(0, "it is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _unreadable(error: OSError, source: str) -> ParseError:
    if source.startswith(("http://", "https://")):
        cause = "only Pattern and puzz.link links hold their clues, and nothing is fetched"
    else:
        cause = f"cannot be read ({(error.strerror or str(error)).lower()})"
    return ParseError(cause, None, source)


def _entries(stream: "io.BufferedReader", source: str, format: str | None) -> Iterator[Entry]:
    if format:
        registry.named(format)  # a wrong name is the caller's fault, and not the input's
    allowance, number = Allowance(), 0
    try:
        for puzzle in _found(chunks_of(stream), source, format, allowance):
            allowance.renew()
            if isinstance(puzzle, ParseError):
                puzzle = ParseError(puzzle.cause, puzzle.line, source)
            yield Entry(source, number, puzzle)
            number += 1
    except PuzzleError as error:
        fault = placed(error, None)
        yield Entry(source, number, ParseError(fault.cause, fault.line, source))
    except MissingExtraError as error:
        yield Entry(source, number, ParseError(str(error), None, source))


def _found(chunks: Iterator[bytes], source: str, format: str | None, allowance: Allowance) -> Found:
    first = next(chunks, b"")
    if len(first) < 8:  # a pipe may give too little to know the encoding by
        first += next(chunks, b"")
    binary = registry.by_magic(first)
    if binary and format in (None, binary) and (read_bytes := registry.named(binary).read_bytes):
        return read_bytes(_joined(chain([first], chunks), allowance))
    batches = batches_of_lines(decoded(first, chunks), allowance)
    head: list[str] = []
    text = ""
    for batch in batches:
        head += batch
        text = (text + "\n".join(batch) + "\n").lstrip("\n ")[:_HEAD_SIZE]
        if len(text) == _HEAD_SIZE or text.count("\n") >= _HEAD_LINES:
            break
    if not text.strip():
        raise ParseError("there is no puzzle, as it is empty", 1)
    lines = enumerate(chain(head, chain.from_iterable(batches)), 1)
    if name := format or registry.surely(text):
        return registry.named(name).read(lines)
    from nonokit.formats.unmarked import read_unmarked

    return read_unmarked(lines, registry.by_suffix(source))


def _joined(chunks: Iterable[bytes], allowance: Allowance) -> bytes:
    data = bytearray()
    for chunk in chunks:
        allowance.spend(len(chunk))
        data += chunk
    return bytes(data)


def _puzzle_of(entry: Entry) -> Puzzle:
    if isinstance(entry.puzzle, ParseError):
        raise entry.puzzle
    return entry.puzzle


def _only(entries: Iterator[Entry]) -> Puzzle:
    first = next(entries, None)
    if first is None:
        raise ParseError("there is no puzzle")
    puzzle = _puzzle_of(first)
    if second := next(entries, None):
        _puzzle_of(second)
        raise ParseError("there are several puzzles; read them with read_all", None, first.source)
    return puzzle
