"""PNG with a pixel for each cell. White and transparent are blank. Each frame is a puzzle."""

import io
from collections.abc import Iterator

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, PuzzleError
from nonokit.extras import require
from nonokit.formats.base import Format, Found, TextLine
from nonokit.formats.files.images import Frames, in_eight_bits
from nonokit.formats.spelling.colors import WHITE
from nonokit.formats.spelling.pixels import puzzle_of_pixels
from nonokit.grid import BLANK, FILLED
from nonokit.palette import BLACK
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.remedies import Action, Remedy


def _read(lines: Iterator[TextLine]) -> Found:
    raise ParseError("this is text, and not a PNG")


def _read_bytes(data: bytes) -> Found:
    frames = Frames(data)
    _check_size(*frames.size)
    for number in range(frames.total):
        image = frames.loaded(number)
        rgba = in_eight_bits(image).convert("RGBA").tobytes()
        yield puzzle_of_pixels(rgba, image.width, image.info)


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        fault = ParseError(f"{width}×{height} is over the limit of {MAX_SIDE:,} a side")
        raise fault.remedied_by(Remedy(Action.SCAN))


def _write(puzzle: Puzzle) -> bytes:
    colors = {BLANK: WHITE, **(puzzle.palette or {FILLED: BLACK})}
    if len(set(colors.values())) < len(colors):
        raise PuzzleError("png cannot hold a white colour, or two colours that look the same")
    pixels = {symbol: bytes.fromhex(rgb[1:]) for symbol, rgb in colors.items()}
    raw = b"".join(pixels[cell] for row in puzzle.goal or () for cell in row)
    image = require("PIL.Image", "pictures").frombytes("RGB", (puzzle.width, puzzle.height), raw)
    notes = require("PIL.PngImagePlugin", "pictures").PngInfo()
    for name in CREDITS:
        if text := getattr(puzzle, name):
            notes.add_itxt(name.title(), text.encode(errors="replace").decode())
    image.save(file := io.BytesIO(), "PNG", pnginfo=notes)
    return file.getvalue()


FORMAT = Format(_read, _write, ("goal", "colour", "palette", *CREDITS), read_bytes=_read_bytes)
