"""A line as a player sees it: where each block can lie, and which blocks can cover each run."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.logic.line.cell_sets import between, lowest
from nonokit.logic.line.state import Extremes, LineState

START, END = 0, 1
"""These are the two sides of a line. They also index a pair, such as a block's extremes."""


class Depth(IntEnum):
    """The depth is how much a player keeps in mind to see where the blocks can lie."""

    CROSSES = 0
    """The player heeds the crosses, and the blocks that are done at either end."""
    FILLED = 1
    """The player heeds the filled cells as well."""
    EVERYTHING = 2
    """The player works out which places really lead to an arrangement."""


class KnownRun(NamedTuple):
    """These cells are known to have one colour, and only their `owners` can cover them."""

    start: int
    end: int
    color: int
    owners: tuple[int, ...]

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def cells(self) -> int:
        return between(self.start, self.end)


class LineView:
    """Each thing that a technique may ask of a line is worked out once, when it is first asked."""

    def __init__(self, line: LineState, depth: Depth = Depth.CROSSES) -> None:
        self.line, self.depth = line, depth
        self.blocks = line.blocks
        self.colors = range(1, len(line.possible))
        self.colored = len(line.possible) > 2

    @cached_property
    def done(self) -> dict[int, int]:
        """Finds the start of each block that has only decided cells between it and an end."""
        first, last = lowest(self.line.open), self.line.open.bit_length()
        before = [start for start, end, _ in self.line.runs() if end < first]
        after = [start for start, _, _ in self.line.runs() if start > last]
        return dict(enumerate(before)) | dict(enumerate(after, len(self.blocks) - len(after)))

    def done_span(self, j: int) -> tuple[int, int]:
        return self.done[j], self.done[j] + self.blocks[j].length

    @cached_property
    def done_cells(self) -> int:
        return union([between(*self.done_span(j)) for j in self.done])

    @cached_property
    def left(self) -> list[int]:
        """The blocks that are not done are left to place."""
        done = self.done
        return [j for j in range(len(self.blocks)) if j not in done]

    @cached_property
    def past_crosses(self) -> list[Extremes]:
        """Pushes each block to either side, heeding only the crosses and the done blocks."""
        return self.line.past_crosses(self.done)

    @cached_property
    def extremes(self) -> list[Extremes]:
        """Pushes each block to either side, at this view's depth."""
        if self.depth is Depth.CROSSES:
            return self.past_crosses
        return self.line.as_arrangements()

    @cached_property
    def places(self) -> list[int]:
        """Finds the cells on which each block can start."""
        if self.depth is Depth.EVERYTHING:
            return self.line.places()
        pairs = zip(self.line.clear_places(), self.extremes, strict=True)
        return [clear & between(first, last + 1) for clear, (first, last) in pairs]

    @cached_property
    def runs(self) -> list[KnownRun]:
        """Finds the runs that are not part of a block that is done."""
        done = self.done_cells
        return [
            KnownRun(start, end, color, self.covering(start, end, color))
            for start, end, color in self.line.runs()
            if not done >> start & 1
        ]

    def covering(self, start: int, end: int, color: int) -> tuple[int, ...]:
        """Returns the blocks that can cover all of these cells."""
        blocks, places = self.blocks, self.places
        return tuple(
            [
                j
                for j in self.left
                if blocks[j].color == color
                and places[j] & between(end - blocks[j].length, start + 1)
            ]
        )

    def reach_from(self, j: int, start: int, end: int, color: int) -> tuple[int, int]:
        """Returns the start and end of all that a block can reach while it covers a run."""
        length = self.blocks[j].length
        return end - length, start + length

    def places_over(self, j: int, start: int, end: int, color: int) -> int:
        """Returns the places that are left to a block if it covers a run."""
        low, high = self.reach_from(j, start, end, color)
        return self.places[j] & between(low, high - self.blocks[j].length + 1)

    def lengths(self, blocks: Iterable[int]) -> list[int]:
        """Returns the least length of each block."""
        return [self.blocks[j].length for j in blocks]

    def longest(self, j: int, color: int) -> int:
        """Returns the longest run that a block can have in a colour of its own."""
        return self.blocks[j].length

    def are_alike(self, blocks: Iterable[int]) -> bool:
        return len(set(map(self.line.kind, blocks))) == 1

    def left_of_color(self, color: int) -> list[int]:
        return [j for j in self.left if self.blocks[j].color == color]

    def outermost(self, side: int) -> int:
        """Returns the block nearest to one side, of those that are left to place."""
        return self.left[0] if side == START else self.left[-1]
