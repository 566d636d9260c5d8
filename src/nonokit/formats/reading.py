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
from nonokit.formats.base import Found, Reading, Unread, parsed, placed
from nonokit.formats.decoding import (
    Allowance,
    batches_of_lines,
    chunks_of,
    decoded,
    is_small,
    slices_of,
)
from nonokit.formats.detecting import read_detected
from nonokit.formats.pictures import MAX_BYTES, PDF, is_picture
from nonokit.puzzle import Puzzle

STANDARD_INPUT = "<stdin>"
_HEAD_LINES = 64
_Some = TypeVar("_Some")


Warn = Callable[[str], object]


class Told(NamedTuple):
    """What the user says of an input, so that it need not be worked out."""

    format: str | None = None
    columns_first: bool = False
    scan: Callable[[bytes, Found | None], Found] | None = None
    """Reads a picture of a puzzle. It also gets the reading of a PNG with a pixel for each cell."""


_UNTOLD = Told()


class Entry:
    """One puzzle of an input, or why it cannot be read. `number` counts from 0.

    Its text is parsed when it is first asked for, which may be in another process.
    """

    def __init__(
        self,
        source: str,
        number: int,
        found: Puzzle | Reading | ParseError | Unread,
        columns_first: bool = False,
    ) -> None:
        self.source, self.number = source, number
        self._found, self._columns_first = found, columns_first

    @property
    def reading(self) -> Reading | ParseError:
        found = parsed(self._found)
        if isinstance(found, Reading):
            found = found.columns_first() if self._columns_first else found
        elif not found.source:
            found = ParseError(found.cause, found.line, self.source)
        self._found = found
        return found

    @property
    def puzzle(self) -> Puzzle | ParseError:
        found = self.reading
        return found.puzzle if isinstance(found, Reading) else found

    def remark(self, swap: str) -> str:
        """What was assumed or left out in reading it, if anything. See `Reading.remark`."""
        found = self.reading
        return found.remark(swap) if isinstance(found, Reading) else ""

    def entries(self) -> Iterator["Entry"]:
        yield self


class SmallFile(NamedTuple):
    """A whole file, not yet decoded. With `wanted`, it is an error if it holds no puzzle."""

    source: str
    data: bytes
    told: Told
    wanted: bool

    def entries(self) -> Iterator[Entry]:
        entries = _entries(iter([self.data]), self.source, self.told)
        return _at_least_one(entries, self.source) if self.wanted else entries


Piece = Entry | SmallFile
"""As much of an input as can be handed to a worker by itself."""


def parse(
    text: str | bytes,
    format: str | None = None,
    *,
    columns_first: bool = False,
    warn: Warn | None = None,
) -> Puzzle:
    """The one puzzle in a text, or in a file's bytes. The format is detected unless it is named.

    `columns_first` is for a text that does not say which list is which. `warn` is called with a
    line that says what was assumed about the layout, if anything was.
    """
    return _only(entries_of(text, "", Told(format, columns_first)), warn)


def read(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    columns_first: bool = False,
    warn: Warn | None = None,
) -> Puzzle:
    """The one puzzle in a file, a game ID or a link. The options are those of `parse`."""
    with closing(entries_in(os.fspath(path), Told(format, columns_first))) as entries:
        return _only(entries, warn)


def read_all(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    columns_first: bool = False,
    warn: Warn | None = None,
) -> Iterator[Puzzle]:
    """Each puzzle in a file or a folder, read as it is asked for."""
    with closing(entries_in(os.fspath(path), Told(format, columns_first))) as entries:
        for entry in entries:
            yield _puzzle_of(entry, warn)


def entries_in(name: str, told: Told = _UNTOLD) -> Generator[Entry, None, None]:
    """Everything in a file, a folder, an ID or `-`. What cannot be read is reported, not raised."""
    with closing(_pieces(name, told, wanted=False)) as pieces:
        for piece in pieces:
            yield from piece.entries()


def pieces_in(name: str, told: Told = _UNTOLD) -> Iterator[Piece]:
    """The same, with as little read as can be. An input with no puzzle in it is reported too."""
    return _at_least_one(_pieces(name, told, wanted=True), name)


def files_in(name: str) -> Iterator[str]:
    """The files that are read for a folder, in order. Anything else stands for itself."""
    try:
        inside = sorted(os.listdir(name)) if name != "-" else None  # noqa: PTH208
    except (OSError, ValueError):
        inside = None
    if inside is None:
        yield name
    for entry in inside or ():
        if entry.startswith("."):
            continue
        if not os.path.isdir(path := os.path.join(name, entry)):  # noqa: PTH112, PTH118
            yield path
        elif not os.path.islink(path):  # noqa: PTH114
            yield from files_in(path)


def is_game_id(name: str) -> bool:
    return registry.surely(name) in ("link", "pattern", "puzzlink") and bool(
        re.search("[:?#&]", name)
    )


def _at_least_one(pieces: Iterable[_Some], source: str) -> Iterator[_Some | Entry]:
    piece = None
    for piece in pieces:
        yield piece
    if piece is None:
        yield Entry(source, 0, ParseError("there is no puzzle in it"))


def _pieces(given: str, told: Told, wanted: bool) -> Generator[Piece, None, None]:
    if told.format:
        registry.named(told.format)  # a wrong name is the caller's fault, and not the input's
    for name in files_in(given):
        source = _source(name)
        try:
            with _opened(name) as stream:
                if stream.seekable() and is_small(stream):
                    yield SmallFile(source, stream.read(), told, wanted and name == given)
                else:
                    yield from _entries(chunks_of(stream), source, told)
        except OSError as error:
            if is_game_id(name):
                yield from entries_of(name, name, told)
            else:
                yield Entry(source, 0, _unreadable(error, source))


def entries_of(text: str | bytes, source: str = "", told: Told = _UNTOLD) -> Iterator[Entry]:
    """Everything in a text or in a file's bytes. `source` names it in messages."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"a puzzle is parsed from text or bytes, not {type(text).__name__}")
    if told.format:
        registry.named(told.format)
    if isinstance(text, bytes):
        return _entries(chunks_of(io.BufferedReader(io.BytesIO(text))), source, told)
    return _numbered(partial(_found_in_text, slices_of(text), source, told.format), source, told)


def text_in(name: str) -> tuple[str, str]:
    """What to call a file or `-` in messages, and its whole text."""
    return _source(name), "\n".join(lines_in(name, whole=True))


def lines_in(name: str, whole: bool = False) -> Iterator[str]:
    """`whole` holds them all to the limit on one puzzle's text."""
    source, allowance = _source(name), Allowance()
    try:
        with _opened(name) as stream:
            for batch in batches_of_lines(decoded(chunks_of(stream)), allowance):
                yield from batch
                if not whole:
                    allowance.renew()
    except OSError as error:
        raise _unreadable(error, source) from None
    except ParseError as error:
        raise ParseError(error.cause, error.line, source) from None


def picture_in(name: str) -> bytes:
    """The whole of a file or `-`."""
    try:
        with _opened(name) as stream:
            return _whole_picture(chunks_of(stream))
    except OSError as error:
        raise _unreadable(error, _source(name)) from None


def _whole_picture(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            raise ParseError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    return bytes(data)


def _source(name: str) -> str:
    return STANDARD_INPUT if name == "-" else name


def _opened(name: str) -> "io.BufferedReader":
    if name != "-":
        return open(name, "rb")  # noqa: PTH123
    if sys.stdin is None:
        raise OSError(0, "it is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _unreadable(error: OSError, source: str) -> ParseError:
    if source.startswith(("http://", "https://")):
        cause = "only nonokit, Pattern and puzz.link links hold their clues, and nothing is fetched"
    else:
        cause = f"cannot be read ({(error.strerror or str(error)).lower()})"
    return ParseError(cause, None, source)


def _entries(chunks: Iterator[bytes], source: str, told: Told) -> Iterator[Entry]:
    return _numbered(partial(_found_in_bytes, chunks, source, told), source, told)


def _numbered(find: Callable[[Allowance], Found], source: str, told: Told) -> Iterator[Entry]:
    allowance, number = Allowance(), 0
    try:
        for found in find(allowance):
            allowance.renew()
            yield Entry(source, number, found, told.columns_first)
            number += 1
    except PuzzleError as error:
        yield Entry(source, number, placed(error, None))
    except MissingExtraError as error:
        yield Entry(source, number, ParseError(str(error)))


def _found_in_bytes(
    chunks: Iterator[bytes], source: str, told: Told, allowance: Allowance
) -> Found:
    first, format = next(chunks, b""), told.format
    binary, chunks = registry.by_magic(first), chain([first], chunks)
    if (
        told.scan
        and not format
        and binary != "pbm"
        and (is_picture(first) or first.startswith(PDF))
    ):
        data = _whole_picture(chunks)
        by_pixel = registry.named(binary).read_bytes if binary else None
        return told.scan(data, by_pixel(data) if by_pixel else None)
    if binary and format in (None, binary) and (read_bytes := registry.named(binary).read_bytes):
        return read_bytes(_joined(chunks, allowance))
    if first.startswith(registry.WORKBOOKS):
        from nonokit.formats.workbooks import read_workbook

        return read_workbook(_joined(chunks, allowance))
    return _found_in_text(decoded(chunks), source, format, allowance)


def _found_in_text(
    texts: Iterable[str], source: str, format: str | None, allowance: Allowance
) -> Found:
    batches = batches_of_lines(texts, allowance)
    head: list[str] = []
    text = ""
    for batch in batches:
        head += batch
        text = (text + "\n".join(batch) + "\n").lstrip("\n ")[: registry.HEAD_SIZE]
        if len(text) == registry.HEAD_SIZE or text.count("\n") >= _HEAD_LINES:
            break
    if not text.strip():
        raise ParseError("there is no puzzle, as it is empty", 1)
    lines = enumerate(chain(head, chain.from_iterable(batches)), 1)
    if format:
        return registry.named(format).read(lines)
    return read_detected(lines, registry.surely(text), registry.by_suffix(source))


def _joined(chunks: Iterable[bytes], allowance: Allowance) -> bytes:
    data = bytearray()
    for chunk in chunks:
        allowance.spend(len(chunk))
        data += chunk
    return bytes(data)


def _puzzle_of(entry: Entry, warn: Warn | None = None) -> Puzzle:
    if isinstance(puzzle := entry.puzzle, ParseError):
        raise puzzle
    if warn and (remark := entry.remark("pass columns_first=True")):
        warn(f"{entry.source}: {remark}" if entry.source else remark)
    return puzzle


def _only(entries: Iterator[Entry], warn: Warn | None) -> Puzzle:
    first = next(entries, None)
    if first is None:
        raise ParseError("there is no puzzle")
    puzzle = _puzzle_of(first, warn)
    if second := next(entries, None):
        _puzzle_of(second)
        raise ParseError("there are several puzzles; read them with read_all", None, first.source)
    return puzzle
