"""From bytes to lines of text, whatever program saved them."""

import codecs
from collections.abc import Iterable, Iterator

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.remedies import Action, Note, Remedy

MAX_TEXT = 32_000_000
MAX_LINES = 2_500_000
CHUNK = 1 << 16
GUESSED_ENCODING = Note(
    "The text is not Unicode, so it was read as Windows-1252", Remedy(Action.NAME_ENCODING)
)


class TextBudget:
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


class NotText(ParseError):
    """The bytes may be a picture's, or anything else."""


class Decoder:
    """Bytes to text, with no byte ever replaced.

    Unless it is named, the encoding is judged where the text first stops being plain ASCII.
    """

    def __init__(self, encoding: str | None = None) -> None:
        self.encoding = encoding
        self.has_guessed = False

    def text_of(self, chunks: Iterable[bytes]) -> Iterator[str]:
        decoder, start, lines = None, b"", 0
        for chunk, is_last in _with_end(chunks):
            start = start or chunk
            if not decoder and (self.encoding or not chunk.isascii() or b"\0" in chunk):
                self.encoding = self.encoding or self._encoding_of(chunk, start)
                decoder = codecs.getincrementaldecoder(self.encoding)()
            try:
                text = decoder.decode(chunk, is_last) if decoder else chunk.decode()
            except UnicodeError as error:
                raise self._fault(error, chunk, lines) from None
            if not lines and "\0" in text:
                raise self._not_text()
            lines += text.count("\n")
            yield text

    def _encoding_of(self, sample: bytes, start: bytes) -> str:
        from json import detect_encoding

        from charset_normalizer import from_bytes
        from charset_normalizer.utils import any_specified_encoding

        # With a chunk size of 0, charset-normalizer only tells whether the bytes are valid Unicode.
        # If it judged them as prose, it would take a grid of # and . for Chinese.
        unicode = [detect_encoding(sample).removesuffix("-sig")]
        if found := from_bytes(sample, steps=1, chunk_size=0, cp_isolation=unicode):
            return found[0].encoding
        declared = any_specified_encoding(start)
        self.has_guessed = declared in (None, "ascii", "utf_8")
        # Files that declare Latin-1 mostly hold Windows-1252, as browsers know.
        return "cp1252" if self.has_guessed or declared == "latin_1" else str(declared)

    def _not_text(self) -> ParseError:
        # The guess is withdrawn, so that no message speaks of Windows-1252.
        self.has_guessed = False
        return NotText("this is not text, nor a puzzle in a known format")

    def _fault(self, error: UnicodeError, chunk: bytes, lines: int) -> ParseError:
        if b"\0" in chunk and not lines:
            return self._not_text()
        name = "Unicode, nor Windows-1252" if self.has_guessed else self.encoding or ""
        cause = f"this is not text in {name.replace('utf_', 'UTF-')}"
        if isinstance(error, UnicodeDecodeError):
            cause += f", so reading stops at the byte 0x{error.object[error.start]:02X}"
            lines += error.object.count(b"\n", 0, error.start)
        return ParseError(cause, lines + 1).remedied_by(GUESSED_ENCODING.remedy)


def _with_end(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """A decoder must be told of the end, or it would keep back half a letter for ever."""
    yield from ((chunk, False) for chunk in chunks)
    yield b"", True


def check_encoding(name: object) -> None:
    try:
        b"1234".decode(str(name))
    except UnicodeError:
        pass
    except (LookupError, ValueError):
        examples = "such as cp1251, shift_jis or utf-16"
        raise PuzzleError(f"{quoted(name)} is not a name for an encoding, {examples}") from None


def slices_of(text: str) -> Iterator[str]:
    """Cuts a string into chunks as a `Decoder` would give them, without any lone surrogates."""
    for start in range(0, len(text), CHUNK):
        yield text[start : start + CHUNK].encode(errors="replace").decode()


def batches_of_lines(texts: Iterable[str], budget: TextBudget) -> Iterator[list[str]]:
    """Yields whole lines, a batch at a time, which is far quicker than one by one."""
    unfinished: list[str] = []
    returns = ""
    for text in texts:
        text = returns + text
        # A return at the end is held back, because a line feed may follow in the next chunk.
        kept = len(text.removesuffix("\r").removesuffix("\r"))
        text, returns = _tidied(text[:kept]), text[kept:]
        *lines, last = text.split("\n")
        budget.spend(len(text), len(lines))
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished = []
            yield lines
        unfinished.append(last)
    last = "".join(unfinished).removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    if last or returns:
        yield [last, *[""] * (len(returns) - 1)]


def _tidied(text: str) -> str:
    # Writing CRLF in text mode on Windows gives two returns.
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    # Files that were joined have a byte-order mark each.
    return text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ")
