"""What the figure of a step in one line shows, apart from how it is drawn or typed.

Cells are counted along the line, from 0.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from itertools import groupby
from typing import Literal, NamedTuple

from nonokit.clues import Block, Clue, Line, crossing_axis
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant


class Kind(Enum):
    LIT = auto()
    """The bar stands for blocks that the reason is about."""
    OTHER = auto()
    """The bar stands for other blocks, which are in the way or need their room."""
    RULED_OUT = auto()
    """The bar is a run that cannot be, or a rival block that falls short."""


class Bar(NamedTuple):
    start: int
    length: int
    color: str
    kind: Kind
    block: int | None = None
    """A bar that stands for one block has that block's place in the clue."""

    @property
    def cells(self) -> range:
        return range(self.start, self.start + self.length)


Claim = Literal["first", "last", "only", "way", "fails", "reach", "none"]
"""A track shows blocks in their `first`, `last` or `only` places, one `way` to arrange them, a try
that `fails`, how far they `reach`, or that there are `none`."""
CLAIMS: tuple[Claim, Claim] = "first", "last"
"""These are the claims of blocks that are pushed to each side."""


class Track(NamedTuple):
    """A track lies beside the line, and its bars do not overlap."""

    claim: Claim
    label: str
    """A track with no label shares that of the next."""
    bars: tuple[Bar, ...] = ()
    faults: tuple[int, ...] = ()
    """A try fails at these cells."""

    def clear_part(self, bar: Bar) -> range:
        """Returns the longest part of a bar that has no fault, on which its number goes."""
        return max(stretches_of(set(bar.cells).difference(self.faults)), key=len)


class Figure(NamedTuple):
    puzzle: Puzzle
    line: Line
    clue: Clue
    names: Mapping[str, str]
    """These are the names of blank and of the colours, by their characters."""
    cells: tuple[str, ...]
    """Each cell has the characters that it may take before the step."""
    lit: tuple[int, ...]
    """The reason is about these blocks of the clue."""
    done: tuple[int, ...]
    leaned_on: tuple[int, ...]
    """The line's two ends are -1 and its size."""
    barred: Mapping[int, str]
    """It matters that these undecided cells cannot take these colours."""
    tracks: tuple[Track, ...]
    targets: Mapping[int, str]
    """The step leaves these cells these characters."""
    concluded: bool
    """Until this is set, the targets are kept in view but are not marked."""

    @property
    def palette(self) -> Mapping[str, str]:
        return self.puzzle.palette

    @property
    def decided(self) -> Mapping[int, str]:
        return self.targets if self.concluded else {}

    @property
    def counted(self) -> str:
        """A row's cells are told apart by their columns, and a column's by their rows."""
        if self.puzzle.variant is Variant.TRIDDLER:
            return "position"
        return crossing_axis(self.line.axis)

    @property
    def has_half_cells(self) -> bool:
        return self.puzzle.variant is Variant.TRIANGLES

    @property
    def bars(self) -> list[Bar]:
        return [bar for track in self.tracks for bar in track.bars]

    def block_of(self, bar: Bar) -> Block:
        """Returns the block that a bar is labelled with, which may be a blot or have caps."""
        return Block(bar.length, bar.color) if bar.block is None else self.clue[bar.block]

    def ruled_out(self, cell: int) -> str:
        """Returns the characters that the step takes from a cell."""
        return "".join(symbol for symbol in self.cells[cell] if symbol not in self.targets[cell])


def stretches_of(cells: Iterable[int]) -> Iterator[range]:
    """Yields each unbroken stretch of some cells."""
    for _, pairs in groupby(enumerate(sorted(cells)), lambda pair: pair[1] - pair[0]):
        stretch = [cell for _, cell in pairs]
        yield range(stretch[0], stretch[-1] + 1)
