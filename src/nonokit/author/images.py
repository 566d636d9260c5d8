"""Pictures as Pillow images: upright and on white paper, or drawn from a puzzle."""

from typing import TYPE_CHECKING

from nonokit.extras import require
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.puzzle import BLACK, Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE = (255, 255, 255)


def image_of(picture: Grid, puzzle: Puzzle) -> "Image":
    """A puzzle's picture, at one pixel a cell."""
    colors = {BLANK: "#ffffff", FILLED: BLACK, **puzzle.palette}
    pixels = bytes.fromhex("".join(colors[cell][1:] for cell in "".join(picture)))
    size = picture.width, picture.height
    image: Image = require("PIL.Image", "pictures").frombytes("RGB", size, pixels)
    return image
