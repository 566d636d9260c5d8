"""Describes a puzzle that is in the picture but cannot be read."""

from typing import NamedTuple, Self

from nonokit.errors import ParseError
from nonokit.scanning.pixels import Points

_PLACE_NAMES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


class Box(NamedTuple):
    """An upright rectangle in the picture, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Points) -> Self:
        across, down = points.real, points.imag
        return cls(float(across.min()), float(down.min()), float(across.max()), float(down.max()))

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def place_in(self, width: int, height: int) -> str:
        """Says where the box is in a picture of this size, such as "at the top left"."""
        return _PLACE_NAMES[_band(self.middle.imag / height)][_band(self.middle.real / width)]


def _band(share: float) -> int:
    """Returns 0 near the start of a side, 1 near its middle, and 2 near its end."""
    return (share > 0.42) + (share > 0.58)


class UnreadablePuzzleError(ParseError):
    """The message says where the puzzle is, and what to try."""

    box: Box
    """This is where its grid is, as far as that could be made out."""

    @classmethod
    def at(cls, box: Box, width: int, height: int, why: str) -> Self:
        error = cls(f"the puzzle {box.place_in(width, height)} cannot be read: {why}")
        error.box = box
        return error
