"""Provides `scan`, and reads a picture that is given where a puzzle's file is expected."""

import os
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from nonokit.clues import Line
from nonokit.errors import MissingExtraError, ParseError, PuzzleError
from nonokit.extras import require
from nonokit.formats.base import Found, Reading
from nonokit.formats.files.opening import picture_in
from nonokit.puzzle import Puzzle, lines_of
from nonokit.remedies import Action, Note, Remedy
from nonokit.scanning.clues.search import puzzle_with
from nonokit.scanning.files import pictures_in, prepared
from nonokit.scanning.scans import NoPuzzleError, Scan

if TYPE_CHECKING:
    from PIL.Image import Image

# A picture no larger than this cannot hold legible clues as well as a grid.
_LARGEST_ICON = 100
_MOST_NOTES = 5
_UNSURE = Note("Not sure of the clues in this picture, so check them before you trust what follows")
_HAS_MORE = Note("There are more such lines", Remedy(Action.LIST_DOUBTS))
_HAS_MARKS = Note("Marks were read from the picture", Remedy(Action.SHOW_MARKS))


class Page(NamedTuple):
    number: int
    picture: "Image"
    scans: list[Scan]
    fault: ParseError | None = None
    """This says why a puzzle on the page cannot be read."""


def scan(
    picture: "str | os.PathLike[str] | bytes | Image",
    *,
    page: int | None = None,
) -> list[Scan]:
    """The puzzles in a screenshot, a photo or a PDF, in reading order. It needs the `scan` extra.

    `picture` is a path, a file's bytes or a Pillow image. `page` picks one page of a PDF or a TIFF.
    If there is no puzzle, or a page has one that cannot be read, a ParseError says what to try.
    """
    if page is not None and (type(page) is not int or page < 0):
        raise PuzzleError("the page must be a whole number, from 0")
    source = os.fspath(picture) if isinstance(picture, str | os.PathLike) else None
    if source is not None:
        pictures = pictures_in(picture_in(source), page)
    elif isinstance(picture, bytes):
        pictures = pictures_in(picture, page)
    elif isinstance(picture, require("PIL.Image", "scan").Image):
        pictures = iter([(0, prepared(picture))])
    else:
        raise PuzzleError(
            f"a picture is a path, bytes or a Pillow image, not {type(picture).__name__}"
        )
    try:
        found = []
        for one in scanned(pictures):
            if one.fault:
                raise one.fault
            found += one.scans
    except ParseError as error:
        raise error.in_source(source) from None
    return found


def scanned(pictures: Iterator[tuple[int, "Image"]]) -> Iterator[Page]:
    """Scans each page. Those with no puzzle are passed over, unless no page has one."""
    numpy = require("numpy", "scan")
    from nonokit.scanning.networks import run_natively
    from nonokit.scanning.pipeline import scan_pixels

    nothing, has_puzzle = ParseError("the PDF has no pages"), False
    for number, picture in pictures:
        try:
            found = _run_to_end(scan_pixels(run_natively, numpy.asarray(picture)))
        except NoPuzzleError as error:
            nothing = error
            continue
        scans = [replace(one, page=number) for one in found if isinstance(one, Scan)]
        fault = None if scans else next(one for one in found if isinstance(one, ParseError))
        if fault and number:
            fault = ParseError(f"on page {number + 1}, {fault.cause}")
        has_puzzle = True
        yield Page(number, picture, scans, fault)
    if not has_puzzle:
        raise nothing


def _run_to_end(steps: Coroutine[Any, Any, list[Scan | ParseError]]) -> list[Scan | ParseError]:
    """Runs the pipeline's coroutine without an event loop, so it also works inside a running one.

    That is possible because a native network never waits.
    """
    try:
        steps.send(None)
    except StopIteration as end:
        return list(end.value)
    raise AssertionError("a native network does not wait")


def read_picture(data: bytes, by_pixel: Found | None) -> Found:
    """Yields a picture's puzzles. `by_pixel` reads it as a pixel for each cell, if it may be so."""
    drawn = []
    with suppress(ParseError):
        drawn = [one for one in by_pixel or () if isinstance(one, Puzzle)]
    if drawn and max(drawn[0].width, drawn[0].height) <= _LARGEST_ICON:
        yield from drawn
        return
    try:
        for page in scanned(pictures_in(data)):
            yield from [page.fault] if page.fault else map(_reading, page.scans)
    except MissingExtraError as error:
        if not drawn:
            raise
        text = f"Each pixel was taken for a cell. If it is a screenshot, {error.problem}"
        yield Reading(drawn[0]).noting(Note(text, error.remedy))
    except NoPuzzleError as error:
        if not drawn:
            raise error.remedied_by(Remedy(Action.MAKE)) from None
        yield from drawn


def _reading(found: Scan) -> Reading:
    texts = [*dict.fromkeys(doubt.text for doubt in found.doubts + found.corrections)]
    notes = [] if found.sure else [_UNSURE]
    notes += [Note(text.removesuffix(".")) for text in texts[:_MOST_NOTES]]
    if len(texts) > _MOST_NOTES:
        notes.append(_HAS_MORE)
    if found.marks:
        notes.append(_HAS_MARKS)
    # A correction that is in doubt may have mended a typo, which `diagnose` is asked to find.
    doubted = {(doubt.axis, doubt.line) for doubt in found.doubts}
    seen = {
        Line(one.axis, one.line): one.readings[0]
        for one in found.corrections
        if (one.axis, one.line) in doubted
    }
    clues = {line: seen.get(line, clue) for line, clue, _ in lines_of(found.puzzle)}
    as_seen = puzzle_with(found.puzzle, clues) if seen else None
    return Reading(found.puzzle, notes=tuple(notes), as_seen=as_seen)
