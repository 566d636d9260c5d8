"""From bytes to lines of text, whatever program saved them."""

import codecs
from collections.abc import Iterable, Iterator
from importlib import import_module
from io import BufferedIOBase, BufferedReader

from nonokit.errors import ParseError

MAX_TEXT = 32_000_000
MAX_LINES = 2_500_000
_CHUNK = 1 << 16
_PACKERS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROLS = dict.fromkeys([*range(9), *range(14, 26), *range(28, 32)])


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
    start = stream.peek(8)
    for magic, packer in _PACKERS.items():
        if start.startswith(magic):
            return _unpacked(import_module(packer).open(stream))
    return iter(lambda: stream.read1(_CHUNK), b"")


def _unpacked(stream: BufferedIOBase) -> Iterator[bytes]:
    try:
        yield from iter(lambda: stream.read1(_CHUNK), b"")
    except Exception:  # each of the three modules has errors of its own
        raise ParseError("the compressed data is damaged or cut short") from None


def decoded(first: bytes, rest: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, UTF-16 or UTF-32. A byte that is not UTF-8 is taken as Windows-1252."""
    encoding = _encoding(first)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decode = codecs.getincrementaldecoder(encoding)(errors).decode
    text = decode(first)
    sample = text[:2000]
    if "\0" in sample or len(sample.translate(_CONTROLS)) < 0.97 * len(sample) - 1:
        raise ParseError(f"this is not text, nor a puzzle in a known format{_advice(first)}")
    yield _mended(text)
    for chunk in rest:
        yield _mended(decode(chunk))
    yield _mended(decode(b"", True))


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    if len(start) > 3 and b"\0" in start[:2]:  # UTF-16 with no mark: every other byte is zero
        for encoding, zeros in ("utf-16-le", start[1:200:2]), ("utf-16-be", start[:200:2]):
            if zeros.count(0) > 0.8 * len(zeros):
                return encoding
    return "utf-8"


def _advice(start: bytes) -> str:
    if start.startswith((b"\xff\xd8", b"GIF8", b"BM", b"RIFF", b"P5", b"P6")):
        return "; 'nonokit make' turns a picture into a puzzle"
    if start.startswith((b"PK", b"\xd0\xcf")):
        return "; unpack an archive first, and save a spreadsheet as CSV"
    return ""


def _mended(text: str) -> str:
    if text.isascii():
        return text
    stray = {char for char in set(text) if "\udc80" <= char <= "\udcff"}
    return text.translate(
        {ord(char): bytes([ord(char) & 255]).decode("cp1252", "replace") for char in stray}
    )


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
