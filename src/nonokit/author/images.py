"""Pictures as Pillow images: upright and on white paper, or drawn from a puzzle."""

import warnings
from typing import TYPE_CHECKING

from nonokit.extras import require
from nonokit.formats.pictures import in_eight_bits
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.puzzle import BLACK, Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE = (255, 255, 255)


def on_paper(image: "Image") -> "Image":
    """The picture as a viewer would show it on white, in RGB."""
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"):
        image = in_eight_bits(ImageOps.exif_transpose(image))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, WHITE)
    paper.paste(image, mask=image)
    if not any(paper.convert("L").histogram()[:240]) and any(
        image.getchannel("A").histogram()[:128]
    ):
        paper.paste(BLACK, mask=image)  # a white icon would vanish, so it is taken by its outline
    return paper


def image_of(picture: Grid, puzzle: Puzzle) -> "Image":
    """A puzzle's picture, at one pixel a cell."""
    colors = {BLANK: "#ffffff", FILLED: BLACK, **puzzle.palette}
    pixels = bytes.fromhex("".join(colors[cell][1:] for cell in "".join(picture)))
    size = picture.width, picture.height
    image: Image = require("PIL.Image", "pictures").frombytes("RGB", size, pixels)
    return image
