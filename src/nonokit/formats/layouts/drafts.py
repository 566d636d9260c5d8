"""A reading while it is being formed: the lines, and what has been assumed about them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from nonokit.clues import Axis, Clue
from nonokit.errors import ParseError
from nonokit.formats.layouts.lines import Item, Kind
from nonokit.formats.layouts.words import Size


class Guess(NamedTuple):
    assumed: tuple[str, ...] = ()
    """Each goes after "Assumed that"."""
    doubt: int = 0
    """Of the readings that have a solution, the one with the least is taken."""
    objection: ParseError | None = None
    """None if the layout itself bears the guess out, so that it stands even with a typo in the
    clues. Otherwise only a solution can, and this is the error when there is none."""
    leaps: int = 0
    """How many of its parts have an objection."""
    shown: bool = False
    """Whether the text follows it too closely for chance, as when a size matches both lists."""
    strained: bool = False
    """Whether the text states a size that this reading does not have."""

    def doubled(self) -> Self:
        """For passing over what may be a spoilt clue, which counts as two leaps."""
        return self._replace(leaps=self.leaps + 1)

    def borne_out(self, shown: bool = True) -> Self:
        return self._replace(shown=self.shown or shown)

    def also(self, assumed: str = "", doubt: int = 1, objection: ParseError | None = None) -> Self:
        return self._replace(
            assumed=(*self.assumed, assumed) if assumed else self.assumed,
            doubt=self.doubt + doubt,
            objection=self.objection or objection,
            leaps=self.leaps + bool(objection),
        )


class Body(NamedTuple):
    """The lines that hold the clues, and what the rest of the text says about them."""

    items: list[Item]
    first: Axis | None = None
    """Which list comes first, if the text says."""
    size: Size = Size()
    guess: Guess = Guess()
    gap: int = 0
    """How many lines most likely stand between two lists whose lengths are known."""

    def halves(self) -> tuple[list[Item], list[Item]] | None:
        """The two lists, if it is known where they part."""
        for at, item in enumerate(self.items):
            if item.kind is Kind.DIVIDER:
                return self.items[:at], self.items[at + 1 :]
        return None

    def of_halves(self, first: Sequence[Item], second: Sequence[Item]) -> Self:
        line = next((item.line for item in [*second, *reversed(first)]), 1)
        return self._replace(items=[*first, Item(line, Kind.DIVIDER), *second])


class Typed(NamedTuple):
    """A line with its clue. A blank line, a dash and a rule have the empty one."""

    line: int
    kind: Kind
    clue: Clue | None
    total: int


class Draft(NamedTuple):
    """One whole reading."""

    first: Sequence[Typed]
    second: Sequence[Typed]
    axis: Axis | None
    """Which the first list is, if the text says."""
    guess: Guess


Drafts = Iterator[Draft | ParseError]
"""The plainest first. An error says why one way of reading the text came to nothing."""

_Way = TypeVar("_Way")


def guarded(ways: Iterator[_Way]) -> Iterator[_Way | ParseError]:
    """A fault in one way of reading the text must leave the others open."""
    try:
        yield from ways
    except ParseError as error:
        yield error
