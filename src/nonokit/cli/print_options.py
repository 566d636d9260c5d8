"""Checks the options of `print` before any puzzle is solved, and gives them their Python names."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from nonokit.cli.book_output import BookOutput
from nonokit.cli.console import is_terminal, say
from nonokit.cli.inputs import tell
from nonokit.cli.output import Output
from nonokit.drawing.fonts import Fonts
from nonokit.drawing.rendering import FORMATS, PictureFormat
from nonokit.errors import PuzzleError
from nonokit.extras import require
from nonokit.printing.booklets import checked_paper
from nonokit.printing.cover.making import Cover
from nonokit.printing.text_pages.copyright import Imprint
from nonokit.printing.words import Words, words_for

_OF_BOOKLETS = (
    "trim",
    "gutter",
    "per_page",
    "large_print",
    "sort",
    "sections",
    "hints",
    "author",
    "year",
    "isbn",
    "stock",
    "cover",
    "cover_picture",
)


def checked_format(arguments: Namespace, path: str | None) -> PictureFormat:
    format: str = arguments.to or (Path(path).suffix.lower()[1:] if path else "svg")
    if format not in FORMATS:
        raise PuzzleError(f"{path}: end the name with .pdf, .svg or .png, or add --to")
    if path is None and (arguments.json or is_terminal(sys.stdout)):
        raise PuzzleError("name a file to make, such as: -o puzzles.pdf")
    if format != "svg":
        require("reportlab.pdfgen.canvas", "print")
    return format


def checked_options(arguments: Namespace, format: PictureFormat, output: Output) -> dict[str, Any]:
    """Returns the arguments for `booklet` or `sheet` that do not depend on the puzzles."""
    options = _booklet_options(arguments, output) if format == "pdf" else _sheet_options(arguments)
    if not arguments.timeout >= 0:
        raise PuzzleError(f"--timeout must be 0 seconds or more, not {arguments.timeout:g}")
    fonts, words = Fonts(arguments.font, format), None
    if arguments.words is not None:
        words = Words.read(arguments.words, arguments.encoding, tell)
    return options | {
        "title": arguments.title,
        "titles": arguments.titles or arguments.solution,
        "font": arguments.font,
        "words": words_for(words, None if format == "svg" else fonts),
        "warn": say,
    }


def _sheet_options(arguments: Namespace) -> dict[str, Any]:
    for name in _OF_BOOKLETS:
        if (value := getattr(arguments, name)) is not None and value is not False:
            raise PuzzleError(f"--{name.replace('_', '-')} is for a booklet; name a .pdf with -o")
    return {"cell": arguments.cell}


def _booklet_options(arguments: Namespace, output: Output) -> dict[str, Any]:
    if arguments.cell is not None:
        raise PuzzleError("--cell is for a sheet; a booklet's cells are sized to its pages")
    options = {name: getattr(arguments, name) for name in ("paper", "timeout", *_OF_BOOKLETS)}
    options["times"] = not arguments.no_times
    options["answers"] = not (arguments.no_answers or arguments.solution)
    paging = "paper", "trim", "gutter", "per_page", "sort", "stock"
    paper = checked_paper(**{name: options[name] for name in paging})
    Imprint.checked(arguments.year, arguments.isbn, paper)
    cover = Cover.checked(arguments.cover, arguments.cover_picture, paper)
    if cover and isinstance(output, BookOutput):
        options |= {"cover": output.cover, "cover_picture": cover.picture}
    return options
