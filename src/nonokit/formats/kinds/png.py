"""PNG with a pixel for each cell. White and transparent are blank. Each frame is a puzzle."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nonokit.clues import MAX_SIDE
from nonokit.errors import ParseError, PuzzleError
from nonokit.extras import require
from nonokit.formats.base import Format, Found, TextLine
from nonokit.formats.files.images import Frames, in_eight_bits
from nonokit.formats.spelling.colors import WHITE, Palette
from nonokit.formats.spelling.numbers import rows_from_cells
from nonokit.grid import BLANK, FILLED
from nonokit.puzzle import BLACK, CREDITS, MAX_COLORS, Puzzle
from nonokit.remedies import Action, Remedy

if TYPE_CHECKING:
    from PIL.Image import Image


def _read(lines: Iterator[TextLine]) -> Found:
    raise ParseError("this is text, and not a PNG")


def _read_bytes(data: bytes) -> Found:
    frames = Frames(data)
    _check_size(*frames.size)
    for number in range(frames.total):
        yield _puzzle_in(frames.loaded(number))


def _puzzle_in(image: "Image") -> Puzzle:
    (width, height), notes, raw = (
        image.size,
        image.info,
        in_eight_bits(image).convert("RGBA").tobytes(),
    )
    pixels = [raw[i : i + 4] for i in range(0, len(raw), 4)]
    palette, letters = Palette(), {}
    for pixel in dict.fromkeys(pixels):
        rgb = f"#{pixel[:3].hex()}"
        if pixel[3] < 128 or rgb == WHITE:
            letters[pixel] = BLANK
        elif rgb in palette.letters:
            letters[pixel] = palette.letters[rgb]
        elif len(palette.colors) == MAX_COLORS:
            raise _no_puzzle(f"the picture has more than {MAX_COLORS} colours")
        else:
            letters[pixel] = palette.add(rgb, rgb, FILLED if rgb == BLACK else "")
    rows = rows_from_cells("".join(map(letters.__getitem__, pixels)), width, height, "picture", 1)
    credits = {name: str(notes[name.title()]) for name in CREDITS if notes.get(name.title())}
    return Puzzle.from_goal(rows, palette=palette.colors, **credits)


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise _no_puzzle(f"{width}×{height} is over the limit of {MAX_SIDE:,} a side")


def _no_puzzle(cause: str) -> ParseError:
    return ParseError(cause).remedied_by(Remedy(Action.SCAN))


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
