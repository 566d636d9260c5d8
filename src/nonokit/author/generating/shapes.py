"""The style `shapes`: rounded figures, edited until they have the grade."""

import math

from nonokit.author.draft import Draft
from nonokit.author.generating.balancing import balance
from nonokit.author.generating.blobs import Draw, random_blobs
from nonokit.author.generating.order import Order
from nonokit.author.generating.patches import in_patches
from nonokit.author.generating.steering import Pausing, steer, tidy
from nonokit.engine.limits import Limits
from nonokit.logic.levels import Level

# Each grade is most often found near this share of filled cells and this coarseness of shapes.
_STARTS = {
    None: (0.55, 0.8),
    Level.EASY: (0.6, 0.8),
    Level.MEDIUM: (0.55, 0.8),
    Level.HARD: (0.52, 0.8),
    Level.EXPERT: (0.46, 0.7),
    Level.LOOKAHEAD: (0.42, 0.7),
    Level.SEARCH: (0.36, 0.45),
}


class Shapes:
    """Makes one picture after another, and learns from those that miss the grade."""

    def __init__(self, order: Order, draw: Draw) -> None:
        self._order, self._draw = order, draw
        self._filled, coarseness = _STARTS[order.level]
        self._grain = coarseness * math.sqrt(math.sqrt(order.cells))

    def attempt(self, limits: Limits) -> Pausing[Draft | None]:
        """Returns a picture with the order's grade, or None if this one could not be given it."""
        order, draw = self._order, self._draw
        # A tiny grid needs all the variety that it can get.
        spread = max(0.1, 6 / order.cells)
        density = order.density or self._filled + spread * (draw() - 0.5)
        draft = self._picture(density)
        draft.limits = limits
        # Plain steering and tidying change the density, and know nothing beyond lookahead.
        is_balanced = order.density is not None or order.level is Level.SEARCH
        if is_balanced:
            excess = yield from balance(draft, order, order.filled_at(density), draw)
        else:
            excess = yield from steer(draft, *order.ranks, draw)
        if excess:
            self.lean(excess)
            return None
        # In a tiny grid, a lone cell is a feature and not a speck.
        if not (order.is_tiny or is_balanced):
            yield from tidy(draft, *order.ranks)
        return draft

    def lean(self, excess: float) -> None:
        """Fuller and coarser pictures are easier."""
        self._filled = min(max(self._filled + 0.01 * excess, 0.35), 0.7)
        longest = max(self._order.width, self._order.height)
        self._grain = min(max(self._grain * (1 + 0.06 * excess), 1), longest)

    def _picture(self, filled: float) -> Draft:
        order, grain, draw = self._order, self._grain, self._draw
        shape = random_blobs(order.width, order.height, filled, grain, draw)
        return in_patches(shape, order.colors, grain, draw) if order.colors > 1 else shape
