"""Telling whether an input is text, a picture or a workbook, and handing it to the right reader."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from nonokit.errors import MissingExtraError, ParseError
from nonokit.formats import registry, signatures
from nonokit.formats.base import Found
from nonokit.formats.detecting import read_detected
from nonokit.formats.files.decoding import (
    Decoder,
    NotText,
    TextBudget,
    batches_of_lines,
    check_encoding,
    slices_of,
)
from nonokit.formats.files.opening import whole_picture
from nonokit.remedies import Action, Remedy

_HEAD_LINES = 64
# A PDF and Netpbm's greys and colours may pass for text. Its bitmaps are a format of nonokit's own.
_TEXT_LIKE_PICTURES = (b"%PDF-", b"P2", b"P3", b"P5", b"P6")


class ReadOptions(NamedTuple):
    """What the user says of an input, so that it need not be worked out."""

    format: str | None = None
    columns_first: bool = False
    encoding: str | None = None
    picture: Callable[[bytes, Found | None], Found] | None = None
    """This scans a picture. For a PNG it also gets the reading with a pixel for each cell."""

    def check(self) -> None:
        """Raises PuzzleError for a wrong name, which is the caller's fault and not the input's."""
        if self.format:
            registry.named(self.format)
        if self.encoding is not None:
            check_encoding(self.encoding)


class Contents:
    """One input, as it is read."""

    def __init__(self, source: str, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self._budget, self._decoder = TextBudget(), Decoder(options.encoding)
        self._has_reported_guess = False

    def puzzles_in(self, data: str | Iterator[bytes]) -> Found:
        puzzles = self._in_text(slices_of(data)) if isinstance(data, str) else self._in_bytes(data)
        for found in puzzles:
            self._budget.renew()
            yield found

    def has_new_guess(self) -> bool:
        """Whether the encoding has been guessed since this was last asked."""
        is_news = self._decoder.has_guessed and not self._has_reported_guess
        self._has_reported_guess = self._decoder.has_guessed
        return is_news

    def _in_bytes(self, chunks: Iterator[bytes]) -> Found:
        first, options = next(chunks, b""), self._options
        binary, whole = signatures.by_magic(first), chain([first], chunks)
        if binary and options.format in (None, binary):
            read_bytes = registry.named(binary).read_bytes
            assert read_bytes
            if binary == "png" and options.picture and not options.format:
                data = whole_picture(whole)
                return options.picture(data, read_bytes(data))
            return read_bytes(self._joined(whole))
        if first.startswith(registry.WORKBOOKS):
            from nonokit.formats.workbooks.sheets import read_workbook

            return read_workbook(self._joined(whole))
        texts = self._decoder.text_of(whole)
        try:
            if not first.startswith(_TEXT_LIKE_PICTURES):
                return self._in_text(chain([next(texts)], texts))
        except NotText:
            pass
        return self._in_possible_picture(whole_picture(chain([first], chunks)))

    def _in_possible_picture(self, data: bytes) -> Found:
        from nonokit.formats.files.images import PDF, is_picture

        try:
            is_one = data.startswith(PDF) or is_picture(data)
        except MissingExtraError as error:
            if b"\0" in data:
                if self._options.picture:
                    return self._options.picture(data, None)
                cause = f"this is not text, and if it is a picture, {error.problem}"
                raise NotText(cause).remedied_by(error.remedy) from None
            is_one = False
        if not is_one:
            return self._in_text(self._decoder.text_of([data]))
        if self._options.picture and not self._options.format:
            return self._options.picture(data, None)
        raise ParseError("this is a picture, and not text").remedied_by(Remedy(Action.SCAN))

    def _in_text(self, texts: Iterable[str]) -> Found:
        batches = batches_of_lines(texts, self._budget)
        head: list[str] = []
        text = ""
        for batch in batches:
            head += batch
            text = (text + "\n".join(batch) + "\n").lstrip("\n ")[: signatures.HEAD_SIZE]
            if len(text) == signatures.HEAD_SIZE or text.count("\n") >= _HEAD_LINES:
                break
        if not text.strip():
            raise ParseError("there is no puzzle, as it is empty", 1)
        lines = enumerate(chain(head, chain.from_iterable(batches)), 1)
        if self._options.format:
            return registry.named(self._options.format).read(lines)
        return read_detected(lines, text, registry.by_suffix(self._source))

    def _joined(self, chunks: Iterable[bytes]) -> bytes:
        data = bytearray()
        for chunk in chunks:
            self._budget.spend(len(chunk))
            data += chunk
        return bytes(data)
