"""One line as it stands, and what each level's rules decide on it.

A set of cells is an integer with a bit for each. A *place* is a cell on which a block can start.
core/grades/levels.hpp has the same rules, and tests hold the two equal. pieces.py extends them to
blots and caps.
"""

from collections.abc import Mapping, Sequence
from operator import and_, invert
from typing import NamedTuple

from nonokit.bitsets import in_several, slide_left, slide_right, union
from nonokit.clues import Clue, gaps
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between, cover, lowest, starts, stretches

CellsByColor = tuple[int, ...]
"""There is one set of cells for each colour, and the set for blank comes first."""


class LineBlock(NamedTuple):
    """A block's colour is a number here. `gap` is 1 if a blank must follow it, and otherwise 0."""

    length: int
    color: int
    gap: int


class LinePiece(NamedTuple):
    """These cells of a block have one colour, and begin `offset` cells from the block's start."""

    offset: int
    length: int
    color: int


class Extremes(NamedTuple):
    """These are the cells on which a block starts when it is pushed to either end."""

    first: int
    last: int


def line_blocks(clue: Clue, symbols: str) -> tuple[LineBlock, ...]:
    pairs = zip(clue, gaps(clue), strict=True)
    return tuple([LineBlock(length, symbols.index(color), gap) for (length, color), gap in pairs])


def _totals(blocks: Sequence[LineBlock], colors: int) -> list[int]:
    totals = [0] * colors
    for length, color, _ in blocks:
        totals[color] += length
    return totals


class LineState:
    """A line's blocks and cells never change. All rules but `fits` need the clue to be possible."""

    is_plain = True
    """Whether the clue has no blot and no cap."""
    is_capped = False
    blots = 0
    """This has a bit for each block that is a blot."""

    def __init__(
        self,
        blocks: tuple[LineBlock, ...],
        size: int,
        possible: CellsByColor,
        totals: Sequence[int] = (),
    ) -> None:
        self.blocks, self.size = blocks, size
        self.totals = totals or _totals(blocks, len(possible))
        """The clue asks for at least so many cells of each colour."""
        self.possible = possible
        """These are the cells that may take each colour."""
        self.all = (1 << size) - 1
        self.open = in_several(possible)
        """An open cell has more than one option left."""
        self.filled = self.all & ~possible[0]
        """A filled cell cannot be blank, though its colour may still be open."""
        self._from_start: list[int] | None = None
        self._places: list[int] | None = None
        self._runs: list[tuple[int, int, int]] | None = None
        self._lost_by_level: dict[Level, CellsByColor] = {}

    def with_cells(self, possible: CellsByColor) -> "LineState":
        """Returns a line with the same clue and other cells."""
        return LineState(self.blocks, self.size, possible, self.totals)

    def without(self, lost: Sequence[int]) -> "LineState":
        return self.with_cells(tuple(map(and_, self.possible, map(invert, lost))))

    def is_blot(self, j: int) -> bool:
        return bool(self.blots >> j & 1)

    def label(self, j: int) -> str:
        """Returns what a sentence calls a block, apart from its colour."""
        return str(self.blocks[j].length)

    def kind(self, j: int) -> tuple[int, int, str]:
        """Blocks of one kind differ only in their places in the clue."""
        return *self.blocks[j][:2], self.label(j)

    def pieces(self, j: int) -> Sequence[LinePiece]:
        return (LinePiece(0, *self.blocks[j][:2]),)

    def has_color(self, j: int, color: int) -> bool:
        return self.blocks[j].color == color

    def reach(self, j: int, places: int) -> list[tuple[int, int]]:
        """Returns each colour of a block, with the cells that it takes from any of some places."""
        length, color, _ = self.blocks[j]
        return [(color, cover(places, length))]

    def overlaps(self, j: int, first: int, last: int) -> list[tuple[int, int]]:
        """Returns each colour of a block, with the cells that it takes from both of two places."""
        length, color, _ = self.blocks[j]
        return [(color, between(last, first + length))]

    @property
    def uncrossed(self) -> int:
        """These cells can take some colour."""
        return union(self.possible[1:])

    def known(self, color: int) -> int:
        return self.possible[color] & ~self.open

    def total(self, color: int | None = None) -> int:
        """Returns the fewest cells that the clue asks for, in one colour or in all."""
        return sum(self.totals) if color is None else self.totals[color]

    def is_counted(self, color: int | None = None) -> bool:
        """Tells whether the clue asks for no more than that, because there is no blot."""
        return True

    def has_all(self, color: int) -> bool:
        """Tells whether counting shows that no more cells can take a colour."""
        return self.known(color).bit_count() == self.total(color) and self.is_counted(color)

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

    # A rule answers with the options that cells lose.

    def paint(self, color: int, cells: int) -> CellsByColor:
        """Returns what is lost if these cells take this colour."""
        return tuple(
            [0 if other == color else cells & own for other, own in enumerate(self.possible)]
        )

    def paint_overlaps(self, j: int, first: int, last: int) -> CellsByColor:
        """Returns what is lost if a block starts somewhere from `first` to `last`."""
        length, color, _ = self.blocks[j]
        return self.paint(color, between(last, first + length))

    def rule_out(self, color: int, cells: int) -> CellsByColor:
        return tuple(
            [cells & own if other == color else 0 for other, own in enumerate(self.possible)]
        )

    def with_earlier_losses(self, lost: Sequence[int]) -> CellsByColor:
        """Adds to a loss, for each cell that it decides, the options that the cell had lost before.

        The loss then decides those cells on a board that knows less than this one, too.
        """
        after = self.without(lost)
        decided = self.open & ~after.open
        return tuple(
            [gone | decided & ~kept for gone, kept in zip(lost, after.possible, strict=True)]
        )

    def lost_with(self, kept: Mapping[int, int]) -> CellsByColor:
        """Returns what no arrangement allows, once some blocks are kept to some of their places."""
        other = self.with_cells(self.possible)
        other.fits(kept)
        return other._in_no_arrangement()

    def lost_at(self, level: Level) -> CellsByColor:
        """Returns what the rules up to a level rule out when they are applied once."""
        if level not in self._lost_by_level:
            self._lost_by_level[level] = (
                self._in_no_arrangement() if level is Level.EXPERT else self._lost_by_pushing(level)
            )
        return self._lost_by_level[level]

    def inside_ends(self) -> list[Extremes]:
        """Pushes the blocks as the easy level does: only the crosses at the ends stop them."""
        start, slack = self._start_and_slack()
        extremes = []
        for length, _, gap in self.blocks:
            extremes.append(Extremes(start, start + slack))
            start += length + gap
        return extremes

    def _start_and_slack(self) -> tuple[int, int]:
        """Returns where the blocks begin inside the crosses at the ends, and the cells to spare."""
        if not self.blocks:
            return 0, 0
        first, last = self._end_colors()
        start, end = lowest(self.possible[first]), self.possible[last].bit_length()
        return start, end - start - sum([length + gap for length, _, gap in self.blocks])

    def _end_colors(self) -> tuple[int, int]:
        return self.blocks[0].color, self.blocks[-1].color

    def clear_places(self) -> list[int]:
        """Returns, for each block, the places from which it lies on no cross."""
        return [starts(self.possible[color], length) for length, color, _ in self.blocks]

    def past_crosses(self, pins: Mapping[int, int] | None = None) -> list[Extremes]:
        """Pushes the blocks as the medium level does: none lies on a cross.

        `pins` holds some blocks in given places. The list is short if the blocks do not all fit.
        """
        return self._pushed(self.blocks, pins)

    def _pushed(
        self, blocks: Sequence[LineBlock], pins: Mapping[int, int] | None
    ) -> list[Extremes]:
        pushed: list[tuple[int, int, int]] = []
        start, clear = 0, self.clear_places()
        for j, (length, _, gap) in enumerate(blocks):
            places = 1 << pins[j] if pins and j in pins else clear[j]
            if not (places := places >> start << start):
                return [Extremes(first, self.size) for first, _, _ in pushed]
            first = (places & -places).bit_length() - 1
            pushed.append((first, places, length + gap))
            start = first + length + gap
        extremes, last = [], self.size
        for first, places, span in reversed(pushed):
            last = (places & between(0, last - span + 1)).bit_length() - 1
            extremes.append(Extremes(first, last))
        return extremes[::-1]

    def as_arrangements(self) -> list[Extremes]:
        """Pushes the blocks as the hard level does: they also cover every filled cell."""
        return [Extremes(lowest(places), places.bit_length() - 1) for places in self.places()]

    def fits(self, kept: Mapping[int, int] | None = None) -> bool:
        """Tells whether there is any arrangement, with some blocks `kept` to some places."""
        blanks = self.possible[0]
        ahead, self._from_start = slide_right(1, blanks), []
        for length, color, gap in self.blocks:
            ahead &= starts(self.possible[color], length) & (blanks >> length if gap else -1)
            if kept:
                ahead &= kept.get(len(self._from_start), -1)
            self._from_start.append(ahead)
            ahead = slide_right(ahead << (length + gap), blanks)
        return bool(ahead >> self.size & 1)

    def places(self) -> list[int]:
        """Returns, for each block, every place that it has in some arrangement."""
        if self._places is not None:
            return self._places
        if self._from_start is None:
            self.fits()
        found, behind = [], 1 << self.size
        for fitting, block in zip((self._from_start or [])[::-1], self.blocks[::-1], strict=True):
            behind = fitting & slide_left(behind, self.possible[0]) >> (block.length + block.gap)
            found.append(behind)
        self._places = found[::-1]
        return self._places

    def first_cells(self) -> list[int]:
        """Returns where each block can start. Only for a blot are those not its places."""
        return self.places()

    def ends_from(self, j: int, start: int) -> int:
        """Returns the cells that can come just after a block, if it has one of its first cells."""
        return 1 << start + self.blocks[j].length

    def pushed_span(self, j: int, side: int) -> tuple[int, int]:
        """Returns a block's start and end in the first arrangement, or the last if `side` is 1."""
        places = self.places()[j]
        start = places.bit_length() - 1 if side else lowest(places)
        return start, start + self.blocks[j].length

    def _in_no_arrangement(self) -> CellsByColor:
        blanks, used = self.possible[0], [0] * len(self.possible)
        ahead = 1
        for places, (length, color, gap) in zip(self.places(), self.blocks, strict=True):
            used[0] |= slide_right(ahead, blanks) & slide_left(places, blanks) >> 1
            used[0] |= places << length if gap else 0
            used[color] |= cover(places, length)
            ahead = places << (length + gap)
        used[0] |= slide_right(ahead, blanks) & slide_left(1 << self.size, blanks) >> 1
        return tuple([cells & ~kept for cells, kept in zip(self.possible, used, strict=True)])

    def _lost_by_pushing(self, level: Level) -> CellsByColor:
        """Applies the rules of the easy, the medium or the hard level."""
        possible, colors = self.possible, range(len(self.possible))
        # `certain` has the cells that must take each colour, and `allowed` those that may.
        certain, totals = [0] * len(colors), self.totals
        allowed = list(possible) if level is Level.EASY else [possible[0], *certain[1:]]
        self._add_pushed(level, certain, allowed)
        # Finished line is applied to each colour, and then to all of them together.
        uncrossed, total = 0, sum(totals)
        for color in colors[1:]:
            cells = possible[color]
            uncrossed |= cells
            if (cells & ~self.open).bit_count() == totals[color] and self.is_counted(color):
                allowed[color] &= ~self.open
            if cells.bit_count() == totals[color]:
                certain[color] |= cells
        if self.filled.bit_count() == total and not self.blots:
            certain[0] = possible[0]
        if uncrossed.bit_count() == total:
            allowed[0] &= ~uncrossed
        taken = union(certain)
        return tuple([possible[c] & (~allowed[c] | taken & ~certain[c]) for c in colors])

    def _add_pushed(self, level: Level, certain: list[int], allowed: list[int]) -> None:
        """Adds the cells that the pushed blocks must cover and, beyond easy, those they may."""
        if level is Level.EASY:
            self._add_simple_boxes(certain)
            return
        extremes = self.past_crosses() if level is Level.MEDIUM else self.as_arrangements()
        for (first, last), (length, color, _) in zip(extremes, self.blocks, strict=True):
            places = starts(self.possible[color], length) & (2 << last) - (1 << first)
            allowed[color] |= cover(places, length)
            if last < first + length:
                certain[color] |= (1 << first + length) - (1 << last)

    def _add_simple_boxes(self, certain: list[int]) -> None:
        """Adds the cells that a block covers however it slides inside the crosses at the ends."""
        start, slack = self._start_and_slack()
        for length, color, gap in self.blocks:
            if length > slack:
                certain[color] |= between(start + slack, start + length)
            start += length + gap
