"""The one place where a picture's bytes become a Pillow image."""

import io
import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from nonokit.errors import ParseError
from nonokit.extras import require

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
MAX_BYTES = 200_000_000
PICTURE_ADVICE = "'nonokit scan' reads a puzzle in a picture, and 'nonokit make' makes one from it"
PDF = b"%PDF-"

# Pillow knows many more, some of which start other programs.
_FORMATS: tuple[str, ...] = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP", "TIFF")


def is_picture(data: bytes) -> bool:
    """Whether this is a picture and not a puzzle's text. It needs no Pillow."""
    import filetype

    # filetype knows no Netpbm, and would take a title such as "GIFT" or "BMW" for a signature.
    return bool(re.match(rb"P[1-6][\s#]", data) or (b"\0" in data and filetype.is_image(data)))


def load_picture(data: bytes, check_size: Callable[[int, int], None] | None = None) -> "Image":
    """The picture, or the first frame of an animation. `check_size` may refuse it undecoded."""
    import filetype

    pillow = require("PIL.Image", "pictures")
    formats = _FORMATS
    if filetype.guess_extension(data) == "heic":
        require("pi_heif", "scan").register_heif_opener()
        formats += ("HEIF",)
    too_large = f"the picture has more than {MAX_PIXELS:,} pixels, which is the limit"
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image = pillow.open(io.BytesIO(data), formats=formats)
            if check_size:
                check_size(*image.size)
            if image.width * image.height > MAX_PIXELS:
                raise ParseError(too_large)
            image.draft(None, (2000, 2000))  # a large JPEG decodes far faster at a smaller size
            image.load()
    except (ParseError, MemoryError):
        raise
    except pillow.DecompressionBombError:
        raise ParseError(too_large) from None
    except Exception:  # Pillow has no one error for a bad file
        raise ParseError("the picture is damaged or cut short, so it cannot be read") from None
    return image


def in_eight_bits(image: "Image") -> "Image":
    """Pillow would clip deeper greys. Files use any part of their range, so the brightest tells."""
    if not image.mode.startswith(("I", "F")):
        return image
    image = image.convert("F")
    brightest = cast("tuple[float, float]", image.getextrema())[1]
    white = next((top for top in (1, 255, 65535) if brightest <= top), brightest)
    return image.point(lambda value: value * (255 / white) + 0.5).convert("L")


def upright(image: "Image") -> "Image":
    """The picture as a viewer would turn it, in eight bits."""
    from PIL import ImageOps

    with warnings.catch_warnings(action="ignore"):
        return in_eight_bits(ImageOps.exif_transpose(image))


def on_paper(image: "Image") -> "Image":
    """The picture as a viewer would show it on white, in RGB."""
    from PIL import Image

    image = upright(image)
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    if not any(paper.convert("L").histogram()[:240]) and any(
        image.getchannel("A").histogram()[:128]
    ):
        paper.paste("black", mask=image)  # white lines would vanish
    return paper
