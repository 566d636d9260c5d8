"""Reads the user's own picture for a cover, and prepares it for its printed size."""

import os
from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from nonokit.errors import ParseError, PuzzleError, quoted
from nonokit.extras import require
from nonokit.formats.files.images import is_picture, load_picture, on_paper
from nonokit.formats.files.opening import picture_in, source_of
from nonokit.printing.cover.geometry import Area
from nonokit.printing.items import Warn
from nonokit.printing.kdp import INCH, LEAST_DPI

if TYPE_CHECKING:
    from PIL.Image import Image

Picture: TypeAlias = "str | os.PathLike[str] | Image"
_MOST_DPI = 2 * LEAST_DPI  # More would only swell the file.


def read_picture(picture: Picture) -> "Image":
    """Returns the picture upright and in RGB, with white where it was transparent."""
    pillow = require("PIL.Image", "print")
    if not isinstance(picture, str | os.PathLike):
        if not isinstance(picture, pillow.Image) or 0 in picture.size:
            raise PuzzleError(
                f"the cover's picture must be a path or a Pillow image, not {quoted(picture)}"
            )
        return on_paper(picture)
    name = os.fspath(picture)
    try:
        if not is_picture(data := picture_in(name)):
            raise ParseError(
                "this is not a picture in PNG, JPEG, TIFF or WebP, or with the scan extra in HEIC"
            )
        return on_paper(load_picture(data, at_full_size=True))
    except ParseError as error:
        raise error.in_source(source_of(name)) from None


def jpeg_for(picture: "Image", area: Area, warn: Warn) -> bytes:
    """Encodes a picture that will fill this area, and warns if it will look soft there."""
    width, height = area.width / INCH, area.height / INCH
    if (dpi := round(picture.width / width)) < LEAST_DPI:
        warn(
            f"The cover's picture has {dpi} dpi at {width:.1f}×{height:.1f} in, and KDP wants"
            f" {LEAST_DPI}. Use one of {round(width * LEAST_DPI):,}×{round(height * LEAST_DPI):,}"
            " pixels or more."
        )
    picture = picture.copy()
    picture.thumbnail((max(width * _MOST_DPI, 1), max(height * _MOST_DPI, 1)))
    picture.save(file := BytesIO(), "JPEG", quality=95, subsampling=0)
    return file.getvalue()
