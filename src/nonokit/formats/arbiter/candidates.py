"""A way to read a text, as it is offered to the arbiter."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

from nonokit.errors import ParseError
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.base import Reading
from nonokit.puzzle import Puzzle


class Candidate(NamedTuple):
    assumed: Assumptions
    read: Callable[[], Reading]
    """This builds the puzzle, and may raise ParseError.

    It is put off, as most candidates lose first.
    """
    is_named: bool = False
    """Whether it comes from the reader of a named format, and not from a layout."""
    is_refusal: bool = False
    is_uneven: bool = False
    """Whether its totals are known to differ, without the puzzle being built."""

    def also(self, assumed: Assumptions) -> "Candidate":
        return self._replace(assumed=assumed + self.assumed)


Candidates = Iterator[Candidate | ParseError]
"""The plainest come first. A bare error says why one way of reading the text came to nothing."""


def as_candidate(found: Puzzle | Reading, is_named: bool = False) -> Candidate:
    """Makes a candidate of a puzzle that is built already."""
    reading = Reading(found) if isinstance(found, Puzzle) else found
    bare = reading._replace(assumed=()) if reading.assumed else reading
    return Candidate(reading.assumed, lambda: bare, is_named)


def refusal(assumed: Assumptions, error: ParseError) -> Candidate:
    """Makes a candidate for a text that has this layout, but with a fault.

    If it wins, `error` is raised.

    Without it, a slip that stops the right reader would leave the text to the wrong ones.
    """

    def refuse() -> NoReturn:
        raise error

    return Candidate(assumed, refuse, is_refusal=True)


def also(assumed: Assumptions, ways: Candidates) -> Candidates:
    return (way.also(assumed) if isinstance(way, Candidate) else way for way in ways)
