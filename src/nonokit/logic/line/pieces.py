"""A line whose clue has blots or caps, and how each level's rules extend to it.

Its blocks are still the clue's whole blocks, each with the least length that it can have. A capped
block moves as one, and only what it covers is worked out piece by piece. A blot is pushed as one
cell, so its *places* are the cells that it can cover.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate

from nonokit.bitsets import positions, slide_left, slide_right, union
from nonokit.clues import Block, Clue, gaps, is_plain, pieces
from nonokit.grid import FILLED
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between, cover, lowest, starts
from nonokit.logic.line.state import (
    CellsByColor,
    Extremes,
    LineBlock,
    LinePiece,
    LineState,
    line_blocks,
)

BLOT_LABEL = "blot"


def line_state(clue: Clue, symbols: str, size: int, possible: CellsByColor) -> LineState:
    """Returns the state of a line with any clue."""
    if is_plain(clue):
        return LineState(line_blocks(clue, symbols), size, possible)
    return PieceLine(_Layout(clue, symbols), size, possible)


class _Layout:
    """This is what never changes about a clue, so that all of a line's states share it."""

    def __init__(self, clue: Clue, symbols: str) -> None:
        self.symbols = symbols
        self.blocks = tuple(
            LineBlock(
                abs(block.length), symbols.index(FILLED if block.capped else block.color), gap
            )
            for block, gap in zip(clue, gaps(clue), strict=True)
        )
        self.pieces = [_pieces_of(block, symbols) for block in clue]
        self.colors = [{piece.color for piece in own} for own in self.pieces]
        self.labels = list(map(_label_of, clue))
        self.blots = union(1 << j for j, block in enumerate(clue) if block.blotted)
        self.blotted_colors = {self.blocks[j].color for j in positions(self.blots)}
        self.totals = [0] * len(symbols)
        for own in self.pieces:
            for _, length, color in own:
                self.totals[color] += length


def _pieces_of(block: Block, symbols: str) -> tuple[LinePiece, ...]:
    own = pieces((block,))
    offsets = accumulate((piece.length for piece in own), initial=0)
    return tuple(
        LinePiece(offset, piece.length, symbols.index(piece.color))
        for offset, piece in zip(offsets, own, strict=False)
    )


def _label_of(block: Block) -> str:
    if block.blotted:
        return BLOT_LABEL
    if not block.capped:
        return str(block.length)
    return f"lone {block}" if block.length == 1 else str(block)


class PieceLine(LineState):
    is_plain = False

    def __init__(self, layout: _Layout, size: int, possible: CellsByColor) -> None:
        super().__init__(layout.blocks, size, possible, layout.totals)
        self._layout, self.symbols = layout, layout.symbols
        self.blots, self.is_capped = layout.blots, not layout.blots
        self._ends_from_start: list[int] = []

    def with_cells(self, possible: CellsByColor) -> "PieceLine":
        return PieceLine(self._layout, self.size, possible)

    def label(self, j: int) -> str:
        return self._layout.labels[j]

    def pieces(self, j: int) -> Sequence[LinePiece]:
        return self._layout.pieces[j]

    def has_color(self, j: int, color: int) -> bool:
        return color in self._layout.colors[j]

    def reach(self, j: int, places: int) -> list[tuple[int, int]]:
        return [(color, cover(places << at, length)) for at, length, color in self.pieces(j)]

    def overlaps(self, j: int, first: int, last: int) -> list[tuple[int, int]]:
        return [(color, between(last + at, first + at + n)) for at, n, color in self.pieces(j)]

    def paint_overlaps(self, j: int, first: int, last: int) -> CellsByColor:
        own = dict(self.overlaps(j, first, last))
        if not (painted := union(own.values()) & self.open):
            return (0,) * len(self.possible)
        return tuple([cells & painted & ~own.get(c, 0) for c, cells in enumerate(self.possible)])

    def _end_colors(self) -> tuple[int, int]:
        return self.pieces(0)[0].color, self.pieces(-1)[-1].color

    def is_counted(self, color: int | None = None) -> bool:
        return not self.blots if color is None else color not in self._layout.blotted_colors

    def clear_places(self) -> list[int]:
        return self._clear_places

    @cached_property
    def _clear_places(self) -> list[int]:
        found = []
        for own in self._layout.pieces:
            places = self.all
            for offset, length, color in own:
                places &= starts(self.possible[color], length) >> offset
            found.append(places)
        return found

    def runs(self) -> list[tuple[int, int, int]]:
        """Each cap is a run by itself, since two that touch are in different blocks."""
        if not self.is_capped:
            return super().runs()
        full = self.symbols.index(FILLED)
        return [
            run
            for start, end, color in super().runs()
            for run in (
                [(start, end, color)]
                if color == full
                else [(cell, cell + 1, color) for cell in range(start, end)]
            )
        ]

    def past_crosses(self, pins: Mapping[int, int] | None = None) -> list[Extremes]:
        """A blot that is pinned to a cell of a run has all of that run."""
        blocks, pins = list(self.blocks), dict(pins or {})
        stretched = {}
        for j in filter(self.is_blot, pins):
            for start, end, _ in self.runs():
                if start <= pins[j] < end:
                    blocks[j], pins[j] = blocks[j]._replace(length=end - start), start
                    stretched[j] = Extremes(start, end - 1)
        return [stretched.get(j, at) for j, at in enumerate(self._pushed(blocks, pins))]

    def fits(self, kept: Mapping[int, int] | None = None) -> bool:
        blanks = self.possible[0]
        ahead, self._from_start, self._ends_from_start = slide_right(1, blanks), [], []
        for j, (length, color, gap) in enumerate(self.blocks):
            ahead &= self._clear_places[j] & (kept.get(j, -1) if kept else -1)
            ends = ahead << length
            if self.is_blot(j):
                ends = slide_right(ends, self.possible[color])
            if gap:
                ends &= blanks
            self._from_start.append(ahead)
            self._ends_from_start.append(ends)
            ahead = slide_right(ends << gap, blanks)
        return bool(ahead >> self.size & 1)

    def can_start(self, j: int, places: int) -> bool:
        """Tells whether the blocks before this one can fit the marks before any of some places."""
        if self._from_start is None:
            self.fits()
        return bool((self._from_start or [])[j] & places)

    @cached_property
    def _bounds(self) -> list[tuple[int, int]]:
        """For each block, these are its starts in any arrangement, and the cells just after it."""
        if self._from_start is None:
            self.fits()
        found, behind = [], 1 << self.size
        for j, (length, color, gap) in reversed(list(enumerate(self.blocks))):
            ends = self._ends_from_start[j] & slide_left(behind, self.possible[0]) >> gap
            behind = ends >> length
            if self.is_blot(j):
                behind = slide_left(behind, self.possible[color]) & (self._from_start or [])[j]
            found.append((behind, ends))
        return found[::-1]

    def first_cells(self) -> list[int]:
        return [firsts for firsts, _ in self._bounds]

    def ends_from(self, j: int, start: int) -> int:
        if not self.is_blot(j):
            return super().ends_from(j, start)
        _, wall = self.gap_around(start, self.blocks[j].color)
        return self._bounds[j][1] & between(start + 1, wall + 1)

    def pushed_span(self, j: int, side: int) -> tuple[int, int]:
        firsts, ends = self._bounds[j]
        if side:
            return firsts.bit_length() - 1, ends.bit_length() - 1
        return lowest(firsts), lowest(ends)

    def places(self) -> list[int]:
        if self._places is None:
            self._places = self.first_cells()
            for j in positions(self.blots):
                own, (firsts, ends) = self.possible[self.blocks[j].color], self._bounds[j]
                self._places[j] = slide_right(firsts, own) & slide_left(ends >> 1, own) & own
        return self._places

    def surely_covered(self, j: int) -> int:
        """Returns the cells from a block's latest start to its earliest end."""
        return between(self.pushed_span(j, 1)[0], self.pushed_span(j, 0)[1])

    def _in_no_arrangement(self) -> CellsByColor:
        blanks, used = self.possible[0], [0] * len(self.possible)
        ahead = 1
        for j, (places, (firsts, ends)) in enumerate(zip(self.places(), self._bounds, strict=True)):
            gap = self.blocks[j].gap
            used[0] |= slide_right(ahead, blanks) & slide_left(firsts, blanks) >> 1
            used[0] |= ends if gap else 0
            for color, cells in self.reach(j, places):
                used[color] |= cells
            ahead = ends << gap
        used[0] |= slide_right(ahead, blanks) & slide_left(1 << self.size, blanks) >> 1
        return tuple([cells & ~kept for cells, kept in zip(self.possible, used, strict=True)])

    def _add_pushed(self, level: Level, certain: list[int], allowed: list[int]) -> None:
        if level is Level.EASY:
            extremes = self.inside_ends()
        else:
            extremes = self.past_crosses() if level is Level.MEDIUM else self.as_arrangements()
        for j, (first, last) in enumerate(extremes):
            for color, cells in self.overlaps(j, first, last):
                certain[color] |= cells
            if level is Level.HARD and self.is_blot(j):
                certain[self.blocks[j].color] |= self.surely_covered(j)
            if level is not Level.EASY:
                places = self._clear_places[j] & between(first, last + 1)
                for color, cells in self.reach(j, places):
                    allowed[color] |= cells
