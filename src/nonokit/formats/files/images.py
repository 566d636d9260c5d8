"""The one place where a picture's bytes become a Pillow image. Pillow says what is a picture."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, cast

from nonokit.engine.limits import Limits
from nonokit.errors import LimitError, MissingExtraError, ParseError
from nonokit.extras import require

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
PDF = b"%PDF-"

# Pillow knows many more, some of which start other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "PPM", "BMP", "WEBP", "TIFF", "AVIF", "HEIF")
# Pillow can open this many of the first formats without loading all its plugins.
_COMMONEST = 5


class _TooLarge(ParseError):
    """It is a picture, though it cannot be opened."""


class _TimedFile(io.BytesIO):
    """Pillow decodes a block at a time, so a look at the clock on each read can stop it."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        super().__init__(data)
        self._limits = limits

    def read(self, size: int | None = -1, /) -> bytes:
        self._limits.check_time()
        return super().read(size)


def is_picture(data: bytes) -> bool:
    """Whether Pillow takes this for one. It raises MissingExtraError without Pillow."""
    try:
        _opened(data)
    except ParseError as error:
        return isinstance(error, _TooLarge)
    return True


def load_picture(
    data: bytes, check_size: Callable[[int, int], None] | None = None, limits: Limits | None = None
) -> "Image":
    """Returns the picture, or the first frame of an animation.

    `check_size` may refuse it undecoded.
    """
    image = _opened(data, limits)
    if check_size:
        check_size(*image.size)
    return _loaded(image)


def pages_of(data: bytes) -> Iterator["Image"]:
    """Yields each page of a TIFF, or else the one picture.

    A page lasts until the next is asked for.
    """
    image = _opened(data)
    with _faults_named():
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    yield _loaded(image)
    for number in range(1, count):
        with _faults_named():
            image.seek(number)
        yield _loaded(image)


def _opened(data: bytes, limits: Limits | None = None) -> "Image":
    file = _TimedFile(data, limits) if limits else io.BytesIO(data)
    pillow = require("PIL.Image", "pictures")
    with _faults_named(), suppress(pillow.UnidentifiedImageError):
        return cast("Image", pillow.open(file, formats=_FORMATS[:_COMMONEST]))
    pillow.init()
    with suppress(MissingExtraError):
        require("pi_heif", "scan").register_heif_opener()
    with _faults_named():
        formats = [name for name in _FORMATS[_COMMONEST:] if name in pillow.OPEN]
        return cast("Image", pillow.open(file, formats=formats))


def _loaded(image: "Image") -> "Image":
    if image.width * image.height > MAX_PIXELS:
        raise _too_large()
    with _faults_named():
        image.draft(None, (2000, 2000))  # A large JPEG decodes far faster at a smaller size.
        image.load()
    return image


@contextmanager
def _faults_named() -> Iterator[None]:
    from PIL.Image import DecompressionBombError

    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (LimitError, MemoryError):
        raise
    except DecompressionBombError:
        raise _too_large() from None
    except Exception:
        # Pillow has no single error for a bad file.
        raise ParseError("the picture is damaged or cut short, so it cannot be read") from None


def _too_large() -> ParseError:
    return _TooLarge(f"the picture has more than {MAX_PIXELS:,} pixels, which is the limit")


def in_eight_bits(image: "Image") -> "Image":
    """Scales deeper greys to eight bits, where Pillow would clip them.

    Files use any part of their range, so the brightest pixel decides the scale.
    """
    if not image.mode.startswith(("I", "F")):
        return image
    image = image.convert("F")
    brightest = cast("tuple[float, float]", image.getextrema())[1]
    white = next((top for top in (1, 255, 65535) if brightest <= top), brightest)
    return image.point(lambda value: value * (255 / white) + 0.5).convert("L")


def upright(image: "Image") -> "Image":
    """Returns the picture as a viewer would turn it, in eight bits."""
    from PIL import ImageOps

    with warnings.catch_warnings(action="ignore"):
        return in_eight_bits(ImageOps.exif_transpose(image))


def on_paper(image: "Image") -> "Image":
    """Returns the picture as a viewer would show it on white, in RGB."""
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
        # White lines would vanish on white, so they are drawn in black.
        paper.paste("black", mask=image)
    return paper
