"""Takes the pictures out of a file: its one image, its pages, or its frames."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from nonokit.engine.limits import Limits
from nonokit.errors import ParseError
from nonokit.extras import require
from nonokit.formats.files.images import PDF, Frames, is_picture, on_paper

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST = 4096
"""A longer picture is shrunk, since a 65×65 page needs only half of this."""
_PDF_PAGE_SIDE = 2400  # A PDF's page is rendered with this many pixels along its longer side.
_PDFIUM_LOCK = RLock()  # PDFium may not be used by two threads at once.


class PageError(ParseError):
    """The cause follows the words "page 3"."""


class Pages(NamedTuple):
    total: int
    picture: Callable[[int, Limits], "Image | None"]
    """This returns a page upright and in RGB, or None for one that is only another's thumbnail.

    If it raises ParseError, the other pages may still be good.
    """
    are_one_scene: bool = False
    """This is true of an animation's frames, which may show the same puzzle again and again."""


@contextmanager
def pages_in(picture: "bytes | Image") -> Iterator[Pages]:
    require("PIL.Image", "scan")
    if not isinstance(picture, bytes):
        yield Pages(1, lambda _, limits: prepared(picture))
    elif picture.startswith(PDF):
        with _opened_pdf(picture) as (document, total):
            yield Pages(total, partial(_rendered, document))
    elif is_picture(picture):
        frames = Frames(picture)
        yield Pages(frames.total, partial(_decoded, frames), frames.are_one_scene)
    else:
        require("pillow_heif", "scan")  # Without it, even a good HEIC file is not recognised.
        raise ParseError("this is not a picture (PNG, JPEG, WebP or HEIC), nor a PDF")


def prepared(picture: "Image") -> "Image":
    picture = on_paper(picture)
    picture.thumbnail((LONGEST, LONGEST))
    return picture


def _decoded(frames: Frames, number: int, limits: Limits) -> "Image | None":
    if frames.is_thumbnail(number, limits):
        return None
    frame = frames.loaded(number, limits)
    limits.check_time()
    return prepared(frame)


@contextmanager
def _opened_pdf(data: bytes) -> Iterator[tuple[Any, int]]:
    pdfium = require("pypdfium2", "scan")
    try:
        with _PDFIUM_LOCK:
            document = pdfium.PdfDocument(data)
            total = len(document)
    except pdfium.PdfiumError:
        raise ParseError("the PDF is damaged or locked, so it cannot be read") from None
    try:
        yield document, total
    finally:
        with _PDFIUM_LOCK:
            document.close()


def _rendered(document: Any, number: int, limits: Limits) -> "Image":
    pdfium = require("pypdfium2", "scan")
    try:
        with _PDFIUM_LOCK, closing(document[number]) as sheet:
            if not min(sheet.get_size()) > 0:
                raise PageError("is cropped to nothing")
            with closing(sheet.render(_PDF_PAGE_SIDE / max(sheet.get_size()))) as bitmap:
                picture: Image = bitmap.to_pil().convert("RGB")
    except pdfium.PdfiumError:
        raise PageError("is damaged, so it cannot be read") from None
    return picture
