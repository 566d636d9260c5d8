"""Takes the pictures out of a file: the one image, or the pages of a PDF or a TIFF."""

from collections.abc import Iterator
from threading import RLock
from typing import TYPE_CHECKING

from nonokit.errors import ParseError
from nonokit.extras import require
from nonokit.formats.files.images import PDF, is_picture, on_paper, pages_of

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST = 4096
"""A longer picture is shrunk, since a 65×65 page needs only half of this."""
_PDF_PAGE_SIDE = 2400  # A PDF's page is rendered with this many pixels along its longer side.
_PDFIUM_LOCK = RLock()  # PDFium may not be used by two threads at once.


def pictures_in(data: bytes, page: int | None = None) -> Iterator[tuple[int, "Image"]]:
    """Yields each page's number and its picture, upright and in RGB."""
    require("PIL.Image", "scan")
    if data.startswith(PDF):
        yield from _pages(data, page)
    elif not is_picture(data):
        require("pi_heif", "scan")  # Without it, even a good HEIC file is not recognised.
        raise ParseError("this is not a picture (PNG, JPEG, WebP or HEIC), nor a PDF")
    else:
        count = 0
        for count, picture in enumerate(pages_of(data), 1):
            if page in (None, count - 1):
                yield count - 1, prepared(picture)
        if page is not None and page >= count:
            raise ParseError(f"there is no page {page + 1}, as the last is {count}")


def prepared(picture: "Image") -> "Image":
    picture = on_paper(picture)
    picture.thumbnail((LONGEST, LONGEST))
    return picture


def _pages(data: bytes, page: int | None) -> Iterator[tuple[int, "Image"]]:
    pdfium = require("pypdfium2", "scan")
    try:
        with _PDFIUM_LOCK, pdfium.PdfDocument(data) as document:
            if page is not None and page >= len(document):
                raise ParseError(f"there is no page {page + 1}, as the last is {len(document)}")
            for number in range(len(document)) if page is None else [page]:
                sheet = document[number]
                if not min(sheet.get_size()) > 0:
                    raise ParseError(f"page {number + 1} is cropped to nothing")
                yield (
                    number,
                    sheet.render(_PDF_PAGE_SIDE / max(sheet.get_size())).to_pil().convert("RGB"),
                )
    except pdfium.PdfiumError:
        raise ParseError("the PDF is damaged or locked, so it cannot be read") from None
