"""From bytes to lines of text, whatever program saved them."""

import codecs
from collections.abc import Iterable, Iterator
from importlib import import_module
from io import SEEK_END, BufferedIOBase, BufferedReader
from itertools import chain

from nonokit.errors import ParseError
from nonokit.formats.pictures import PICTURE_ADVICE, is_picture

MAX_TEXT = 32_000_000
MAX_LINES = 2_500_000
_CHUNK = 1 << 16
_UNPACKERS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}


class Allowance:
    """How much text has been taken since the last puzzle, so that no one puzzle fills memory."""

    def __init__(self) -> None:
        self.size = self.lines = 0

    def renew(self) -> None:
        self.size = self.lines = 0

    def spend(self, size: int, lines: int = 0) -> None:
        self.size, self.lines = self.size + size, self.lines + lines
        if self.size > MAX_TEXT or self.lines > MAX_LINES:
            limit = f"{MAX_TEXT // 10**6} MB or {MAX_LINES:,} lines"
            raise ParseError(f"one puzzle's text is over the limit of {limit}")


def chunks_of(stream: "BufferedReader") -> Iterator[bytes]:
    """The bytes as they arrive, unpacked if they are compressed."""
    unpacker = _unpacker(stream)
    return _unpacked(import_module(unpacker).open(stream)) if unpacker else _chunks(stream)


def is_small(file: "BufferedReader") -> bool:
    """Whether what is left of a file is one chunk at most, and needs no unpacking."""
    start = file.tell()
    size = file.seek(0, SEEK_END) - file.seek(start)
    return 0 < size <= _CHUNK and not _unpacker(file)


def _unpacker(stream: "BufferedReader") -> str | None:
    from filetype import match
    from filetype.types.archive import Bz2, Gz, Xz

    kind = match(stream.peek(8)[:8], [Gz(), Bz2(), Xz()])
    return _UNPACKERS[kind.extension] if kind else None


def _unpacked(stream: BufferedIOBase) -> Iterator[bytes]:
    try:
        yield from _chunks(stream)
    except Exception:  # each of the three modules has errors of its own
        raise ParseError("the compressed data is damaged or cut short") from None


def _chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    while chunk := stream.read1(_CHUNK):
        # An encoding cannot be told from a chunk that ends in the middle of a letter.
        while chunk[-1] > 127 and len(chunk) < 2 * _CHUNK and (more := stream.read(4)):
            chunk += more
        yield chunk


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text. Its encoding is judged where it first stops being plain ASCII."""
    chunks, start = iter(chunks), b""
    for chunk in chunks:
        start = start or chunk[:200]
        if not chunk.isascii() or b"\0" in chunk:
            encoding = _encoding_of(chunk, start)
            if "\0" in chunk[:2000].decode(encoding, "replace"):
                cause = f"this is not text, nor a puzzle in a known format{_advice(chunk)}"
                raise ParseError(cause)
            yield from codecs.iterdecode(chain([chunk], chunks), encoding, "replace")
            return
        yield chunk.decode()


def _encoding_of(chunk: bytes, start: bytes) -> str:
    from json import detect_encoding

    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # It gets no sample to judge as prose, so it takes the first that decodes. By that measure a
    # grid of # and . reads better as Chinese.
    declared = any_specified_encoding(start) if start.lstrip().startswith(b"<?xml") else None
    # Files that declare Latin-1 mostly hold Windows-1252, as browsers know.
    legacy = declared if declared and declared not in ("ascii", "latin_1", "utf_8") else "cp1252"
    choices = [detect_encoding(chunk).removesuffix("-sig"), legacy]
    found = from_bytes(
        chunk, steps=1, chunk_size=0, cp_isolation=choices, preemptive_behaviour=False
    )
    return found[0].encoding if found else "latin_1"


def slices_of(text: str) -> Iterator[str]:
    """A string as `decoded` would give it, in which half a surrogate pair cannot occur."""
    for start in range(0, len(text), _CHUNK):
        yield text[start : start + _CHUNK].encode(errors="replace").decode()


def _advice(start: bytes) -> str:
    import filetype

    if is_picture(start):
        return f"; {PICTURE_ADVICE}"
    return "; unpack an archive first" if filetype.is_archive(start) else ""


def batches_of_lines(texts: Iterable[str], allowance: Allowance) -> Iterator[list[str]]:
    """Whole lines, a batch at a time, which is far quicker than one by one."""
    unfinished: list[str] = []
    returns = ""
    for text in texts:
        text = returns + text
        kept = len(text.removesuffix("\r").removesuffix("\r"))  # a line feed may yet follow
        text, returns = _tidied(text[:kept]), text[kept:]
        *lines, last = text.split("\n")
        allowance.spend(len(text), len(lines))
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished = []
            yield lines
        unfinished.append(last)
    last = "".join(unfinished).removesuffix("\x1a")  # which ends a file in DOS
    if last or returns:
        yield [last, *[""] * (len(returns) - 1)]


def _tidied(text: str) -> str:
    if "\r" in text:  # two returns come from writing CRLF in text mode on Windows
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    # Files that were joined have a byte-order mark each.
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ")
