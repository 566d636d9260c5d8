"""Hill climbing: small edits that are kept if they bring a picture nearer to an aim."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from nonokit.author.draft import Changes, Draft
from nonokit.author.generating.blobs import Draw, plain_lines
from nonokit.author.generating.distance import Standing, empty_borders
from nonokit.author.generating.order import Order
from nonokit.author.generating.patches import painted, uses_every_color
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.puzzle import Puzzle

# An edit changes one more cell with this chance, since some aims lie behind a worse picture.
_CHANCE_OF_MORE = 0.35
_CHANCE_OF_FOCUS = 0.85
_PICKS = 100
_WORK_OF_AN_EDIT = 60
# A grid with shorter sides than this cannot spare the pictures that have many full lines.
_ROOMY = 8


class Pictures(Protocol):
    """A source of pictures, such as a style."""

    def attempt(self, limits: Limits) -> Pausing[Draft | None]: ...

    def lean(self, excess: float) -> None:
        """Makes the next pictures easier, or harder if the excess is negative."""


Judge: TypeAlias = Callable[[Draft, float], Standing | None]
"""Says how far a picture is from an aim. It gives None if that is certain to exceed the number."""


class Climb:
    """A picture on its way to an aim."""

    def __init__(self, draft: Draft, standing: Standing, order: Order, draw: Draw) -> None:
        self.draft, self.standing = draft, standing
        self._order, self._draw = order, draw

    def until(self, near: float, judge: Judge, patience: float, most: float) -> Pausing[None]:
        """Edits the picture until its distance is `near` or less.

        It gives up after `patience` work that gains nothing, or when the draft's work is `most`.
        """
        draft, last_gain = self.draft, self.draft.work
        while self.standing.distance > near and draft.work < min(last_gain + patience, most):
            yield
            draft.limits.spend(_WORK_OF_AN_EDIT)
            distance, before = self.standing.distance, dict[int, int]()
            roughening = self._edit(before)
            found = judge(draft, distance) if is_presentable(draft, self._order) else None
            # Edits that gain nothing let it drift, but must not wear the shapes down to static.
            if found and (found.distance, roughening) <= (distance, 0):
                self.standing = found
                if found.distance < distance:
                    last_gain = draft.work
            else:
                for cell, color in before.items():
                    draft.paint(cell, color)

    def _edit(self, before: Changes) -> int:
        """Paints a few cells, and notes their old colours. Returns how much rougher shapes got."""
        draft, cells, is_noise = self.draft, self.draft.cells, self._order.style == "random"
        keeps_density = is_noise or self._order.density is not None
        wanted, roughening, surplus = 1, 0, 0
        while self._draw() < _CHANCE_OF_MORE:
            wanted += 1
        for _ in range(_PICKS):
            is_restoring = len(before) >= wanted
            if is_restoring and not (keeps_density and surplus):
                break
            cell = self._pick(() if is_restoring else self.standing.focus)
            # In shapes only the edges move, as a cell takes the colour of a neighbour.
            color = cells[self._pick(()) if is_noise else draft.near(cell, self._draw())]
            gain = bool(color) - bool(cells[cell])
            if color == cells[cell] or (is_restoring and gain * surplus >= 0):
                continue
            if not is_noise:
                around = [cells[other] for other in draft.around(cell)]
                roughening += around.count(cells[cell]) - around.count(color)
            before.setdefault(cell, cells[cell])
            draft.paint(cell, color)
            surplus += gain
        return roughening

    def _pick(self, focus: Sequence[int]) -> int:
        draft, draw = self.draft, self._draw
        if focus and draw() < _CHANCE_OF_FOCUS:
            return draft.near(focus[int(draw() * len(focus))], draw())
        return int(draw() * len(draft.cells))


def is_presentable(draft: Draft, order: Order) -> bool:
    """Whether a picture has the order's colours, density and borders, and is not too plain."""
    cells, width, height = draft.cells, draft.width, draft.height
    if order.density:
        if order.cells - cells.count(0) != order.filled_at(order.density):
            return False
    elif min(width, height) >= _ROOMY and 5 * plain_lines(cells, width, height) > width + height:
        # The shortest way to most aims is to fill whole lines, which leaves nothing to solve.
        return False
    return uses_every_color(draft) and (order.margins or not empty_borders(draft))


def puzzle_of(draft: Draft) -> Puzzle:
    """The puzzle as it would be given out. The order of its colours can change an explanation."""
    return painted(draft) if len(draft.symbols) > 2 else Puzzle.from_goal(draft.grid())
