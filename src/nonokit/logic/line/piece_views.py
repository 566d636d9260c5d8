"""How a player sees a line whose clue has blots or caps."""

from functools import cached_property

from nonokit.logic.line.cell_sets import between, lowest
from nonokit.logic.line.state import LineState
from nonokit.logic.line.views import Depth, LineView


def view_of(line: LineState, depth: Depth = Depth.CROSSES) -> LineView:
    """Returns the view of a line with any clue."""
    if line.is_plain:
        return LineView(line, depth)
    return CappedView(line, depth) if line.is_capped else BlottedView(line, depth)


class BlottedView(LineView):
    """A blot may be as long as the gap that it is in."""

    def covering(self, start: int, end: int, color: int) -> tuple[int, ...]:
        cells, others = between(start, end), super().covering(start, end, color)
        return tuple(
            j
            for j in self.left_of_color(color)
            if (self.places[j] & cells == cells if self.line.is_blot(j) else j in others)
        )

    def longest(self, j: int, color: int) -> int:
        return self.line.size if self.line.is_blot(j) else super().longest(j, color)

    def reach_from(self, j: int, start: int, end: int, color: int) -> tuple[int, int]:
        if self.line.is_blot(j):
            return self.line.gap_around(start, color)
        return super().reach_from(j, start, end, color)

    def done_span(self, j: int) -> tuple[int, int]:
        return self.line.gap_around(self.done[j], self.blocks[j].color)


class CappedView(LineView):
    """A run is a cap, or some full cells, and so lies in one piece of a block."""

    @cached_property
    def done(self) -> dict[int, int]:
        first, last = lowest(self.line.open), self.line.open.bit_length()
        return {
            j: start
            for j, (start, latest) in enumerate(self.line.as_arrangements())
            if latest + self.blocks[j].length < first or start > last
        }

    def covering(self, start: int, end: int, color: int) -> tuple[int, ...]:
        return tuple(j for j in self.left_of_color(color) if self.places_over(j, start, end, color))

    def left_of_color(self, color: int) -> list[int]:
        return [j for j in self.left if self.line.has_color(j, color)]

    def longest(self, j: int, color: int) -> int:
        return sum(length for _, length, own in self.line.pieces(j) if own == color)

    def reach_from(self, j: int, start: int, end: int, color: int) -> tuple[int, int]:
        offset, length, _ = next(piece for piece in self.line.pieces(j) if piece.color == color)
        return end - length - offset, start - offset + self.blocks[j].length
