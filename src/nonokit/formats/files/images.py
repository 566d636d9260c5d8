"""The one place where a picture's bytes become a Pillow image. Pillow says what is a picture."""

import io
import warnings
from collections.abc import Iterator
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
# This tag of a TIFF's page has this bit if the page is a smaller copy of another.
_SUBFILE_TYPE, _REDUCED = 254, 1


class _TooLarge(ParseError):
    """It is a picture, though it cannot be opened."""


class _TimedFile(io.BytesIO):
    """Pillow decodes a block at a time, so a look at the clock on each read can stop it."""

    def __init__(self, data: bytes, limits: Limits) -> None:
        super().__init__(data)
        self.limits = limits

    def read(self, size: int | None = -1, /) -> bytes:
        self.limits.check_time()
        return super().read(size)


def is_picture(data: bytes) -> bool:
    """Whether Pillow takes this for one. It raises MissingExtraError without Pillow."""
    try:
        _opened(io.BytesIO(data))
    except ParseError as error:
        return isinstance(error, _TooLarge)
    return True


def load_picture(data: bytes, limits: Limits | None = None, at_full_size: bool = False) -> "Image":
    """Returns the picture, or the first frame of an animation."""
    return _loaded(_opened(_TimedFile(data, limits or Limits())), at_full_size)


class Frames:
    """The pictures in one file, such as a TIFF's pages or an animation's frames."""

    def __init__(self, data: bytes) -> None:
        self._file = _TimedFile(data, Limits())
        self._image = image = _opened(self._file)
        self.size = image.size
        """This is the first picture's, which is known before any is decoded."""
        self.are_one_scene = image.format not in ("TIFF", "HEIF")
        try:
            with _faults_named():
                self.total: int = getattr(image, "n_frames", 1)
        except ParseError:
            self.total = _frames_up_to_damage(data)
            self._image = _opened(self._file)

    def loaded(self, number: int, limits: Limits | None = None) -> "Image":
        """Returns a frame, which lasts until the next is asked for."""
        self._seek(number, limits)
        return _loaded(self._image)

    def _seek(self, number: int, limits: Limits | None) -> None:
        self._file.limits = limits or Limits()
        with _faults_named():
            self._image.seek(number)

    def is_thumbnail(self, number: int, limits: Limits) -> bool:
        """Whether a frame is only a smaller copy of an earlier one."""
        if not number:
            return False
        self._seek(number, limits)
        image = self._image
        if image.format == "TIFF":
            return bool(image.getexif().get(_SUBFILE_TYPE, 0) & _REDUCED)
        # A camera adds previews and maps of depth or brightness, which are the photo made smaller.
        across, down = image.width / self.size[0], image.height / self.size[1]
        return image.format == "MPO" and across < 0.8 and abs(across / down - 1) < 0.02


def _frames_up_to_damage(data: bytes) -> int:
    """Counts the frames that can be reached, and the first that cannot."""
    image, number = _opened(io.BytesIO(data)), 0
    with suppress(ParseError), _faults_named():
        while True:
            image.seek(number := number + 1)
    return number + 1


def _opened(file: io.BytesIO) -> "Image":
    pillow = require("PIL.Image", "pictures")
    with _faults_named(), suppress(pillow.UnidentifiedImageError):
        return cast("Image", pillow.open(file, formats=_FORMATS[:_COMMONEST]))
    pillow.init()
    with suppress(MissingExtraError):
        require("pillow_heif", "scan").register_heif_opener()
    with _faults_named():
        formats = [name for name in _FORMATS[_COMMONEST:] if name in pillow.OPEN]
        return cast("Image", pillow.open(file, formats=formats))


def _loaded(image: "Image", at_full_size: bool = False) -> "Image":
    if image.width * image.height > MAX_PIXELS:
        raise _too_large()
    with _faults_named():
        if not at_full_size:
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
