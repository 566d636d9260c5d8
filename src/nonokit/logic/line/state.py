"""One line as it stands, and what each level's rules decide on it.

A set of cells is an integer with a bit for each. core/grades/levels.hpp has the same rules, and
tests hold the two equal.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nonokit.bitsets import in_several, union
from nonokit.clues import Clue
from nonokit.logic.steps import Level

CellsByColor = tuple[int, ...]
"""A set of cells for each colour, blank first."""


class LineBlock(NamedTuple):
    """A block, with its colour as a number. `gap` is 1 if a blank must follow it."""

    length: int
    color: int
    gap: int


class Extremes(NamedTuple):
    """Where a block starts when pushed to either end."""

    first: int
    last: int


def line_blocks(clue: Clue, symbols: str) -> tuple[LineBlock, ...]:
    return tuple(
        LineBlock(
            length, symbols.index(color), int(j + 1 < len(clue) and clue[j + 1].color == color)
        )
        for j, (length, color) in enumerate(clue)
    )


# The same few questions come up again and again, and looking them up is quicker than a call.
_remembered = lru_cache(maxsize=4096)


@_remembered
def between(start: int, end: int) -> int:
    """The cells from `start` up to, but not including, `end`."""
    start = max(start, 0)
    return (1 << end) - (1 << start) if start < end else 0


def lowest(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


def positions(cells: int) -> Iterator[int]:
    while cells:
        yield (cells & -cells).bit_length() - 1
        cells &= cells - 1


def stretches(cells: int) -> Iterator[tuple[int, int]]:
    """The start and end of each unbroken stretch."""
    return zip(positions(cells & ~(cells << 1)), positions(cells << 1 & ~cells), strict=True)


@_remembered
def starts(possible: int, length: int) -> int:
    """The places where `length` cells in a row all lie in `room`."""
    done = 1
    while done < length and possible:
        possible &= possible >> min(done, length - done)
        done *= 2
    return possible


@_remembered
def cover(places: int, length: int) -> int:
    """The cells that a block covers from any of these places."""
    done = 1
    while done < length:
        places |= places << min(done, length - done)
        done *= 2
    return places


class LineState:
    """A line's blocks and cells. Except for `fits`, its methods need the clue to be possible."""

    def __init__(self, blocks: tuple[LineBlock, ...], size: int, possible: CellsByColor) -> None:
        self.blocks, self.size = blocks, size
        self.possible = possible
        """The cells that may take each colour."""
        self.all = (1 << size) - 1
        self.open = in_several(possible)
        self.filled = self.all & ~possible[0]
        self._fitting: list[int] | None = None
        self._places: list[int] | None = None
        self._runs: list[tuple[int, int, int]] | None = None
        self._lost: dict[Level, CellsByColor] = {}

    def without(self, lost: Sequence[int]) -> "LineState":
        possible = tuple([cells & ~gone for cells, gone in zip(self.possible, lost, strict=True)])
        return LineState(self.blocks, self.size, possible)

    def known(self, color: int) -> int:
        return self.possible[color] & ~self.open

    def total(self, color: int | None = None) -> int:
        return sum([block.length for block in self.blocks if color in (None, block.color)])

    def runs(self) -> list[tuple[int, int, int]]:
        """Returns the start, end and colour of each run of known cells, in order."""
        if self._runs is None:
            colors = range(1, len(self.possible))
            self._runs = sorted([(*run, c) for c in colors for run in stretches(self.known(c))])
        return self._runs

    def gap_around(self, cell: int, color: int) -> tuple[int, int]:
        """Returns the start and end of the stretch around a cell that can take a colour."""
        walls = ~self.possible[color]
        return (walls & between(0, cell)).bit_length(), cell + lowest(walls >> cell)

    # Rules answer with the options that cells lose.

    def paint(self, color: int, cells: int) -> CellsByColor:
        """What is lost if these cells take this colour."""
        return tuple(
            [0 if other == color else cells & own for other, own in enumerate(self.possible)]
        )

    def rule_out(self, color: int, cells: int) -> CellsByColor:
        return tuple(
            [cells & own if other == color else 0 for other, own in enumerate(self.possible)]
        )

    def with_earlier_losses(self, lost: Sequence[int]) -> CellsByColor:
        """The same, but a cell that it decides also loses the options that it had lost before."""
        after = self.without(lost)
        decided = self.open & ~after.open
        return tuple(
            [gone | decided & ~kept for gone, kept in zip(lost, after.possible, strict=True)]
        )

    def lost_with(self, kept: Mapping[int, int]) -> CellsByColor:
        """What every arrangement rules out, once some blocks are kept to some of their places."""
        other = LineState(self.blocks, self.size, self.possible)
        other.fits(kept)
        return other._expert()

    def lost_at(self, level: Level) -> CellsByColor:
        """What the rules up to a level rule out, applied once."""
        if level not in self._lost:
            self._lost[level] = self._expert() if level is Level.EXPERT else self._pushed(level)
        return self._lost[level]

    def inside_ends(self) -> list[Extremes]:
        """Easy: only the crosses at the two ends stop a block."""
        if not self.blocks:
            return []
        start = lowest(self.possible[self.blocks[0].color])
        end = self.possible[self.blocks[-1].color].bit_length()
        slack = end - start - sum([block.length + block.gap for block in self.blocks])
        ranges = []
        for length, _, gap in self.blocks:
            ranges.append(Extremes(start, start + slack))
            start += length + gap
        return ranges

    def past_crosses(self, pins: dict[int, int] | None = None) -> list[Extremes]:
        """Medium: no block lies on a cross. `pins` holds some blocks where they are.

        The list is short if the blocks do not all fit.
        """
        fitting: list[int] = []
        start = 0
        for j, (length, color, gap) in enumerate(self.blocks):
            places = 1 << pins[j] if pins and j in pins else starts(self.possible[color], length)
            if not (places := places >> start << start):
                return [Extremes(lowest(places), self.size) for places in fitting]
            fitting.append(places)
            start = lowest(places) + length + gap
        ranges, end = [], self.size
        for places, (length, _, gap) in zip(fitting[::-1], self.blocks[::-1], strict=True):
            end = (places & between(0, end - length - gap + 1)).bit_length() - 1
            ranges.append(Extremes(lowest(places), end))
        return ranges[::-1]

    def as_arrangements(self) -> list[Extremes]:
        """Hard: every filled cell is covered too."""
        return [Extremes(lowest(places), places.bit_length() - 1) for places in self.places()]

    def fits(self, kept: Mapping[int, int] | None = None) -> bool:
        """Whether there is any arrangement."""
        blanks = self.possible[0]
        ahead, self._fitting = _slide_right(1, blanks), []
        for length, color, gap in self.blocks:
            ahead &= starts(self.possible[color], length) & (blanks >> length if gap else -1)
            if kept:
                ahead &= kept.get(len(self._fitting), -1)
            self._fitting.append(ahead)
            ahead = _slide_right(ahead << (length + gap), blanks)
        return bool(ahead >> self.size & 1)

    def places(self) -> list[int]:
        """For each block, everywhere that it starts in some arrangement."""
        if self._places is not None:
            return self._places
        if self._fitting is None:
            self.fits()
        found, behind = [], 1 << self.size
        for fitting, block in zip((self._fitting or [])[::-1], self.blocks[::-1], strict=True):
            behind = fitting & _slide_left(behind, self.possible[0]) >> (block.length + block.gap)
            found.append(behind)
        self._places = found[::-1]
        return self._places

    def _expert(self) -> CellsByColor:
        blanks, used = self.possible[0], [0] * len(self.possible)
        ahead = 1
        for places, (length, color, gap) in zip(self.places(), self.blocks, strict=True):
            used[0] |= _slide_right(ahead, blanks) & _slide_left(places, blanks) >> 1
            used[0] |= places << length if gap else 0
            used[color] |= cover(places, length)
            ahead = places << (length + gap)
        used[0] |= _slide_right(ahead, blanks) & _slide_left(1 << self.size, blanks) >> 1
        return tuple([cells & ~kept for cells, kept in zip(self.possible, used, strict=True)])

    def _pushed(self, level: Level) -> CellsByColor:
        easy, possible = level is Level.EASY, self.possible
        if easy:
            ranges = self.inside_ends()
        else:
            ranges = self.past_crosses() if level is Level.MEDIUM else self.as_arrangements()
        allowed = list(possible) if easy else [possible[0]] + [0] * (len(possible) - 1)
        certain, totals = [0] * len(possible), [0] * len(possible)
        for (first, last), (length, color, _) in zip(ranges, self.blocks, strict=True):
            totals[color] += length
            certain[color] |= between(last, first + length)
            if not easy:
                places = starts(possible[color], length) & between(first, last + 1)
                allowed[color] |= cover(places, length)
        # Finished line, for each colour and then for all of them together.
        for color in range(1, len(possible)):
            if self.known(color).bit_count() == totals[color]:
                allowed[color] &= ~self.open
            if possible[color].bit_count() == totals[color]:
                certain[color] |= possible[color]
        if self.filled.bit_count() == sum(totals):
            certain[0] = possible[0]
        if (uncrossed := union(possible[1:])).bit_count() == sum(totals):
            allowed[0] &= ~uncrossed
        taken = union(certain)
        return tuple(
            [possible[c] & (~allowed[c] | taken & ~certain[c]) for c in range(len(possible))]
        )


def _slide_right(places: int, blanks: int) -> int:
    """The places reached by stepping right over blanks. One addition's carry walks them all."""
    return (((places & blanks) + blanks) ^ blanks) | places


@_remembered
def _slide_left(places: int, blanks: int) -> int:
    jump = 1
    while more := blanks & places >> jump:
        places |= more
        blanks &= blanks >> jump
        jump *= 2
    return places
