"""A repair in progress: the changes to a picture, their cost, and the cheapest fair ones so far."""

import math

from nonokit.author.draft import Changes, Draft
from nonokit.author.harm import harm
from nonokit.author.shape import Shape

IDLE_WORK = 5
"""A try that is not allowed is charged this much, so that the work still runs out."""
_GENTLE_HARM = 3


class Edits:
    """`stuck` is the set of the cells that the level leaves open, and `open` is their number."""

    def __init__(self, picture: Draft, shape: Shape | None, level: int, gentle: bool) -> None:
        self._picture, self._shape, self._level, self._gentle = picture, shape, level, gentle
        self._costs: dict[tuple[int, int], float] = {}
        self.draft = picture.copy()
        self.changes: Changes = {}
        self.cost = 0.0
        self.undo: list[tuple[int, int]] = []
        self.best: Changes = {}
        self._best_price = (math.inf, math.inf)
        self.deduce()

    @property
    def has_one_change(self) -> bool:
        """Whether the best repair is of one cell, with its mirror images."""
        return len({self.draft.images(cell) for cell in self.best}) == 1

    def keep_if_fair(self, *changes: tuple[int, int]) -> bool:
        self.undo.clear()
        stuck = self.stuck
        if not self.keeps_shape(self.draft.mirrored(dict(changes))):
            return False
        for change in changes:
            self.paint(*change)
        self.deduce()
        if not self.open:
            return True
        self.take_back(stuck, 0)
        return False

    def go_to(self, changes: Changes) -> None:
        for cell in list(self.changes):
            self.paint(cell, self._picture.cells[cell])
        for change in changes.items():
            self.paint(*change)
        self.deduce()

    def take_back(self, stuck: int, was_open: int) -> None:
        for change in self.undo[::-1]:
            self._paint_one(*change)
        self.stuck, self.open = stuck, was_open

    def keeps_shape(self, changes: Changes) -> bool:
        return not self._shape or self._shape.allows(self.draft, changes)

    def paint_within_shape(self, cell: int, color: int) -> None:
        if self.keeps_shape(dict.fromkeys(self.draft.images(cell), color)):
            self.paint(cell, color)
        else:
            self.draft.limits.spend(IDLE_WORK)

    def paint(self, cell: int, color: int) -> None:
        for image in self.draft.images(cell):
            self._paint_one(image, color)

    def _paint_one(self, cell: int, color: int) -> None:
        self.undo.append((cell, self.draft.cells[cell]))
        self.draft.paint(cell, color)
        if cell in self.changes:
            self.cost -= self.cost_of(cell, self.changes.pop(cell))
        if color != self._picture.cells[cell]:
            self.changes[cell] = color
            self.cost += self.cost_of(cell, color)

    def deduce(self) -> None:
        self.stuck = self.draft.stuck(self._level)
        self.open = self.stuck.bit_count()
        price = 0 if self._gentle else len(self.changes), self.cost
        if not self.open and price < self._best_price:
            self.best, self._best_price = dict(self.changes), price

    def full_cost(self, cell: int, color: int) -> float:
        return self.cost_of(cell, color) * len(self.draft.images(cell))

    def cost_of(self, cell: int, color: int) -> float:
        if (cell, color) not in self._costs:
            self.draft.limits.check()
            weight = _GENTLE_HARM if self._gentle else 1
            self._costs[cell, color] = 1 + weight * harm(self._picture, cell, color)
        return self._costs[cell, color]
