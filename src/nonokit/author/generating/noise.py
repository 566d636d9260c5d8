"""The style `random`: cells filled by chance, so that no picture can be guessed."""

from nonokit.author.draft import Draft
from nonokit.author.generating.balancing import balance
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import standing_of
from nonokit.author.generating.order import Order
from nonokit.author.generating.patches import symbols_for
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.logic.levels import LINE_LEVELS, Level

# So many fills are tried as they fall before one is edited. Where that is enough, each fair
# picture is exactly as likely as the next.
_UNEDITED_TRIES = 8
_DENSITY_STEP = 0.06


class Noise:
    """Makes one fill after another. Unless it was ordered, the density moves toward the grade."""

    def __init__(self, order: Order, draw: Draw) -> None:
        self._order, self._draw = order, draw
        self._density = order.density or (0.4 if order.level is Level.SEARCH else 0.5)

    def attempt(self, limits: Limits) -> Pausing[Draft | None]:
        """Returns a picture with the order's grade, or None if this one could not be given it."""
        order = self._order
        filled = max(order.filled_at(self._density), order.colors)
        for _ in range(_UNEDITED_TRIES if order.level in (None, *LINE_LEVELS) else 1):
            draft = self._fill(filled)
            draft.limits = limits
            if not standing_of(draft, *order.ranks, margins=order.margins).distance:
                return draft
        if excess := (yield from balance(draft, order, filled, self._draw)):
            if order.density is None:
                self._density = min(max(self._density + _DENSITY_STEP * excess, 0.3), 0.9)
            return None
        return draft

    def _fill(self, filled: int) -> Draft:
        """Deals the colours in turn to cells that are drawn by lot."""
        order, draw = self._order, self._draw
        cells, free = bytearray(order.cells), list(range(order.cells))
        for number in range(filled):
            cells[free.pop(int(draw() * len(free)))] = 1 + number % order.colors
        return Draft(cells, order.width, symbols_for(order.colors))
