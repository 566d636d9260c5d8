"""Describes a puzzle that is in the picture but cannot be read."""

from typing import NamedTuple, Self

import numpy as np

from nonokit.errors import ParseError
from nonokit.scanning.pixels import Flags, Points
from nonokit.variants import Variant

_VARIANTS = "(glued triangles and triddlers are not read, nor are clues with many blots)"
NO_PUZZLE = (
    "no puzzle was found in the picture; it should show the whole grid with its clues, sharp and"
    f" from straight in front {_VARIANTS}"
)
TRIANGLES = f"scanning does not apply to {Variant.TRIANGLES.phrase}; type its clues instead"
BLURRED = (
    "the clues are too blurred or too small to read; take the picture again from closer, held"
    f" still and in good light {_VARIANTS}"
)
NO_CLUES = (
    "there is a grid, but no clues along two of its sides that can be read; if they are cut off,"
    " covered or blurred, take the picture again with the whole puzzle in view and in focus"
    f" {_VARIANTS}"
)
PART_OF_PUZZLE = (
    "the picture shows only part of a puzzle, as it runs off the edge and the clues do not add up;"
    f" take it again with the whole grid and every clue in view {_VARIANTS}"
)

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

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    @property
    def origin(self) -> complex:
        """This is the first pixel of what `slices` selects."""
        rows, columns = self.slices
        return complex(columns.start, rows.start)

    @property
    def slices(self) -> tuple[slice, slice]:
        """These select as much of the box as lies in a picture."""
        left, top, right, bottom = (max(0, round(side)) for side in self)
        return slice(top, bottom), slice(left, right)

    def holds(self, points: Points | complex) -> Flags:
        across = (self.left <= points.real) & (points.real <= self.right)
        return np.asarray(across & (self.top <= points.imag) & (points.imag <= self.bottom))

    def meets(self, other: "Box") -> bool:
        """Says whether either box holds the other's middle, so that both are round one thing."""
        return bool(self.holds(other.middle) or other.holds(self.middle))

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def mapped(self, factor: complex, origin: complex) -> "Box":
        """Scales or turns the box about the picture's top left, and then moves that to `origin`."""
        corners = np.array([complex(self.left, self.top), complex(self.right, self.bottom)])
        return Box.around(origin + factor * corners)

    def place_in(self, width: int, height: int) -> str:
        """Says where the box is in a picture of this size, such as "at the top left"."""
        return _PLACE_NAMES[_band(self.middle.imag / height)][_band(self.middle.real / width)]


def _band(share: float) -> int:
    """Returns 0 near the start of a side, 1 near its middle, and 2 near its end."""
    return (share > 0.42) + (share > 0.58)


class Unread(NamedTuple):
    """What seems to be a puzzle, and has not been read."""

    box: Box
    why: str


class UnreadablePuzzleError(ParseError):
    """The message says where the puzzle is, if the picture has several, and what to try."""

    box: Box
    """This is where its grid is, as far as that could be made out."""

    @classmethod
    def at(cls, box: Box, cause: str) -> Self:
        error = cls(cause)
        error.box = box
        return error
