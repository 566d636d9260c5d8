"""The style `random`: cells filled by chance, so that no picture can be guessed."""

import math

from nonokit.author.draft import Draft
from nonokit.author.generating.balancing import balance
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import standing_of
from nonokit.author.generating.order import MAX_SIDE, Order
from nonokit.author.generating.patches import symbols_for
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.logic.levels import LINE_LEVELS, Level

# So many fills are tried as they fall before one is edited. Where that is enough, each fair
# picture is exactly as likely as the next.
_UNEDITED_TRIES = 8
_DENSITY_STEP = 0.06
# Half of the cells are filled, except at the grades that would then take long to find. For each of
# those, without and with colour, these are the densities of a small grid and of the largest.
_DENSITIES: dict[tuple[Level | None, bool], tuple[float, float]] = {
    (Level.EASY, False): (0.5, 0.62),
    (Level.EASY, True): (0.5, 0.92),
    (Level.MEDIUM, True): (0.5, 0.72),
    (Level.SEARCH, False): (0.38, 0.4),
    (Level.SEARCH, True): (0.33, 0.46),
}
_SMALL = 225


class Noise:
    """Makes one fill after another. Unless it was ordered, the density moves toward the grade."""

    def __init__(self, order: Order, draw: Draw) -> None:
        self._order, self._draw = order, draw
        self._density = order.density or _usual_density(order)

    def attempt(self, limits: Limits) -> Pausing[Draft | None]:
        """Returns a picture with the order's grade, or None if this one could not be given it."""
        order, draw, density = self._order, self._draw, self._density
        # A tiny grid needs all the variety that it can get.
        if order.density is None and order.is_tiny:
            density += 8 / order.cells * (draw() - 0.5)
        filled = max(order.filled_at(density), order.colors)
        for _ in range(_UNEDITED_TRIES if order.level in (None, *LINE_LEVELS) else 1):
            draft = random_fill(order, filled, draw)
            draft.limits = limits
            if not standing_of(draft, *order.ranks, margins=order.margins).distance:
                return draft
        if excess := (yield from balance(draft, order, filled, draw)):
            # For search, too easy means unlucky, and a sparser picture would fare no better.
            if excess > 0 or order.level is not Level.SEARCH:
                self.lean(excess)
            return None
        return draft

    def lean(self, excess: float) -> None:
        """Fuller pictures are easier."""
        if self._order.density is None:
            self._density = min(max(self._density + _DENSITY_STEP * excess, 0.4), 0.95)


def _usual_density(order: Order) -> float:
    smallest, largest = _DENSITIES.get((order.level, order.colors > 1), (0.5, 0.5))
    part = max(0, order.cells - _SMALL) / (MAX_SIDE**2 - _SMALL)
    return smallest + (largest - smallest) * math.sqrt(part)


def random_fill(order: Order, filled: int, draw: Draw) -> Draft:
    """Deals the colours in turn to so many cells, which are drawn by lot."""
    cells, free = bytearray(order.cells), list(range(order.cells))
    for number in range(filled):
        cells[free.pop(int(draw() * len(free)))] = 1 + number % order.colors
    return Draft(cells, order.width, symbols_for(order.colors))
