"""A line as a player sees it: where each block can lie, and whose the filled cells can be."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from nonokit.clues import Axis
from nonokit.logic.line.state import Extremes, LineState, between, lowest, starts, stretches
from nonokit.logic.wording import cells, listed, ordinal, sentence, spelled

START, END = 0, 1
"""The two ends of a line."""


class Depth(IntEnum):
    """How much a player has to keep in mind to see where the blocks can lie."""

    CROSSES = 0
    """The crosses, and the blocks that are done at either end."""
    FILLED = 1
    """The filled cells as well."""
    EVERYTHING = 2
    """Which places really lead to an arrangement."""


class Run(NamedTuple):
    """Cells in a row that are known to have one colour, and the blocks that could cover them."""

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
    def __init__(self, line: LineState, depth: Depth, axis: Axis, names: Sequence[str]) -> None:
        self.line, self.depth, self.names = line, depth, names
        self.blocks = line.blocks
        self.colored = len(names) > 2
        self.ends = ("left", "right") if axis == "row" else ("top", "bottom")
        self.ways = ("left", "right") if axis == "row" else ("up", "down")

    @cached_property
    def spans(self) -> list[tuple[int, int, int]]:
        """The start, end and colour of each run, in order."""
        colors = range(1, len(self.names))
        return sorted((*span, c) for c in colors for span in stretches(self.line.known(c)))

    @cached_property
    def done(self) -> dict[int, int]:
        """Where the blocks start that have only decided cells between them and an end."""
        first, last = lowest(self.line.open), self.line.open.bit_length()
        before = [start for start, end, _ in self.spans if end < first]
        after = [start for start, _, _ in self.spans if start > last]
        return dict(enumerate(before)) | dict(enumerate(after, len(self.blocks) - len(after)))

    @cached_property
    def left(self) -> list[int]:
        """The blocks that are not done."""
        return [j for j in range(len(self.blocks)) if j not in self.done]

    @cached_property
    def ranges(self) -> list[Extremes]:
        if self.depth is Depth.CROSSES:
            return self.line.past_crosses(self.done)
        return self.line.as_arrangements()

    @cached_property
    def places(self) -> list[int]:
        """Where each block can start."""
        if self.depth is Depth.EVERYTHING:
            return self.line.places()
        return [
            starts(self.line.possible[color], length) & between(first, last + 1)
            for (first, last), (length, color, _) in zip(self.ranges, self.blocks, strict=True)
        ]

    @cached_property
    def runs(self) -> list[Run]:
        """Those that are not part of a block that is done."""
        done = set(self.done.values())
        return [
            Run(start, end, color, self.covering(start, end, color))
            for start, end, color in self.spans
            if start not in done
        ]

    def covering(self, start: int, end: int, color: int) -> tuple[int, ...]:
        """The blocks that can cover all of these cells."""
        blocks, places = self.blocks, self.places
        return tuple(
            j
            for j in self.left
            if blocks[j].color == color and places[j] & between(end - blocks[j].length, start + 1)
        )

    def lengths(self, blocks: tuple[int, ...] | list[int]) -> list[int]:
        return [self.blocks[j].length for j in blocks]

    def gap_around(self, cell: int, color: int) -> tuple[int, int]:
        """The stretch between crosses that holds a cell."""
        crosses = ~self.line.possible[color]
        return (crosses & between(0, cell)).bit_length(), cell + lowest(crosses >> cell)

    # The rest put these things into words.

    def state(self, color: int) -> str:
        return self.names[color]

    def number(self, j: int) -> str:
        length, color, _ = self.blocks[j]
        return f"{self.names[color]} {length}" if self.colored else str(length)

    def name(self, j: int) -> str:
        """Such as "the 4" or "the second 2"."""
        alike = [i for i, block in enumerate(self.blocks) if block[:2] == self.blocks[j][:2]]
        which = "" if len(alike) == 1 else f"{ordinal(alike.index(j))} "
        return f"the {'last ' if len(alike) > 2 and j == alike[-1] else which}{self.number(j)}"

    def any_of(self, blocks: tuple[int, ...] | list[int]) -> str:
        """Such as "the 4", or "a 2 or a 3"."""
        if len(blocks) == 1:
            return self.name(blocks[0])
        numbers = dict.fromkeys(map(self.number, sorted(blocks, key=self.blocks.__getitem__)))
        return listed((f"{_article(number)} {number}" for number in numbers), "or")

    def progress(self) -> str:
        """A clause on the blocks that are done, to follow the clue."""
        if not self.done or not self.left:
            return ""
        if len(self.left) == 1:
            return f", with only {self.name(self.left[0])} still to place"
        counts = ("first", self.left[0]), ("last", len(self.blocks) - 1 - self.left[-1])
        parts = [
            f"its {end} {'block' if count == 1 else f'{spelled(count)} blocks'}"
            for end, count in counts
            if count
        ]
        return f", with {listed(parts)} done"

    @property
    def proviso(self) -> str:
        """What else a block's place must allow."""
        if self.depth is Depth.CROSSES:
            return "leave room for the rest"
        return "let the rest cover the other filled cells"

    def whose(self, run: Run) -> str:
        """A sentence on which blocks a run can belong to, with the plainest reason for that."""
        it, verb = ("it", "is") if run.length == 1 else ("them", "are")
        fact = f"{cells(run.cells)} {verb} {self.state(run.color)}"
        owners = self.any_of(run.owners)
        rivals = [j for j in self.left if self.blocks[j].color == run.color]
        if len(run.owners) == len(rivals) or len(set(self.lengths(rivals))) == 1 < len(run.owners):
            return sentence(f"{fact}, and must belong to {owners}")
        if list(run.owners) == [j for j in rivals if self.blocks[j].length >= run.length]:
            return sentence(f"{fact}, and only {owners} is long enough for that")
        if len(run.owners) == 1 and (side := self._hemmed(run, run.owners[0])) is not None:
            where = f"{('before', 'after')[side]} {it}"
            if self.line.open & (between(0, run.start) if side == START else -1 << run.end):
                return sentence(f"{fact}, and must belong to {owners}, which cannot fit {where}")
            return sentence(f"{fact}, and must belong to {owners}, as nothing is open {where}")
        return sentence(f"{fact}. Only {owners} can lie there and {self.proviso}")

    def _hemmed(self, run: Run, j: int) -> int | None:
        """The end to which a run is too near for the outermost block to pass it."""
        length, color, _ = self.blocks[j]
        places = starts(self.line.possible[color] & ~self._settled(), length)
        if j == self.left[0] and not places & between(0, run.start - length):
            return START
        if j == self.left[-1] and not places >> (run.end + 1):
            return END
        return None

    def _settled(self) -> int:
        return sum(between(at, at + self.blocks[j].length) for j, at in self.done.items())

    def _unsettled(self) -> int:
        return self.line.filled & ~self._settled()

    def held_back(self, j: int, side: int) -> str:
        """A sentence to append, on the filled cell that keeps a block from one end, if any does."""
        if self.ranges[j][side] != self.line.past_crosses(self.done)[j][side]:
            for i in range(j, -1, -1) if side == START else range(j, len(self.blocks)):
                if (cell := self._held_by(i, side)) is not None:
                    run = next((run.cells for run in self.runs if run.cells >> cell & 1), 1 << cell)
                    others = " and the other filled cells" if self._unsettled() & ~run else ""
                    lost = f"the blocks could not cover {cells(run)}{others}"
                    return f" Any further {self.ways[side]}, and {lost}."
        return ""

    def _held_by(self, j: int, side: int) -> int | None:
        """The filled cell that keeps a block from following its neighbour to one end."""
        neighbor = j - 1 if side == START else j + 1
        pins = {neighbor: self.ranges[neighbor][side]} if 0 <= neighbor < len(self.blocks) else {}
        at = self.ranges[j][side]
        filled = self.line.filled & between(at, at + self.blocks[j].length)
        if not filled or self.line.past_crosses(pins)[j][side] == at:
            return None
        return filled.bit_length() - 1 if side == START else lowest(filled)


def _article(words: str) -> str:
    return "an" if words[0] in "8o" or words in ("11", "18") else "a"
