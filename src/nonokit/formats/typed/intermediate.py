"""A reading while it is being formed: the lines, and what has been assumed about them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from nonokit.clues import BLOT, Axis, Clue
from nonokit.errors import ParseError
from nonokit.formats.arbiter.assumptions import Assumptions
from nonokit.formats.arbiter.candidates import Candidate
from nonokit.formats.spelling.words import Size
from nonokit.formats.typed.lines import Item, Kind


class Body(NamedTuple):
    """The lines that hold the clues, and what the rest of the text says about them."""

    items: list[Item]
    first: Axis | None = None
    """Which list comes first, if the text says."""
    size: Size = Size()
    assumed: Assumptions = ()
    gap: int = 0
    """How many lines most likely stand between two lists whose lengths are known."""
    used: frozenset[int] = frozenset()
    """The lines that it accounts for besides those of its clues, such as a size's."""

    def also(self, assumed: Assumptions) -> Self:
        return self._replace(assumed=self.assumed + assumed)

    def using(self, items: Iterable[Item]) -> Self:
        return self._replace(used=self.used | {item.line for item in items})

    def halves(self) -> tuple[list[Item], list[Item]] | None:
        """Returns the two lists, if it is known where they part."""
        for at, item in enumerate(self.items):
            if item.kind is Kind.DIVIDER:
                return self.items[:at], self.items[at + 1 :]
        return None

    def of_halves(self, first: Sequence[Item], second: Sequence[Item]) -> Self:
        line = next((item.line for item in [*second, *reversed(first)]), 1)
        return self._replace(items=[*first, Item(line, Kind.DIVIDER), *second])


Bodies = Iterator[Body | Candidate | ParseError]
"""The plainest come first. A candidate among them is a refusal, and needs no more work."""


class ClueLine(NamedTuple):
    """A line with its clue. A blank line, a dash and a rule have the empty one."""

    line: int
    kind: Kind
    clue: Clue | None
    total: int


def has_blots(lines: Iterable[ClueLine]) -> bool:
    """If so, the totals of two lists need not agree, and tell little about a reading."""
    return any(length == BLOT for line in lines for length, _ in line.clue or ())


class ListPair(NamedTuple):
    """Two lists of clues."""

    first: Sequence[ClueLine]
    second: Sequence[ClueLine]
    axis: Axis | None
    """Which the first list is, if the text says."""
    assumed: Assumptions

    def also(self, assumed: Assumptions) -> Self:
        return self._replace(assumed=self.assumed + assumed)


ListPairs = Iterator[ListPair | ParseError]

_Way = TypeVar("_Way")


def with_errors_yielded(ways: Iterator[_Way]) -> Iterator[_Way | ParseError]:
    """Yields an error instead of raising it, so that one faulty reading does not end the rest."""
    try:
        yield from ways
    except ParseError as error:
        yield error
