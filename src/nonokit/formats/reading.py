"""From files, folders, standard input, links and strings to puzzles, streamed."""

import io
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple, TypeVar

from nonokit.errors import MissingExtraError, ParseError, PuzzleError
from nonokit.formats import signatures
from nonokit.formats.arbiter.scoring import checked_outcome
from nonokit.formats.base import Outcome, Reading, Unparsed, at_line
from nonokit.formats.contents import Contents, ReadOptions
from nonokit.formats.files import opening
from nonokit.formats.files.decoding import GUESSED_ENCODING
from nonokit.formats.files.opening import chunks_of, files_in, is_small, source_of, unreadable
from nonokit.formats.signatures import FormatName
from nonokit.puzzle import Puzzle
from nonokit.remedies import IN_PYTHON, Action, Remedy, Wording

_Some = TypeVar("_Some")
_NO_OPTIONS = ReadOptions()

Warn = Callable[[str], object]


class Entry:
    """One puzzle of an input, or why it cannot be read. `number` counts from 0.

    Its text is parsed when it is first asked for, which may be in another process.
    """

    def __init__(
        self,
        source: str,
        number: int,
        found: Puzzle | Reading | ParseError | Unparsed,
        columns_first: bool = False,
        guessed_encoding: bool = False,
    ) -> None:
        self.source, self.number = source, number
        self._found = found
        self._reading: Outcome | None = None
        self._columns_first, self._guessed_encoding = columns_first, guessed_encoding

    @property
    def reading(self) -> Outcome:
        if self._reading is None:
            self._found = self._reading = self._finished(checked_outcome(self._found))
        return self._reading

    def _finished(self, found: Outcome) -> Outcome:
        if isinstance(found, Reading):
            found = found.noting(GUESSED_ENCODING) if self._guessed_encoding else found
            return found.columns_first() if self._columns_first else found
        if self._guessed_encoding and not found.remedy:
            cause = f"{found.cause} (read as Windows-1252)"
            found = ParseError(cause, found.line).remedied_by(GUESSED_ENCODING.remedy)
        return found if found.source else found.in_source(self.source)

    @property
    def puzzle(self) -> Puzzle | ParseError:
        found = self.reading
        return found.puzzle if isinstance(found, Reading) else found

    def remark(self, wording: Wording) -> str:
        """Returns what was assumed or left out in reading it, if anything."""
        found = self.reading
        return found.remark(wording) if isinstance(found, Reading) else ""

    def as_seen(self) -> "Entry":
        """Returns the entry without any corrections that scanning made to a picture's clues."""
        reading = self.reading
        if isinstance(reading, ParseError) or not reading.as_seen:
            return self
        return Entry(self.source, self.number, reading.as_seen)

    def entries(self) -> Iterator["Entry"]:
        yield self


class SmallFile(NamedTuple):
    """A whole file, not yet decoded. With `wanted`, it is an error if it holds no puzzle."""

    source: str
    data: bytes
    options: ReadOptions
    wanted: bool

    def entries(self) -> Iterator[Entry]:
        entries = _entries(iter([self.data]), self.source, self.options)
        return _at_least_one(entries, self.source) if self.wanted else entries


Piece = Entry | SmallFile
"""As much of an input as can be handed to a worker by itself."""


def parse(
    text: str | bytes,
    format: FormatName | None = None,
    *,
    columns_first: bool = False,
    encoding: str | None = None,
    warn: Warn | None = None,
) -> Puzzle:
    """Returns the one puzzle in a text, or in a file's bytes.

    The format is detected unless it is named.

    `columns_first` is for a text that does not say which list is which, and `encoding` for bytes
    that are not Unicode. `warn` is called with a line that says what was assumed, if anything was.
    """
    return _only(entries_of(text, "", ReadOptions(format, columns_first, encoding)), warn)


def read(
    path: str | os.PathLike[str],
    format: FormatName | None = None,
    *,
    columns_first: bool = False,
    encoding: str | None = None,
    warn: Warn | None = None,
) -> Puzzle:
    """Returns the one puzzle in a file, a game ID or a link. The options are those of `parse`."""
    with closing(
        entries_in(os.fspath(path), ReadOptions(format, columns_first, encoding))
    ) as entries:
        return _only(entries, warn)


def read_all(
    path: str | os.PathLike[str],
    format: FormatName | None = None,
    *,
    columns_first: bool = False,
    encoding: str | None = None,
    warn: Warn | None = None,
) -> Iterator[Puzzle]:
    """Yields each puzzle in a file or a folder, read as it is asked for."""
    with closing(
        entries_in(os.fspath(path), ReadOptions(format, columns_first, encoding))
    ) as entries:
        for entry in entries:
            yield _puzzle_of(entry, warn)


def entries_in(name: str, options: ReadOptions = _NO_OPTIONS) -> Generator[Entry, None, None]:
    """Yields everything in a file, a folder, an ID or `-`.

    An error is an entry, and is not raised.
    """
    with closing(_pieces(name, options, wanted=False)) as pieces:
        for piece in pieces:
            yield from piece.entries()


def pieces_in(name: str, options: ReadOptions = _NO_OPTIONS) -> Iterator[Piece]:
    """Does what `entries_in` does, but leaves the decoding to workers.

    An input with no puzzle in it gives an error too.
    """
    return _at_least_one(_pieces(name, options, wanted=True), name)


def entries_of(
    text: str | bytes, source: str = "", options: ReadOptions = _NO_OPTIONS
) -> Iterator[Entry]:
    """Yields everything in a text or in a file's bytes. `source` names it in messages."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"a puzzle is parsed from text or bytes, not {type(text).__name__}")
    options.check()
    if isinstance(text, bytes):
        return _entries(chunks_of(io.BufferedReader(io.BytesIO(text))), source, options)
    return _entries(text, source, options)


def place(source: str, number: int) -> str:
    """Returns where a puzzle came from, for people. A Python object has no source."""
    if not source:
        return f"puzzle {number + 1}"
    return f"{source}, puzzle {number + 1}" if number else source


def is_game_id(name: str) -> bool:
    return signatures.format_of(name) in signatures.LINKS and bool(re.search("[:?#&]", name))


def _at_least_one(pieces: Iterable[_Some], source: str) -> Iterator[_Some | Entry]:
    piece = None
    for piece in pieces:
        yield piece
    if piece is None:
        yield Entry(source, 0, ParseError("there is no puzzle in it"))


def _pieces(given: str, options: ReadOptions, wanted: bool) -> Generator[Piece, None, None]:
    options.check()
    for name in files_in(given):
        source = source_of(name)
        try:
            with opening.opened(name) as stream:
                if not (stream.seekable() and is_small(stream)):
                    yield from _entries(chunks_of(stream), source, options)
                    continue
                data = stream.read()
            # The file is closed first, since Windows could not replace it with a result otherwise.
            yield SmallFile(source, data, options, wanted and name == given)
        except OSError as error:
            if is_game_id(name):
                yield from entries_of(name, name, options)
            else:
                yield Entry(source, 0, unreadable(error, source))


def _entries(data: str | Iterator[bytes], source: str, options: ReadOptions) -> Iterator[Entry]:
    contents, number = Contents(source, options), 0
    try:
        for found in contents.puzzles_in(data):
            yield Entry(source, number, found, options.columns_first, contents.has_new_guess())
            number += 1
    except PuzzleError as error:
        yield Entry(source, number, at_line(error, None), False, contents.has_new_guess())
    except MissingExtraError as error:
        yield Entry(source, number, ParseError(error.problem).remedied_by(error.remedy))


def _puzzle_of(entry: Entry, warn: Warn | None = None) -> Puzzle:
    if isinstance(puzzle := entry.puzzle, ParseError):
        raise puzzle
    if warn and (remark := entry.remark(IN_PYTHON)):
        warn(f"{entry.source}: {remark}" if entry.source else remark)
    return puzzle


def _only(entries: Iterator[Entry], warn: Warn | None) -> Puzzle:
    first = next(entries, None)
    if first is None:
        raise ParseError("there is no puzzle")
    puzzle = _puzzle_of(first, warn)
    if second := next(entries, None):
        _puzzle_of(second)
        several = ParseError("there are several puzzles", None, first.source)
        raise several.remedied_by(Remedy(Action.READ_ALL))
    return puzzle
