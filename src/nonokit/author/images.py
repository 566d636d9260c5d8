"""Opening a picture with Pillow, upright and on white paper."""

import io
import re
import warnings
from typing import TYPE_CHECKING

from nonokit.errors import ParseError
from nonokit.extras import require
from nonokit.grid import BLANK, FILLED, Grid
from nonokit.puzzle import BLACK, Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
WHITE = (255, 255, 255)

# Pillow knows many more, some of which start other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP", "TIFF")
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|P[1-6][\s#]|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*",
    re.DOTALL,
)


def is_image(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def opened(data: bytes) -> "Image":
    """The picture in a file's bytes, or the first frame of an animation."""
    pillow = require("PIL.Image", "pictures")
    too_large = ParseError(f"the picture has more than {MAX_PIXELS:,} pixels, which is the limit")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image = pillow.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height <= MAX_PIXELS:
                image.draft(None, (2000, 2000))  # a large JPEG decodes far faster at a smaller size
                image.load()
                return image
    except pillow.DecompressionBombError:
        pass
    except pillow.UnidentifiedImageError:
        raise ParseError("the picture is damaged, so it cannot be read") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise ParseError(f"the picture is damaged, so it cannot be read ({error})") from None
    raise too_large


def on_paper(image: "Image") -> "Image":
    """The picture as a viewer would show it on white, in RGB."""
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"):
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them
        image = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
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
