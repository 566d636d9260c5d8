"""What only the solve page asks of nonokit."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from nonokit.engine.reasons import unequal_totals
from nonokit.engine.result import Verdict
from nonokit.engine.solving import solve
from nonokit.errors import ParseError
from nonokit.formats.spelling.pixels import may_be_screenshot, puzzle_of_pixels
from nonokit.puzzle import Puzzle

_GIVENS_SECONDS = 3
_PNG_SIGNATURE_BYTES = 8
_LONGEST_NOTE_BYTES = 1 << 20


class SolveCalls:
    def cause(self, puzzle: Puzzle) -> dict[str, Any]:
        """Says what is certain about a puzzle that has no solution.

        It names no line, because the one at which a solver fails is usually correct. Even a clue
        that is too long for its line is correct, if a crossing line was left out.
        """
        unbound = None
        if puzzle.givens:
            unbound = solve(puzzle.replace(givens=None), timeout=_GIVENS_SECONDS)
        if unbound and unbound.solutions:
            text = "The clues have a solution, but not with the given cells, which Forget removes."
            return {"text": text, "blamesGivens": unbound.verdict is Verdict.UNIQUE}
        return {"text": unequal_totals(puzzle) or "", "blamesGivens": False}

    def read_pixels(self, data: bytes, pixels: list[int], width: int) -> dict[str, Any] | None:
        """Reads a PNG with a pixel for each cell, or gives None if it has too many colours for one.

        `data` is the file, and `pixels` is its picture as the browser decoded it.
        """
        chunks = list(_chunks_in(data))
        try:
            drawn = puzzle_of_pixels(bytes(pixels), width, dict(_notes_in(chunks)))
        except ParseError:
            return None
        fields = drawn.to_fields()
        goal = fields.pop("goal")
        is_animated = any(kind == b"acTL" for kind, _ in chunks)
        return {
            "puzzle": fields,
            "goal": goal,
            "remark": "Only the first frame of this animation was opened." if is_animated else "",
            "mayBeScreenshot": may_be_screenshot(drawn),
        }


def _chunks_in(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yields the kind and the content of each chunk. A browser gives out only the pixels."""
    place = _PNG_SIGNATURE_BYTES
    while place + 8 <= len(png):
        # Each chunk has its length and its kind before it, and a checksum after it.
        length, kind = struct.unpack_from(">I4s", png, place)
        yield kind, png[place + 8 : place + 8 + length]
        place += 12 + length


def _notes_in(chunks: list[tuple[bytes, bytes]]) -> Iterator[tuple[str, str]]:
    """Yields the keyword and the text of each text chunk."""
    for kind, content in chunks:
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            keyword, _, body = content.partition(b"\0")
            # A damaged text is no reason to refuse the picture.
            with suppress(zlib.error, ValueError):
                yield keyword.decode("latin-1"), _text_of(kind, body)


def _text_of(kind: bytes, body: bytes) -> str:
    if kind == b"tEXt":
        return body.decode("latin-1")
    if kind == b"zTXt":
        return _inflated(body[1:]).decode("latin-1")
    is_compressed = body.startswith(b"\1")
    _language, _translated_keyword, text = body[2:].split(b"\0", 2)
    return (_inflated(text) if is_compressed else text).decode()


def _inflated(data: bytes) -> bytes:
    return zlib.decompressobj().decompress(data, _LONGEST_NOTE_BYTES)
