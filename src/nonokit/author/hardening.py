"""Making a fair picture exactly as hard as was asked, by moving its edges a little."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from nonokit.author.aim import Aim, Unmet
from nonokit.author.draft import Changes, Draft
from nonokit.author.harm import harm, moves_edge
from nonokit.author.shape import Shape
from nonokit.engine.reasons import plural
from nonokit.errors import LimitError
from nonokit.logic.levels import Level

_WORK = 3_000_000
# One cell may change for every so many that are drawn, and a few in even the smallest picture.
_DRAWN_FOR_A_CHANGE, _FEWEST_ALLOWED = 8, 3
# A walk ends after so many tries in a row that make the picture no harder.
_TRIES_A_MOVE, _MOST_TRIES = 5, 400
# So many more walks look for fewer changes, after one has reached the grade.
_FURTHER_WALKS = 6
# A try that is not allowed is charged this much, so that the work still runs out.
_IDLE_WORK = 10
_MOST_WALKS = 100


def hardened(picture: Draft, repair: Changes, aim: Aim) -> Changes:
    """Adds to a repair's changes until the picture needs the aim's level, or raises Unmet."""
    symmetric = picture.kept_symmetric()
    start = symmetric if symmetric.mirrored(repair) == repair else picture
    drawn = len(picture.cells) - picture.cells.count(0)
    allowed = max(_FEWEST_ALLOWED, drawn // _DRAWN_FOR_A_CHANGE)
    search = _Search(start, repair, aim, len(repair) + allowed)
    if search.is_exact:
        return repair
    reached = search.level
    search.run()
    if search.best is None:
        picture.limits.check()
        ways = "symmetric way" if start.mirrors else "way"
        raise Unmet(
            f"the picture is {reached}, and no {ways} was found to make it {aim.level} by changing"
            f" up to {plural(allowed, 'cell')} at its edges; try a larger size or another seed"
        )
    return search.best


class _Search:
    """Random walks through fair pictures, each step of which leaves the lower levels more to do."""

    def __init__(self, picture: Draft, repair: Changes, aim: Aim, most: int) -> None:
        self._picture, self._repair, self._aim, self._most = picture, repair, aim, most
        self._draft, self._shape = picture.copy(), Shape(picture)
        self._random = Random(aim.seed)
        self._changes: Changes = {}
        self._moves = self._edge_moves()
        self._go_to(repair)
        self.best: Changes | None = None

    @property
    def level(self) -> Level:
        return list(Level)[self._left_open.index(0)]

    @property
    def is_exact(self) -> bool:
        return self.level is self._aim.level

    def run(self) -> None:
        # The gate needs the rest of any time limit.
        limits = self._picture.limits.share_of_time(1 / 2)
        self._draft.limits = limits.within(budget=_WORK * self._aim.effort)
        with suppress(LimitError):
            if self._moves and not self._try_singles():
                self._walk_repeatedly()

    def _edge_moves(self) -> list[Changes]:
        """Each change that only moves an edge, with its mirror images. The mildest come first."""
        picture = self._picture
        options = sorted(
            (len(picture.images(cell)), harm(picture, cell, color), cell, color)
            for cell, old in enumerate(picture.cells)
            if cell not in picture.fixed and cell == picture.images(cell)[0]
            for color in picture.colors_near(cell) - {old}
            if moves_edge(picture, cell, color)
        )
        return [picture.mirrored({cell: color}) for *_, cell, color in options]

    def _try_singles(self) -> bool:
        for move in self._moves:
            if self._step(self._repair | move) and self.is_exact:
                self.best = self._changes
                return True
        return False

    def _walk_repeatedly(self) -> None:
        walks = _MOST_WALKS * self._aim.effort
        while walks:
            walks -= 1
            self._go_to(self._repair)
            self._walk()
            if self.is_exact:
                self.best = self._changes
                self._prune()
                self._most = len(self.best) - 1
                walks = min(walks, _FURTHER_WALKS * self._aim.effort)

    def _walk(self) -> None:
        idle, patience = 0, min(_TRIES_A_MOVE * len(self._moves), _MOST_TRIES)
        while idle < patience and not self.is_exact:
            before = self._hardness
            changes, move = self._changes, self._random.choice(self._moves)
            if changes and (len(changes | move) > self._most or self._random.random() < 0.3):
                changes = self._without(self._random.choice(list(changes)))
            self._step(changes | move, at_least=before)
            idle = 0 if self._hardness > before else idle + 1

    def _prune(self) -> None:
        """Takes back each change that the grade does not depend on."""
        for cell in list(self._changes):
            if cell in self._changes and self._step(self._without(cell), at_least=(1,)):
                self.best = self._changes

    @property
    def _hardness(self) -> tuple[int, ...]:
        return _hardness(self._left_open)

    def _without(self, cell: int) -> Changes:
        images = self._draft.images(cell)
        return {other: color for other, color in self._changes.items() if other not in images}

    def _step(self, changes: Changes, at_least: tuple[int, ...] = ()) -> bool:
        """Goes to these changes if they are allowed, and leave the picture fair and hard enough."""
        draft, before = self._draft, self._changes
        draft.limits.spend(_IDLE_WORK)
        draft.limits.check()
        difference = self._difference(changes)
        if not difference or len(changes) > self._most or not self._is_mild(difference):
            return False
        self._paint(changes)
        left_open, _ = draft.stages(self._aim.level.rank)
        if left_open[-1] or _hardness(left_open) < at_least:
            self._paint(before)
            return False
        self._left_open = left_open
        return True

    def _is_mild(self, difference: Changes) -> bool:
        """Two changes that each move an edge can together cut a line, or close a gap."""
        draft, original = self._draft, self._picture.cells
        return self._shape.allows(draft, difference) and all(
            color == original[cell] or moves_edge(draft, cell, color)
            for cell, color in difference.items()
        )

    def _go_to(self, changes: Changes) -> None:
        self._paint(changes)
        self._left_open, _ = self._draft.stages(self._aim.level.rank)

    def _paint(self, changes: Changes) -> None:
        for change in self._difference(changes).items():
            self._draft.paint(*change)
        self._changes = changes

    def _difference(self, changes: Changes) -> Changes:
        """What must be painted to get from the present changes to these."""
        wanted = {cell: self._picture.cells[cell] for cell in self._changes} | changes
        return {cell: color for cell, color in wanted.items() if self._draft.cells[cell] != color}


def _hardness(left_open: Sequence[int]) -> tuple[int, ...]:
    """The cells that each level below the aim leaves open, starting with the highest."""
    return tuple(reversed(left_open[:-1]))
