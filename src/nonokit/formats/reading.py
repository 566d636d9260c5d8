"""From files, folders, standard input, links and strings to puzzles, streamed."""

import io
import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from nonokit.errors import MissingExtraError, ParseError, PuzzleError
from nonokit.formats import registry
from nonokit.formats.base import Found, Unread, parsed, placed
from nonokit.formats.decoding import (
    Allowance,
    batches_of_lines,
    chunks_of,
    decoded,
    is_small,
    slices_of,
)
from nonokit.puzzle import Puzzle

STANDARD_INPUT = "<stdin>"
_HEAD_LINES, _HEAD_SIZE = 64, 1 << 14
_Some = TypeVar("_Some")


class Entry:
    """One puzzle of an input, or why it cannot be read. `number` counts from 0.

    Its text is parsed when `puzzle` is first asked for, which may be in another process.
    """

    def __init__(self, source: str, number: int, found: Puzzle | ParseError | Unread) -> None:
        self.source, self.number, self._found = source, number, found

    @property
    def puzzle(self) -> Puzzle | ParseError:
        found = self._found = parsed(self._found)
        if isinstance(found, ParseError) and not found.source:
            found = self._found = ParseError(found.cause, found.line, self.source)
        return found

    def entries(self) -> Iterator["Entry"]:
        yield self


class SmallFile(NamedTuple):
    """A whole file, not yet decoded. With `wanted`, it is an error if it holds no puzzle."""

    source: str
    data: bytes
    format: str | None
    wanted: bool

    def entries(self) -> Iterator[Entry]:
        entries = _entries(iter([self.data]), self.source, self.format)
        return _at_least_one(entries, self.source) if self.wanted else entries


Piece = Entry | SmallFile
"""As much of an input as can be handed to a worker by itself."""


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
    with closing(_pieces(name, format, wanted=False)) as pieces:
        for piece in pieces:
            yield from piece.entries()


def pieces_in(name: str, format: str | None = None) -> Iterator[Piece]:
    """The same, with as little read as can be. An input with no puzzle in it is reported too."""
    return _at_least_one(_pieces(name, format, wanted=True), name)


def _at_least_one(pieces: Iterable[_Some], source: str) -> Iterator[_Some | Entry]:
    piece = None
    for piece in pieces:
        yield piece
    if piece is None:
        yield Entry(source, 0, ParseError("there is no puzzle in it"))


def _pieces(name: str, format: str | None, wanted: bool) -> Generator[Piece, None, None]:
    source = STANDARD_INPUT if name == "-" else name
    if format:
        registry.named(format)  # a wrong name is the caller's fault, and not the input's
    try:
        if name != "-" and os.path.isdir(name):  # noqa: PTH112
            inside = sorted(os.scandir(name), key=lambda entry: entry.name)
            for entry in inside:
                if not entry.name.startswith(".") and not (entry.is_symlink() and entry.is_dir()):
                    yield from _pieces(entry.path, format, wanted=False)
            return
        with _opened(name) as stream:
            if stream.seekable() and is_small(stream):
                yield SmallFile(source, stream.read(), format, wanted)
            else:
                yield from _entries(chunks_of(stream), source, format)
    except OSError as error:
        if registry.surely(name) in ("pattern", "puzzlink") and re.search("[:?#]", name):
            yield from entries_of(name, name, format)
        else:
            yield Entry(source, 0, _unreadable(error, source))


def entries_of(text: str | bytes, source: str = "", format: str | None = None) -> Iterator[Entry]:
    """Everything in a text or in a file's bytes. `source` names it in messages."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"a puzzle is parsed from text or bytes, not {type(text).__name__}")
    if format:
        registry.named(format)
    if isinstance(text, bytes):
        return _entries(chunks_of(io.BufferedReader(io.BytesIO(text))), source, format)
    return _numbered(partial(_found_in_text, slices_of(text), source, format), source)


def text_in(name: str) -> tuple[str, str]:
    """What to call a file or `-` in messages, and its whole text."""
    source = STANDARD_INPUT if name == "-" else name
    try:
        with _opened(name) as stream:
            batches = batches_of_lines(decoded(chunks_of(stream)), Allowance())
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


def _entries(chunks: Iterator[bytes], source: str, format: str | None) -> Iterator[Entry]:
    return _numbered(partial(_found_in_bytes, chunks, source, format), source)


def _numbered(find: Callable[[Allowance], Found], source: str) -> Iterator[Entry]:
    allowance, number = Allowance(), 0
    try:
        for found in find(allowance):
            allowance.renew()
            yield Entry(source, number, found)
            number += 1
    except PuzzleError as error:
        yield Entry(source, number, placed(error, None))
    except MissingExtraError as error:
        yield Entry(source, number, ParseError(str(error)))


def _found_in_bytes(
    chunks: Iterator[bytes], source: str, format: str | None, allowance: Allowance
) -> Found:
    first = next(chunks, b"")
    binary, chunks = registry.by_magic(first), chain([first], chunks)
    if binary and format in (None, binary) and (read_bytes := registry.named(binary).read_bytes):
        return read_bytes(_joined(chunks, allowance))
    return _found_in_text(decoded(chunks), source, format, allowance)


def _found_in_text(
    texts: Iterable[str], source: str, format: str | None, allowance: Allowance
) -> Found:
    batches = batches_of_lines(texts, allowance)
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
