"""Telling a new picture from one that is only mirrored, turned or in other colours."""

from hashlib import blake2b

from nonokit.grid import BLANK, Grid
from nonokit.puzzle import Puzzle


class Variety:
    """The different pictures of a series so far."""

    def __init__(self) -> None:
        self._digests: set[bytes] = set()

    def __len__(self) -> int:
        return len(self._digests)

    def __contains__(self, puzzle: Puzzle) -> bool:
        return _digest(puzzle) in self._digests

    def add(self, puzzle: Puzzle) -> bool:
        """Takes a puzzle with its goal, and returns whether it is new."""
        before = len(self)
        self._digests.add(_digest(puzzle))
        return len(self) > before


def _digest(puzzle: Puzzle) -> bytes:
    assert puzzle.goal
    return blake2b(min(orientations(puzzle.goal)).encode(), digest_size=15).digest()


def orientations(picture: Grid) -> set[str]:
    """The picture in each of its up to eight orientations, as text that ignores the palette."""
    texts = set()
    for lines in picture.rows, picture.columns:
        for text in "/".join(lines), "/".join(reversed(lines)):
            texts |= {_with_numbered_colors(text), _with_numbered_colors(text[::-1])}
    return texts


def _with_numbered_colors(text: str) -> str:
    """Numbers the colours in the order in which they first appear."""
    letters = sorted(set(text) - {BLANK, "/"}, key=text.index)
    return text.translate({ord(letter): str(number) for number, letter in enumerate(letters)})
