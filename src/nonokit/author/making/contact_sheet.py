"""A contact sheet of pictures, each beside the puzzle that was made of it."""

import math
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from nonokit.author.tracing.pixels import on_white, painted, pixels_of
from nonokit.caps import OPENING
from nonokit.drawing.lettering import tidied, wrapped_lines
from nonokit.drawing.png import MAX_PIXELS
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_SIDE, _GAP, _LINE = 150, 8, 16
_PAPER, _INK, _WARNING = "#dfe3e8", "#222222", "#b00020"


def tile(original: Image.Image, puzzles: Mapping[str, Puzzle], name: str, warning: str) -> bytes:
    """Returns one picture's part of the sheet as a PNG, with a label under each puzzle."""
    panels = {"": original, **{label: thumbnail(one) for label, one in puzzles.items()}}
    step = _SIDE + _GAP
    image = Image.new("RGB", (len(panels) * step + _GAP, step + 2 * _LINE + _GAP), _PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(12)
    for number, (label, panel) in enumerate(panels.items()):
        left = _GAP + number * step
        image.paste(panel, (left + (_SIDE - panel.width) // 2, _GAP + (_SIDE - panel.height) // 2))
        pen.text((left, step + _LINE), label or warning, _INK if label else _WARNING, font)
    pen.text((_GAP, step + 2), wrapped_lines(tidied(name), 10, image.width - _GAP)[0], _INK, font)
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def write_contact_sheet(tiles: Sequence[bytes], file: BinaryIO) -> None:
    """Writes the tiles as one PNG, which is about as wide as it is high."""
    sizes = [Image.open(BytesIO(data)).size for data in tiles]
    width, height = (max(sides) + _GAP for sides in zip(*sizes, strict=True))
    across = min(len(tiles), math.ceil(math.sqrt(len(tiles) * height / width)))
    down = math.ceil(len(tiles) / across)
    shrinking = math.ceil(math.sqrt(across * width * down * height / MAX_PIXELS))
    width, height = width // shrinking, height // shrinking
    sheet = Image.new("RGB", (across * width, down * height), "white")
    for number, data in enumerate(tiles):
        row, column = divmod(number, across)
        sheet.paste(Image.open(BytesIO(data)).reduce(shrinking), (column * width, row * height))
    sheet.save(file, "PNG")


def thumbnail(picture: Image.Image | Puzzle) -> Image.Image:
    if not isinstance(picture, Puzzle):
        pixels = pixels_of(picture, 4 * _SIDE)
    elif picture.goal and picture.variant is Variant.TRIANGLES:
        pixels = painted(_with_half_cells_drawn(picture.goal), picture)
    elif picture.goal:
        pixels = painted(picture.goal, picture)
    else:
        return Image.new("RGB", (1, 1), _PAPER)
    image = Image.fromarray(on_white(pixels))
    scale = _SIDE / max(image.size)
    if scale >= 2:
        # So small a picture is made of cells, and a whole factor keeps them all of one size.
        return image.resize([side * int(scale) for side in image.size], Image.Resampling.NEAREST)
    return image.resize([max(1, round(side * scale)) for side in image.size])


def _with_half_cells_drawn(picture: Grid) -> Grid:
    """The picture with a square of pixels for each cell, in which a half cell is a triangle."""
    side = max(2, _SIDE // max(picture.width, picture.height))

    def pixels(cell: str, down: int) -> str:
        if cell in (BLANK, FILLED):
            return cell * side
        # A cap that opens a column widens downwards, and one that opens a row lies to the right.
        ink = FILLED * (down + 1 if cell in OPENING["column"] else side - down)
        return ink.rjust(side, BLANK) if cell in OPENING["row"] else ink.ljust(side, BLANK)

    return Grid(
        ["".join(pixels(cell, down) for cell in row) for row in picture for down in range(side)]
    )
