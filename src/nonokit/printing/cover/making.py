"""Makes the cover of a bound book, and writes it."""

import os
from io import TextIOBase
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple, Self, TypeAlias

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.pdf import Metadata, PdfPage, to_pdf
from nonokit.drawing.shapes import Drawing
from nonokit.errors import PuzzleError, quoted
from nonokit.formats.files.saving import whole_file
from nonokit.printing.cover.back import paint_back
from nonokit.printing.cover.design import Book, Design, paint_ground, scheme_for
from nonokit.printing.cover.front import paint_front_with_picture, paint_front_with_puzzle
from nonokit.printing.cover.geometry import Wrap
from nonokit.printing.cover.painting import Painter
from nonokit.printing.cover.pictures import Picture, read_picture
from nonokit.printing.cover.showpieces import EXAMPLE_PIECE, showpieces
from nonokit.printing.cover.spine import paint_spine
from nonokit.printing.items import Warn
from nonokit.printing.papers import Paper

if TYPE_CHECKING:
    from PIL.Image import Image

CoverFile: TypeAlias = str | os.PathLike[str] | BinaryIO


class Cover(NamedTuple):
    """A cover that has been asked for."""

    file: CoverFile
    picture: "Image | None"

    @classmethod
    def checked(
        cls, file: CoverFile | None, picture: "Picture | None", paper: Paper
    ) -> Self | None:
        """Refuses all that can be refused before any puzzle is seen."""
        if file is None:
            if picture is not None:
                raise PuzzleError("a cover picture needs a cover; set the cover option to a .pdf")
            return None
        paper.require_bound("a cover")
        if isinstance(file, str | os.PathLike):
            # This also saves a picture that was given here by mistake.
            if not os.fspath(file).lower().endswith(".pdf"):
                raise PuzzleError(
                    f"{file}: the cover is written as a PDF, so end its name with .pdf"
                )
        elif isinstance(file, TextIOBase) or not hasattr(file, "write"):
            raise PuzzleError(f"the cover must be a path or a binary file, not {quoted(file)}")
        return cls(file, None if picture is None else read_picture(picture))

    def write(self, book: Book, paper: Paper, pages: int, fonts: Fonts, warn: Warn) -> None:
        wrap = Wrap.of(paper, pages)

        def paint(canvas: Any) -> None:
            painter = Painter(canvas, wrap.sheet.height, fonts)
            self._paint(Design(painter, wrap, book, scheme_for(book.title), fonts), warn)

        page = PdfPage(Drawing(wrap.sheet.width, wrap.sheet.height, []), paint=paint)
        data = to_pdf([page], book.title, fonts, Metadata(book.author, book.words.language))
        if isinstance(self.file, str | os.PathLike):
            with whole_file(self.file) as file:
                file.write(data)
        else:
            self.file.write(data)

    def _paint(self, design: Design, warn: Warn) -> None:
        pieces, on_front = showpieces(design.book.items), None
        paint_ground(design)
        if self.picture is None:
            on_front = paint_front_with_puzzle(design, pieces or [EXAMPLE_PIECE])
        else:
            paint_front_with_picture(design, self.picture, warn)
        paint_spine(design, warn)
        paint_back(design, pieces, on_front)
