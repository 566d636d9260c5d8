"""What shows that an order cannot be met, without a long search for its puzzles."""

import math
from random import Random

from nonokit.author.draft import Draft
from nonokit.author.generating.aims.techniques import GRADES_OF
from nonokit.author.generating.distance import standing_of
from nonokit.author.generating.noise import random_fill
from nonokit.author.generating.order import Order
from nonokit.author.generating.patches import symbols_for, uses_every_color
from nonokit.author.generating.variety import orientations
from nonokit.logic.levels import Level

_SAMPLE = 1500
# An estimate is raised by this many standard deviations, so that a possible order is not refused.
_DEVIATIONS = 4


def why_impossible(order: Order) -> str | None:
    """The cause, if it is plain that not even one puzzle can be made."""
    filled = order.cells if order.density is None else order.filled_at(order.density)
    if not filled:
        return "that density fills no cell"
    if filled < order.colors:
        return "there would be more colours than filled cells"
    if filled == 1 and order.cells > 1 and not order.margins:
        return "one filled cell cannot reach every border, and margins are not allowed"
    if order.technique and order.level:
        lowest = GRADES_OF[order.technique][0]
        if order.level < lowest:
            return f"that takes the grade {lowest} or a higher one"
    if order.level not in (None, Level.EASY):
        if min(order.width, order.height) == 1:
            return "a single line is always easy"
        if order.density is not None and filled == order.cells:
            return "a grid with no blank cell is always easy"
    return None


def too_few(order: Order) -> int | None:
    """If the grid surely has fewer different puzzles than were ordered, a number above theirs.

    It grades a sample of all the pictures. Each one that fits is one of several that differ only in
    their orientation and their colours, so it counts for that part of a puzzle.
    """
    if order.density is None:
        pictures = (order.colors + 1) ** order.cells
    else:
        filled = order.filled_at(order.density)
        pictures = math.comb(order.cells, filled) * order.colors**filled
    patterns = pictures // math.factorial(order.colors)
    if order.quantity * _SAMPLE < patterns:
        return None
    random, shares = Random(0), []
    for _ in range(_SAMPLE):
        draft = _any_picture(order, random)
        distance, _ = standing_of(draft, *order.ranks, margins=order.margins)
        if not distance and uses_every_color(draft):
            shares.append(1 / len(orientations(draft.grid())))
    # The added 1 keeps the deviation above 0 for a sample in which nothing fits.
    deviation = math.sqrt(sum(share * share for share in shares) + 1)
    most = patterns * math.ceil(sum(shares) + _DEVIATIONS * deviation) // _SAMPLE + 1
    return most if most < order.quantity else None


def _any_picture(order: Order, random: Random) -> Draft:
    """Every picture of the order's size and density is as likely as the next."""
    draw, colors = random.random, order.colors
    if order.density is None:
        cells = [int(draw() * (colors + 1)) for _ in range(order.cells)]
    else:
        fill = random_fill(order, order.filled_at(order.density), draw)
        cells = [1 + int(draw() * colors) if cell else 0 for cell in fill.cells]
    return Draft(cells, order.width, symbols_for(colors))
