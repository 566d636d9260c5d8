"""Edits that bring a picture to a grade, and keep both its density and its texture.

Left alone, edits would fill cells and join them into long blocks, since that makes any picture
easier. So the number of filled cells may stray only a little, and must be exact at the end. The
number of neighbours that differ is held too, which keeps noise noisy and shapes smooth.
"""

from collections.abc import Sequence

from nonokit.author.draft import Draft
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import TOO_HARD, standing_of
from nonokit.author.generating.order import Order
from nonokit.author.generating.steering import Pausing, side_cells, unlike_sides
from nonokit.logic.levels import Level

# Meanwhile the picture may have this many filled cells too many or too few.
_STRAY = 2
# At first, the number of neighbours that differ may change by this much.
_LEEWAY = 4
_CHANCE_OF_FOCUS = 0.8
_PICKS = 30
# After each edit that is taken back, the next may do this much more harm. That ends a deadlock.
_EASING = 0.01
# By chance an edit may also do up to this much harm, which is less than one open cell.
_JITTER = 0.7
# After so many tries for each cell that gain nothing, another picture is the better bet.
_PATIENCE = 12
# If the density is free, the work is shared among at least this many pictures.
_FREE_ATTEMPTS = 6


def balance(draft: Draft, order: Order, filled: int, draw: Draw) -> Pausing[int]:
    """Edits a draft until it has the order's grade and `filled` cells, and then returns 0.

    On giving up it returns 1 if the draft is too hard, and -1 if it is too easy.
    """
    editor = _Editor(draft, order, filled, draw)
    lowest, highest = order.ranks
    # Trying a picture that line logic is far from finishing is slow at the levels beyond it.
    if highest > Level.EXPERT.rank and (yield from editor.descend(0, Level.EXPERT.rank)):
        return 1
    return (yield from editor.descend(lowest, highest))


class _Editor:
    """It counts the filled cells that are too many, and the unlike neighbours that edits add."""

    def __init__(self, draft: Draft, order: Order, filled: int, draw: Draw) -> None:
        self._draft, self._order, self._draw = draft, order, draw
        self._sides = side_cells(draft.width, draft.height)
        self._surplus = len(draft.cells) - draft.cells.count(0) - filled
        self._roughening, self._leeway = 0, _LEEWAY
        # Smooth shapes hardly ever defeat lookahead.
        self._may_fray = order.style == "shapes" and order.level is Level.SEARCH
        if self._may_fray:
            self._leeway += 2 * (order.width + order.height)
        self._last_work = order.most_work
        if order.density is None:
            self._last_work = draft.work + order.most_work / _FREE_ATTEMPTS

    def descend(self, lowest: int, highest: int) -> Pausing[int]:
        """Keeps each edit that leaves the picture no further from these grades, or hardly."""
        draft, cells, margins = self._draft, self._draft.cells, self._order.margins
        distance, focus = standing_of(draft, lowest, highest, margins=margins)
        allowed, best, idle = distance, distance, 0
        while distance or self._surplus:
            yield
            idle += 1
            if idle > _PATIENCE * len(cells) or draft.work > self._last_work:
                return 1 if best > TOO_HARD else -1
            # A sparse picture may have no fair form with the texture that it started with.
            if idle % len(cells) == 0:
                self._leeway += 2
            cell, color = self._proposal(focus, is_graded=not distance)
            old, unlike = cells[cell], unlike_sides(cells, self._sides, cell)
            draft.paint(cell, color)
            roughening = self._roughening + unlike_sides(cells, self._sides, cell) - unlike
            if color == old or abs(roughening) > self._leeway or (old and old not in cells):
                draft.paint(cell, old)
                draft.limits.spend(5)
                continue
            tried = standing_of(draft, lowest, highest, margins=margins)
            if tried.distance > allowed + _JITTER * self._draw() ** 3:
                draft.paint(cell, old)
                allowed += _EASING
                continue
            (distance, focus), self._roughening = tried, roughening
            self._surplus += bool(color) - bool(old)
            allowed = distance
            if distance < best:
                best, idle = distance, 0
        return 0

    def _proposal(self, focus: Sequence[int], is_graded: bool) -> tuple[int, int]:
        """A cell and its new colour, which is its old one if nothing suitable came up."""
        draft, cells, draw = self._draft, self._draft.cells, self._draw
        stray = 0 if is_graded else _STRAY
        for _ in range(_PICKS):
            if focus and draw() < _CHANCE_OF_FOCUS:
                cell = draft.near(focus[int(draw() * len(focus))], draw())
            else:
                cell = int(draw() * len(cells))
            color = self._new_color(cell)
            surplus = abs(self._surplus + bool(color) - bool(cells[cell]))
            if color != cells[cell] and (surplus <= stray or surplus < abs(self._surplus)):
                return cell, color
        return cell, cells[cell]

    def _new_color(self, cell: int) -> int:
        cells, draw = self._draft.cells, self._draw
        if self._order.style == "shapes":
            # Only the edges of shapes move, and mostly at their corners. The paper is blank.
            side = self._sides[cell][int(draw() * 4)]
            color = 0 if side == cell else cells[side]
            is_corner = unlike_sides(cells, self._sides, cell) > 1
            return color if is_corner or self._may_fray or draw() < 0.1 else cells[cell]
        if cells[cell] and (self._order.colors == 1 or draw() < 0.5):
            return 0
        return 1 + int(draw() * self._order.colors)
