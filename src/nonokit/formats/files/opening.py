"""From the name of a file, a folder or standard input to its bytes, unpacked if need be."""

import os
import stat
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from io import SEEK_END, BufferedIOBase, BufferedReader

from nonokit.errors import ParseError
from nonokit.formats.files import decoding
from nonokit.formats.files.decoding import GUESSED_ENCODING, Decoder, TextBudget, batches_of_lines
from nonokit.remedies import Action, Note, Remedy

STANDARD_INPUT = "<stdin>"
MAX_BYTES = 200_000_000
"""A picture or a PDF may have at most this many bytes."""
# Without the digit that follows them, bzip2's three letters could be cells of a colour grid.
_BZIP2 = {b"BZh%d" % level: "bz2" for level in range(1, 10)}
_UNPACKERS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ": "lzma", **_BZIP2}

Tell = Callable[[str, Note], object]
"""A function that is given a source's name and a note about it."""


def files_in(name: str) -> Iterator[str]:
    """Yields the files that are read for a folder, in order. Anything else stands for itself."""
    try:
        inside = sorted(os.listdir(name)) if name != "-" else None  # noqa: PTH208
    except (OSError, ValueError):
        inside = None
    if inside is None:
        yield name
    for entry in inside or ():
        path = os.path.join(name, entry)  # noqa: PTH118
        if entry.startswith(".") or _is_marked_hidden(path):
            continue
        if not os.path.isdir(path):  # noqa: PTH112
            yield path
        elif not os.path.islink(path):  # noqa: PTH114
            yield from files_in(path)


def _is_marked_hidden(path: str) -> bool:
    """Windows hides a file by an attribute, as it does the Thumbs.db in a folder of pictures."""
    if sys.platform == "win32":
        with suppress(OSError):
            return bool(os.lstat(path).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


def source_of(name: str) -> str:
    """Returns what to call a file or `-` in messages."""
    return STANDARD_INPUT if name == "-" else name


def opened(name: str) -> "BufferedReader":
    if name != "-":
        return open(name, "rb")  # noqa: PTH123
    if sys.stdin is None:
        raise OSError(0, "it is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def unreadable(error: OSError, source: str) -> ParseError:
    if source.startswith(("http://", "https://")):
        cause = "only nonokit, Pattern, puzz.link and Penpa+ links hold their clues"
        unfetched = ParseError(f"{cause}, and nothing is fetched", None, source)
        return unfetched.remedied_by(Remedy(Action.SCAN_SCREENSHOT))
    return ParseError(f"cannot be read ({(error.strerror or str(error)).lower()})", None, source)


def chunks_of(stream: "BufferedReader") -> Iterator[bytes]:
    """Yields the bytes as they arrive, unpacked if they are compressed."""
    unpacker = _unpacker(stream)
    return _unpacked(import_module(unpacker).open(stream)) if unpacker else _chunks(stream)


def is_small(file: "BufferedReader") -> bool:
    """Whether what is left of a file is one chunk at most, and needs no unpacking."""
    start = file.tell()
    size = file.seek(0, SEEK_END) - file.seek(start)
    return 0 < size <= decoding.CHUNK and not _unpacker(file)


def _unpacker(stream: "BufferedReader") -> str | None:
    start = stream.peek(8)
    return next((name for magic, name in _UNPACKERS.items() if start.startswith(magic)), None)


def _unpacked(stream: BufferedIOBase) -> Iterator[bytes]:
    try:
        yield from _chunks(stream)
    except Exception:
        # Each of the three compression modules has errors of its own.
        raise ParseError("the compressed data is damaged or cut short") from None


def _chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    while chunk := stream.read1(decoding.CHUNK):
        # An encoding cannot be told from a chunk that ends in the middle of a letter.
        while chunk[-1] > 127 and len(chunk) < 2 * decoding.CHUNK and (more := stream.read(4)):
            chunk += more
        yield chunk


def text_in(name: str, encoding: str | None = None, tell: Tell | None = None) -> str:
    """Returns the whole text of a file or `-`. `tell` is told if its encoding had to be guessed."""
    decoder = Decoder(encoding)
    text = "\n".join(lines_in(name, decoder, whole=True))
    if tell and decoder.has_guessed:
        tell(source_of(name), GUESSED_ENCODING)
    return text


def lines_in(name: str, decoder: Decoder, whole: bool = False) -> Generator[str, None, None]:
    """Yields a file's lines.

    With `whole`, all of them together must fit the limit on one puzzle.
    """
    budget = TextBudget()
    try:
        with opened(name) as stream:
            for batch in batches_of_lines(decoder.text_of(chunks_of(stream)), budget):
                yield from batch
                if not whole:
                    budget.renew()
    except OSError as error:
        raise unreadable(error, source_of(name)) from None
    except ParseError as error:
        raise error.in_source(source_of(name)) from None


def picture_in(name: str) -> bytes:
    """Reads all the bytes of a picture from a file or `-`."""
    try:
        with opened(name) as stream:
            return whole_picture(chunks_of(stream))
    except OSError as error:
        raise unreadable(error, source_of(name)) from None


def whole_picture(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            raise ParseError(f"the file is over the limit of {MAX_BYTES // 10**6} MB")
    return bytes(data)
