"""What the figure of a step in one line shows. figures.py draws it, and figure_text.py types it.

Cells are counted along the line, from 0.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import Literal, NamedTuple

from nonokit.clues import Clue, Line

_SHORTEST_FOLD = 3


class Kind(Enum):
    LIT = auto()
    """The bar is a block that the reason is about."""
    OTHER = auto()
    """The bar is another block, which is in the way or needs its room."""
    REACH = auto()
    """The bar is a stretch of cells that some blocks can cover."""
    RUN = auto()
    """The bar is a run that cannot be."""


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


class Track(NamedTuple):
    """A track lies beside the line, and its bars do not overlap."""

    claim: Claim
    label: str
    """A track with no label shares that of the next."""
    bars: tuple[Bar, ...] = ()
    faults: tuple[int, ...] = ()
    """A try fails at these cells."""


class Figure(NamedTuple):
    line: Line
    clue: Clue
    palette: Mapping[str, str]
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
    def decided(self) -> Mapping[int, str]:
        return self.targets if self.concluded else {}

    @property
    def counted(self) -> str:
        """A row's cells are told apart by their columns, and a column's by their rows."""
        return "column" if self.line.axis == "row" else "row"

    def ruled_out(self, cell: int) -> str:
        """Returns the characters that the step takes from a cell."""
        return "".join(symbol for symbol in self.cells[cell] if symbol not in self.targets[cell])


def stretches_of(cells: Iterable[int]) -> Iterator[range]:
    """Yields each unbroken stretch of some cells."""
    for _, pairs in groupby(enumerate(sorted(cells)), lambda pair: pair[1] - pair[0]):
        stretch = [cell for _, cell in pairs]
        yield range(stretch[0], stretch[-1] + 1)


def key_cells(figure: Figure) -> set[int]:
    """Returns the cells at which the things that a reason speaks of begin and end."""
    spans = [bar.cells for bar in _bars(figure) if bar.kind is not Kind.OTHER]
    for track in figure.tracks:
        spans += stretches_of(track.faults)
    for options in set(figure.targets.values()):
        spans += stretches_of(cell for cell, left in figure.targets.items() if left == options)
    return _ends(spans)


def line_slots(figure: Figure, room: int) -> list[range]:
    """Returns the cells in each slot of the line as it is shown. A slot of several is a fold.

    To fit into `room` slots, it folds first what the figure says nothing about, then the insides of
    long stretches, and last whatever lies between the key cells. Those may still not fit.
    """
    size, key = len(figure.cells), key_cells(figure)
    spans = [bar.cells for bar in _bars(figure)]
    for options in set(figure.cells):
        spans += stretches_of(
            cell for cell in figure.leaned_on if 0 <= cell < size and figure.cells[cell] == options
        )
    shown = key | figure.targets.keys() | {cell for span in spans for cell in span}
    return _folded(size, room, [shown, key | _ends(spans), key])


def clue_slots(figure: Figure, room: int) -> list[range]:
    """Returns the blocks in each slot of the clue, which is folded as the line is."""
    placed = {bar.block for bar in _bars(figure) if bar.block is not None}
    lit = set(figure.lit)
    return _folded(len(figure.clue), room, [lit | placed, lit, _ends(stretches_of(lit))])


def _bars(figure: Figure) -> list[Bar]:
    return [bar for track in figure.tracks for bar in track.bars]


def _ends(spans: Iterable[range]) -> set[int]:
    return {cell for span in spans for cell in (span[0], span[-1])}


def _folded(size: int, room: int, keeps: Sequence[set[int]]) -> list[range]:
    """Folds the longest stretches outside each of the sets in turn, until the rest fits."""
    slots = [range(i, i + 1) for i in range(size)]
    for kept in keeps:
        for stretch in sorted(stretches_of(set(range(size)) - kept), key=len, reverse=True):
            excess = len(slots) - room
            if excess <= 0 or len(stretch) < _SHORTEST_FOLD:
                break
            inside = [i for i, slot in enumerate(slots) if slot.start in stretch]
            # No more is hidden than has to be, and what is left borders on the kept cells.
            spare = max(len(inside) - max(excess + 1, _SHORTEST_FOLD), 0)
            before = 0 if stretch.start == 0 else spare if stretch.stop == size else spare // 2
            first, last = inside[before], inside[before - spare - 1]
            slots[first : last + 1] = [range(slots[first].start, slots[last].stop)]
    return slots
