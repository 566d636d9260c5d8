"""Writes drawings as the pages of a PDF, with a point for each unit."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from nonokit.drawing.colors import color_of
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.shapes import Box, Drawing, Polygon, Stroke, Text
from nonokit.extras import require

_SQUARE_ENDS, ROUND_JOINS = 2, 1


class PdfPage(NamedTuple):
    """A page. Its `turned` part is read with the page turned a quarter clockwise."""

    upright: Drawing
    turned: Drawing | None = None
    paint: Callable[[Any], None] | None = None
    """This is given ReportLab's canvas, to paint what no `Drawing` can hold."""


class Metadata(NamedTuple):
    """What a PDF says of itself, apart from its title."""

    author: str = ""
    language: str | None = None
    bookmarks: Sequence[tuple[str, int]] = ()
    """Each is a name, and the number of its page."""


def to_pdf(
    pages: Iterable[PdfPage], title: str, fonts: Fonts, metadata: Metadata | None = None
) -> bytes:
    author, language, bookmarks = metadata or Metadata()
    file, ((usual, _),) = BytesIO(), fonts.runs("0")
    canvas = require("reportlab.pdfgen.canvas", "print").Canvas(
        file,
        invariant=True,  # Without a date in it, the same puzzles give the same bytes.
        # Otherwise the PDF lists Helvetica, which cannot be embedded.
        initialFontName=registered_font(usual),
        lang=language,
    )
    canvas.setTitle(title)
    canvas.setCreator("nonokit")
    canvas.setAuthor(author)
    canvas.setSubject("")
    for name, number in bookmarks:
        canvas.addOutlineEntry(name, f"page {number}")
    marked = {number for _, number in bookmarks}
    for number, (page, turned, paint) in enumerate(pages, 1):
        if number in marked:
            canvas.bookmarkPage(f"page {number}")
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(_SQUARE_ENDS)
        draw(canvas, page, fonts)
        if turned:
            canvas.transform(0, 1, -1, 0, page.width, 0)
            draw(canvas, turned, fonts)
        if paint:
            paint(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def broken_into_lines(text: str, size: float, width: float, fonts: Fonts) -> list[str]:
    """Wraps nonokit's own words by the usual font's true widths, which saves many pages."""
    ((usual, _),) = fonts.runs("0")
    split = require("reportlab.lib.utils", "print").simpleSplit
    lines: list[str] = split(text, registered_font(usual), size, width)
    return lines


def true_width(text: str, fonts: Fonts) -> float:
    """Returns a text's width in a PDF, at a size of 1."""
    measure = require("reportlab.pdfbase.pdfmetrics", "print").stringWidth
    return float(sum(measure(words, registered_font(path), 1) for path, words in fonts.runs(text)))


def draw(canvas: Any, drawing: Drawing, fonts: Fonts) -> None:
    for shape in drawing.shapes:
        if isinstance(shape, Polygon):
            _trace(canvas, shape, drawing.height)
            continue
        y = drawing.height - shape.y  # A PDF measures upwards from the bottom.
        if isinstance(shape, Box):
            canvas.setFillColor(_rgb(shape.color))
            canvas.rect(shape.x, y - shape.height, shape.width, shape.height, stroke=0, fill=1)
        elif isinstance(shape, Stroke):
            canvas.setStrokeColor(_rgb(shape.color))
            canvas.setLineWidth(shape.weight)
            canvas.line(shape.x, y, shape.to_x, drawing.height - shape.to_y)
        else:
            _write(canvas, shape._replace(y=y), fonts)


def _trace(canvas: Any, polygon: Polygon, height: float) -> None:
    path = canvas.beginPath()
    (x, y), *others = polygon.corners
    path.moveTo(x, height - y)
    for x, y in others:
        path.lineTo(x, height - y)
    path.close()
    if polygon.weight:
        canvas.setStrokeColor(_rgb(polygon.color))
        canvas.setLineWidth(polygon.weight)
        canvas.setLineJoin(ROUND_JOINS)
        canvas.drawPath(path, stroke=1, fill=0)
    else:
        canvas.setFillColor(_rgb(polygon.color))
        canvas.drawPath(path, stroke=0, fill=1)


def _write(canvas: Any, text: Text, fonts: Fonts) -> None:
    pieces = [(registered_font(path), words) for path, words in fonts.runs(text.words)]
    widths = [canvas.stringWidth(words, font, text.size) for font, words in pieces]
    x = text.x - (sum(widths) / 2 if text.anchor == "middle" else 0)
    canvas.setFillColor(_rgb(text.color))
    for (font, words), width in zip(pieces, widths, strict=True):
        canvas.setFont(font, text.size)
        canvas.drawString(x, text.y, words)
        x += width


@cache
def _rgb(color: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in color_of(color))


@cache
def registered_font(path: str) -> str:
    """Registers a font with ReportLab, and returns the name by which it is known there."""
    font = require("reportlab.pdfbase.ttfonts", "print").TTFont(path, path)
    require("reportlab.pdfbase.pdfmetrics", "print").registerFont(font)
    return path
