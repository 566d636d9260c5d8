"""Provides `scan`, and reads a picture that is given where a puzzle's file is expected."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from nonokit.clues import Line, is_plain
from nonokit.engine.options import check_timeout, check_whole
from nonokit.errors import LimitError, MissingExtraError, ParseError, PuzzleError
from nonokit.extras import require
from nonokit.formats.base import Found, Outcome, Reading
from nonokit.formats.files.opening import picture_in
from nonokit.formats.spelling.pixels import may_be_screenshot
from nonokit.puzzle import Puzzle, lines_of
from nonokit.remedies import IN_PYTHON, Action, Note, Remedy
from nonokit.scanning.clues.search import puzzle_with
from nonokit.scanning.overlay_files import OverlayFiles, check_overlay_name
from nonokit.scanning.pages import IncompleteScanError, Page, ScanTimeoutError, passed_over, scanned
from nonokit.scanning.scans import NoPuzzleError, Scan, unclear_marks_text

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_NOTES = 5
_UNSURE = Note("Not sure of the clues in this picture, so check them before you trust what follows")
_HAS_MORE = Note("There are more such lines", Remedy(Action.LIST_DOUBTS))
_HAS_MARKS = Note("Marks were read from the picture", Remedy(Action.SHOW_MARKS))


def scan(
    picture: "str | os.PathLike[str] | bytes | Image",
    *,
    page: int | None = None,
    timeout: float | None = None,
    warn: Callable[[str], object] | None = None,
    overlay: str | os.PathLike[str] | None = None,
) -> list[Scan]:
    """The puzzles in a screenshot, a photo or a PDF, in reading order. It needs the `scan` extra.

    `picture` is a path, a file's bytes or a Pillow image, and `page` picks one of its pages.
    `warn` is called with a line that names the pages with no puzzle, if there are any. What was
    read is drawn over the picture in the file `overlay`, and for later pages in numbered ones.

    If there is no puzzle at all, a ParseError says what to try. If a page or a puzzle cannot be
    read, that error is an IncompleteScanError, whose `scans` are the rest. If the `timeout` ends
    the scan, it is a LimitError too.
    """
    if page is not None:
        page = check_whole("page", page, 0)
    timeout = check_timeout(timeout)
    source = None
    if isinstance(picture, str | os.PathLike):
        picture = picture_in(source := os.fspath(picture))
    elif not isinstance(picture, bytes | require("PIL.Image", "scan").Image):
        raise PuzzleError(
            f"a picture is a path, bytes or a Pillow image, not {type(picture).__name__}"
        )
    overlays = None if overlay is None else _overlay_files(overlay, source)
    by_page = {}
    try:
        for sheet in scanned(picture, page, timeout):
            by_page[sheet.number] = sheet.found
            if overlays and sheet.found and sheet.picture:
                overlays.save(sheet.picture, sheet.found)
    except ParseError as error:
        raise error.in_source(source) from None
    if warn and (empty := [number for number, found in by_page.items() if not found]):
        remark = passed_over(empty).worded(IN_PYTHON)
        warn(f"{source}: {remark}" if source else remark)
    found = [one for some in by_page.values() for one in some]
    scans = [one for one in found if isinstance(one, Scan)]
    if errors := [one.in_source(source) for one in found if isinstance(one, ParseError)]:
        kind = ScanTimeoutError if isinstance(errors[-1], LimitError) else IncompleteScanError
        incomplete = kind("; and ".join(one.cause for one in errors), None, source)
        incomplete.scans, incomplete.errors = scans, errors
        raise incomplete
    return scans


def _overlay_files(name: str | os.PathLike[str], source: str | None) -> OverlayFiles:
    check_overlay_name(name)
    if source and Path(name).exists() and Path(source).exists() and Path(name).samefile(source):
        raise PuzzleError(f"{name} is the picture, and would be lost; name another file")
    return OverlayFiles(name)


def read_picture(data: bytes, by_pixel: Found | None, timeout: float | None = None) -> Found:
    """Yields a picture's puzzles. `by_pixel` reads it as a pixel for each cell, if it may be so."""
    drawn = []
    with suppress(ParseError):
        drawn = [one for one in by_pixel or () if isinstance(one, Puzzle)]
    if drawn and not may_be_screenshot(drawn[0]):
        yield from drawn
        return
    try:
        for found in _outcomes(scanned(data, timeout=timeout)):
            if drawn and isinstance(found, ParseError):
                found.remedied_by(Remedy(Action.TAKE_PIXELS))
            yield found
    except MissingExtraError as error:
        if not drawn:
            raise
        text = f"Each pixel was taken for a cell. If it is a screenshot, {error.problem}"
        yield from (Reading(one).noting(Note(text, error.remedy)) for one in drawn)
    except NoPuzzleError as error:
        if not drawn:
            raise error.remedied_by(Remedy(Action.MAKE)) from None
        yield from drawn


def _outcomes(pages: Iterator[Page]) -> Iterator[Outcome]:
    """The last puzzle so far is held back, to carry the note on the pages that had none."""
    held: list[Outcome] = []
    empty = []
    for page in pages:
        if not page.found:
            empty.append(page.number)
        for found in page.found:
            if isinstance(found, Scan):
                yield from held
                held = [_reading(found)]
            else:
                held.append(found)
    if empty:
        first, note = held[0], passed_over(empty)
        if isinstance(first, Reading):
            held[0] = first.noting(note)
        else:
            first.cause += f" ({note.text.lower()})"
    yield from held


def _reading(found: Scan) -> Reading:
    texts = [*dict.fromkeys(doubt.text for doubt in found.doubts + found.corrections)]
    notes = [] if found.sure else [_UNSURE]
    notes += [Note(text.removesuffix(".")) for text in texts[:_MOST_NOTES]]
    if len(texts) > _MOST_NOTES:
        notes.append(_HAS_MORE)
    if found.marks:
        notes.append(_HAS_MARKS)
    if found.doubtful_marks:
        notes.append(Note(unclear_marks_text(found.doubtful_marks), Remedy(Action.SHOW_MARKS)))
    # A correction that is in doubt may have mended a typo, which `diagnose` is asked to find.
    # A number that was worked out from a blot is no typo.
    doubted = {(doubt.axis, doubt.line) for doubt in found.doubts}
    seen = {
        Line(one.axis, one.line): one.readings[0]
        for one in found.corrections
        if (one.axis, one.line) in doubted and is_plain(one.readings[0])
    }
    clues = {line: seen.get(line, clue) for line, clue, _ in lines_of(found.puzzle)}
    as_seen = puzzle_with(found.puzzle, clues) if seen else None
    return Reading(found.puzzle, notes=tuple(notes), as_seen=as_seen)
