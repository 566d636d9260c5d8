"""What a technique finds on a line."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.logic.line.state import CellsByColor


class Move(NamedTuple):
    lost: CellsByColor
    """The options that cells lose. It may be none."""
    reason: Callable[[], str]
    """Most moves are never shown, so the words wait."""
    conclusion: Callable[[], str] | None = None
    """Better words than "Fill ...", for when the move is made in full."""
    parts: tuple["Move", ...] = ()
    """Smaller moves with shorter words, for when one of them is all that is wanted."""


Moves = Iterator[Move]


def combined(*losses: CellsByColor) -> CellsByColor:
    return tuple(map(union, zip(*losses, strict=True)))


def says(text: str) -> Callable[[], str]:
    return lambda: text
