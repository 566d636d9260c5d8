"""The search for the cheapest changes that let logic finish a picture.

A greedy search does badly on thin lines, where no one change gains anything and the best few
gain everything. So this is simulated annealing, on the changes' cost plus the cells left open.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter
from random import Random
from statistics import mode

from nonokit.author.aim import Aim
from nonokit.author.draft import Changes, Draft, one_of
from nonokit.author.edits import IDLE_WORK, Edits
from nonokit.author.harm import is_vital
from nonokit.author.shape import Shape
from nonokit.bitsets import members

LARGE = 40 * 40
"""A picture of more cells than this is large."""
_HOT, _COLD = 1.0, 0.15
_TRIES_A_CHANGE, _GENTLE_TRIES = 1000, 30
_ROUNDS = 3
# The stages plan to use this share of a time limit, as the gate needs the rest.
_HURRY = 0.5


def cheapest_changes(
    picture: Draft, shape: Shape | None, aim: Aim, work: int, gentle: bool
) -> Changes | None:
    """Changes after which the aim's level finishes the picture, and which keep any `shape`.

    Only fixed cells can keep it from finding any.

    Under a time limit each stage hurries, so as to end within its share of the time too.

    `gentle` is for a traced picture, in which the likeness matters and the count of changes does
    not: it would sooner thicken a line than cut it.
    """
    work *= aim.effort
    search = _Search(picture, shape, aim.level.rank, work, gentle, aim.seed)
    edits = search.edits
    if not edits.open:
        return {}
    search.take_best_singles(work // 6)
    if edits.has_one_change and not gentle:
        return edits.best
    edits.go_to({})  # On thin lines, greedy choices are hard to get away from.
    search.descend(work // 2)
    if edits.open:
        edits.go_to(edits.best)
        search.wander(work * 7 // 8)
        if edits.open:
            return None
    search.prune(work * 5 // 8)
    for _ in range(_ROUNDS * aim.effort):
        search.anneal(work * 15 // 16)
        edits.go_to(edits.best)
    search.prune(work)
    search.soften(work)
    return edits.best


def is_soon_mended(picture: Draft, level: int, work: int) -> bool:
    """Whether a few gentle changes are enough. Where they are not, repair costs much of it."""
    search = _Search(picture.kept_symmetric(), Shape(picture), level, work, gentle=True)
    search.take_best_singles(work)
    return not search.edits.open


class _Search:
    def __init__(
        self,
        picture: Draft,
        shape: Shape | None,
        level: int,
        work: int,
        gentle: bool,
        seed: int = 0,
    ) -> None:
        self._shape, self._gentle = shape, gentle
        self._picture, self._level, self._fixed = picture, level, picture.fixed
        self._work, self._seconds = work, picture.limits.seconds_left
        self._random = Random(seed).random
        self._ink = [cell for cell, color in enumerate(picture.cells) if color]
        self.edits = Edits(picture, shape, level, gentle)
        self._draft = self.edits.draft

    @property
    def _spent(self) -> float:
        """The work done or, if time is passing faster, the same share of the work."""
        if not 0 < self._seconds < math.inf:
            return self._draft.work
        passed = 1 - self._draft.limits.seconds_left / self._seconds
        return max(self._draft.work, self._work * passed / _HURRY)

    def take_best_singles(self, until: int) -> None:
        """Most pictures need a change or two, which trying each cell finds soonest."""
        draft, width = self._draft, self._draft.width
        while self.edits.open and self._spent <= until:
            stuck = list(members(self.edits.stuck))
            rows, columns = {cell // width for cell in stuck}, {cell % width for cell in stuck}
            options = []
            for cell, old in enumerate(draft.cells):
                if self._is_candidate(cell) and (cell // width in rows or cell % width in columns):
                    if self._spent > until:  # On a large grid, listing them can take all the time.
                        return
                    others = draft.colors_near(cell) - {old}
                    options += [
                        (self.edits.full_cost(cell, color), cell, color) for color in others
                    ]
            choice, fewest = None, self.edits.open
            for _, cell, color in sorted(options, key=itemgetter(0)):
                if not fewest or self._spent > until:
                    break
                changes = draft.mirrored({cell: color})
                if not self.edits.keeps_shape(changes):
                    continue
                if (left := draft.stuck_after(changes, self._level).bit_count()) < fewest:
                    choice, fewest = (cell, color), left
            if choice is None:
                break
            self.edits.paint(*choice)
            self.edits.deduce()

    def wander(self, until: int) -> None:
        """Looks for any fair picture."""
        while self.edits.open and self._spent < until:
            late = self._spent > until // 2 and len(self._draft.cells) > LARGE
            self._step(_HOT, self._stroke if late and self._random() < 0.5 else self._propose)

    def descend(self, until: int) -> None:
        """Gets to a fair picture, by brute force if nothing gentler does in time."""
        self.wander(until)
        if self._shape:
            self._thicken()
        else:
            self._flood(0)
        if self.edits.open:  # Locked cells cannot be wiped, but the cells round them can be filled.
            self.edits.go_to({})
            self._flood(mode(self._picture.cells[cell] for cell in self._ink))

    def _thicken(self) -> None:
        """Lets the ink spread into the gaps in the open lines, and the narrowest gaps first."""
        draft, cells, share = self._draft, self._draft.cells, 1 / 16
        rim: defaultdict[int, list[int]] = defaultdict(list)  # The colours round each blank cell.
        painted = [cell for cell, color in enumerate(cells) if color]
        while self.edits.open:
            for cell in painted:
                rim.pop(cell, None)
                for other in draft.around(cell):
                    if not cells[other] and other not in self._fixed:
                        rim[other].append(cells[cell])
            if not rim:
                return
            options = [cell for cell in members(self.edits.stuck) if cell in rim] or list(rim)
            options.sort(key=lambda cell: self._random() - len(rim[cell]))
            painted = []
            for cell in options[: math.ceil(share * len(options))]:
                if not cells[cell]:
                    self.edits.paint(cell, mode(rim[cell]))
                    painted += draft.images(cell)
            share *= 1.05
            self.edits.deduce()

    def _flood(self, color: int) -> None:
        """Gives ever more cells one colour, those that are open first."""
        share, cells = 1 / 64, self._draft.cells
        while self.edits.open:
            free = [i for i, old in enumerate(cells) if old != color and i not in self._fixed]
            if not free:
                return
            # Lookahead that was cut short can leave only blank cells open.
            for cell in [i for i in free if self.edits.stuck >> i & 1] or free:
                if self._random() < share:
                    self.edits.paint(cell, color)
            share *= 1.2
            self.edits.deduce()

    def anneal(self, until: int) -> None:
        start, tries = self._spent, 0
        most = (_GENTLE_TRIES if self._gentle else _TRIES_A_CHANGE) * len(self.edits.best)
        if start >= until:
            return
        while (progress := max(tries / most, (self._spent - start) / (until - start))) < 1:
            self._step(_HOT * (_COLD / _HOT) ** progress, self._propose)
            tries += 1

    def prune(self, until: int) -> None:
        """Takes back each change that the others have made needless."""
        for cell, _ in sorted(
            self.edits.changes.items(), key=lambda change: -self.edits.cost_of(*change)
        ):
            if self._spent < until:
                self.edits.keep_if_fair((cell, self._picture.cells[cell]))

    def soften(self, until: int) -> None:
        """Moves each change to a milder cell in its row or column, where that serves as well."""
        original, width = self._picture.cells, self._draft.width
        for cell, color in list(self.edits.best.items()):
            if self._spent > until:
                return
            if cell != self._draft.images(cell)[0]:
                continue
            first = cell - cell % width
            lines = *range(first, first + width), *range(cell % width, len(original), width)
            options = sorted(
                (self.edits.full_cost(other, new), other, new)
                for other in lines
                if self._is_candidate(other)
                for new in {0, color, original[cell]} - {original[other]}
            )
            for cost, other, new in options:
                if cost >= self.edits.full_cost(cell, color) or self._spent > until:
                    break
                if self.edits.keep_if_fair((cell, original[cell]), (other, new)):
                    break

    def _step(self, temperature: float, propose: Callable[[], None]) -> None:
        self.edits.undo.clear()
        stuck, was_open = self.edits.stuck, self.edits.open
        bound = self.edits.cost + was_open - temperature * math.log(1 - self._random())
        propose()
        if not self.edits.undo and self._draft.locked:
            self._draft.limits.spend(IDLE_WORK)
        if self.edits.undo and self.edits.cost <= bound:
            self.edits.deduce()
            if self.edits.cost + self.edits.open <= bound:
                return
        self.edits.take_back(stuck, was_open)

    def _propose(self) -> None:
        draw = self._random()
        if not self.edits.changes or draw > 0.65:
            self._alter(cell := self._promising())
            if draw > 0.9:
                self._alter(self._near(cell))
            return
        cell = list(self.edits.changes)[int(self._random() * len(self.edits.changes))]
        self.edits.paint_within_shape(cell, self._picture.cells[cell])
        if draw > 0.45:  # Mend what that reopens in another way.
            self.edits.deduce()
            if self.edits.open:
                self._alter(self._promising())
        elif draw > 0.25:
            self._alter(self._promising())
        elif draw > 0.1:
            self._alter(self._near(cell))

    def _stroke(self) -> None:
        """Paints a short run, for thick lines on large grids, where one cell makes no odds."""
        draft, cell = self._draft, self._promising()
        color, direction = draft.cells[cell], self._random() * 0.6
        for _ in range(2 + int(self._random() * max(draft.width, draft.height) / 6)):
            cell = draft.near(cell, direction)
            if draft.cells[cell] != color and cell not in self._fixed:
                self.edits.paint_within_shape(cell, color)

    def _promising(self) -> int:
        """A cell at or beside an open part of the drawing, or beside another change."""
        random, ink, stuck = self._random, self._ink, self.edits.stuck
        draw = random()
        if self.edits.changes and draw < 0.25:
            return self._near(list(self.edits.changes)[int(random() * len(self.edits.changes))])
        if not self.edits.open or draw > 0.92:
            return self._near(ink[int(random() * len(ink))])
        for _ in range(8):
            cell = ink[int(random() * len(ink))]
            if stuck >> cell & 1:
                return self._near(cell)
        cell = one_of(stuck, random())
        return self._near(cell) if random() < 0.6 else cell

    def _near(self, cell: int) -> int:
        return self._draft.near(cell, self._random())

    def _alter(self, cell: int) -> None:
        draft = self._draft
        if cell in draft.locked:  # Any other cell of its row or column changes the same clue.
            r, c = divmod(cell, draft.width)
            place = int(self._random() * (draft.width + draft.height))
            across = place < draft.width
            cell = r * draft.width + place if across else (place - draft.width) * draft.width + c
        if self._is_kept(cell):
            return
        if colors := sorted(draft.colors_near(cell) - {draft.cells[cell]}):
            self.edits.paint_within_shape(cell, colors[int(self._random() * len(colors))])

    def _is_candidate(self, cell: int) -> bool:
        """Whether it is free, is as it was drawn, and is the first of its mirror images."""
        is_first = cell == self._draft.images(cell)[0]
        return is_first and cell not in self.edits.changes and not self._is_kept(cell)

    def _is_kept(self, cell: int) -> bool:
        if self._gentle and cell not in self.edits.changes and is_vital(self._draft, cell):
            return True
        return cell in self._fixed
