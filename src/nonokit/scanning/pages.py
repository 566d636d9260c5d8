"""Scans a file page by page, and accounts for every page."""

from collections.abc import Coroutine, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from nonokit.engine.limits import Limits
from nonokit.errors import LimitError, ParseError
from nonokit.extras import require
from nonokit.logic.wording import listed
from nonokit.remedies import Note
from nonokit.scanning.files import PageError, Pages, pages_in
from nonokit.scanning.scans import NoPuzzleError, Scan

if TYPE_CHECKING:
    from PIL.Image import Image


class IncompleteScanError(ParseError):
    """A page or a puzzle in a picture cannot be read."""

    scans: Sequence[Scan] = ()
    """These are the puzzles that could be read."""
    errors: Sequence[ParseError] = ()
    """There is one for each page or puzzle that could not."""

    def in_source(self, source: str | None) -> Self:
        return type(self)(self.cause, self.line, source).remedied_by(self.remedy)


class ScanTimeoutError(IncompleteScanError, LimitError):
    """The time ran out before the last page was scanned."""


class Page(NamedTuple):
    number: int
    picture: "Image | None"
    found: list[Scan | ParseError]
    """This is in reading order. It is empty if the page has no puzzle, or no new one."""


def scanned(
    picture: "bytes | Image", only: int | None = None, timeout: float | None = None
) -> Iterator[Page]:
    """Yields every page, or `only` one. If there is nothing on any, it raises NoPuzzleError.

    The clock stands while the caller has a page. If the time runs out, the last page says so.
    """
    allowed = inf if timeout is None else timeout
    limits = Limits(allowed)
    with pages_in(picture) as pages:
        if only is not None and only >= pages.total:
            raise ParseError(f"there is no page {only + 1}, as the last is {pages.total}")
        numbers = range(pages.total) if only is None else range(only, only + 1)
        scanner = _PageScanner(pages)
        for number in numbers:
            try:
                page = scanner.page(number, limits)
            except LimitError:
                left = "it" if pages.total == 1 else _pages_text(range(number, numbers.stop))
                cause = f"the time limit of {allowed:g} s came before {left} could be scanned"
                yield Page(number, None, [ScanTimeoutError(cause)])
                return
            if page:
                seconds_left = limits.seconds_left
                yield page
                limits = Limits(seconds_left)
    if scanner.why_nothing:
        raise scanner.why_nothing


class _PageScanner:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._seen = pages, set[object]()
        self.why_nothing: NoPuzzleError | None = NoPuzzleError("the PDF has no pages")
        """This becomes None once a page has a puzzle or a fault."""

    def page(self, number: int, limits: Limits) -> Page | None:
        """Returns None for a thumbnail."""
        numpy = require("numpy", "scan")
        from nonokit.scanning.networks import run_natively
        from nonokit.scanning.pipeline import scan_pixels

        picture = None
        try:
            limits.check_time()
            if (picture := self._pages.picture(number, limits)) is None:
                return None
            found = _run_to_end(scan_pixels(run_natively, numpy.asarray(picture), limits))
        except NoPuzzleError as error:
            if self.why_nothing:
                self.why_nothing = error
            return Page(number, picture, [])
        except ParseError as error:
            found = [error]
        self.why_nothing = None
        if self._pages.are_one_scene:
            found = self._unseen(found)
        return Page(number, picture, [self._on_page(number, one) for one in found])

    def _unseen(self, found: list[Scan | ParseError]) -> list[Scan | ParseError]:
        unseen = [one for one in found if _identity(one) not in self._seen]
        self._seen.update(map(_identity, found))
        return unseen

    def _on_page(self, number: int, found: Scan | ParseError) -> Scan | ParseError:
        if isinstance(found, Scan):
            return replace(found, page=number)
        if isinstance(found, PageError):
            return ParseError(f"page {number + 1} {found.cause}")
        if self._pages.total > 1:
            found.cause = f"on page {number + 1}, {found.cause}"
        return found


def _identity(found: Scan | ParseError) -> object:
    """Returns what stays the same from frame to frame of a game. Each error stands alone."""
    return (found.puzzle.rows, found.puzzle.columns) if isinstance(found, Scan) else found


def _run_to_end(steps: Coroutine[Any, Any, list[Scan | ParseError]]) -> list[Scan | ParseError]:
    """Runs the pipeline's coroutine without an event loop, so it also works inside a running one.

    That is possible because a native network never waits.
    """
    try:
        steps.send(None)
    except StopIteration as end:
        return list(end.value)
    raise AssertionError("a native network does not wait")


def passed_over(numbers: Sequence[int]) -> Note:
    """Names the pages that gave nothing. A title page or a page of answers is no error."""
    return Note(f"Passed over {_pages_text(numbers)}, with no new puzzle")


def _pages_text(numbers: Sequence[int]) -> str:
    """Words rising page numbers, which count from 0, such as "pages 1, 4 to 9 and 12"."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number + 1 for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run))
    words = listed(parts)
    return f"pages {words}" if len(numbers) > 1 else f"page {words}"
