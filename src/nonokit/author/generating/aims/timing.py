"""A picture that takes a given number of minutes. Only the core knows how they are worked out."""

from nonokit.author.draft import Draft
from nonokit.author.generating.aims.climbing import Climb, Pictures, is_presentable, puzzle_of
from nonokit.author.generating.aims.practice import PRACTISES, PracticeJudge
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import Standing, standing_of
from nonokit.author.generating.order import Order
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.engine.questions import ask_difficulty
from nonokit.engine.solver import Solver

# A picture's distance is the logarithm of its ratio to the target. Editing starts from one that is
# this near, or else from the nearest of so many.
_WORTH_EDITING, _CANDIDATES = 0.08, 24
# This is added to the distance of a picture whose minutes the target does not allow.
_OUTSIDE = 0.05
# A picture with minutes that are off by a factor of e moves the style by so many of its steps.
_LEANING = 3
# Once there is a picture, the search gets this much work, and as much again for each 1,000 cells.
_WORK = 1_500_000
# A picture is edited until this share of that work gains nothing.
_PATIENCE = 1 / 12
_WORK_OF_A_CELL = 1


class Timing:
    """Takes the picture that is nearest to the order's target, and edits it nearer still."""

    def __init__(self, order: Order, pictures: Pictures, draw: Draw) -> None:
        assert order.target
        self._order, self._target = order, order.target
        self._pictures, self._draw = pictures, draw
        self._practice = PracticeJudge(order) if order.technique else None

    def attempt(self, limits: Limits) -> Pausing[Draft | None]:
        """Returns the nearest picture that it finds, even one that the target does not allow."""
        best = None
        while not best and limits.spent < self._order.most_work:
            best = yield from self._candidate(limits)
        if not best:
            return None
        # Where pictures are slow to find, it must still be able to try a few.
        work = max(_WORK * (1 + self._order.cells / 1_000), 3 * limits.spent)
        end = limits.spent + work
        climb: Climb | None = best
        while True:
            climb = yield from self._nearest(climb, limits, limits.spent + work * _PATIENCE * 2)
            if climb:
                yield from climb.until(self._target.close, self._standing, work * _PATIENCE, end)
                best = min(best, climb, key=_distance)
            if _distance(best) < _OUTSIDE or limits.spent >= end:
                return best.draft
            climb = None

    def _nearest(self, nearest: Climb | None, limits: Limits, end: float) -> Pausing[Climb | None]:
        """Tries more pictures, since choosing one does less harm to its looks than editing."""
        for _ in range(_CANDIDATES):
            if limits.spent >= end or (nearest and _distance(nearest) < _OUTSIDE + _WORTH_EDITING):
                break
            if climb := (yield from self._candidate(limits)):
                nearest = min(nearest or climb, climb, key=_distance)
        return nearest

    def _candidate(self, limits: Limits) -> Pausing[Climb | None]:
        yield
        draft = yield from self._pictures.attempt(limits)
        if draft is None or not is_presentable(draft, self._order):
            return None
        minutes = _minutes_of(draft)
        self._pictures.lean(_LEANING * min(max(self._target.error(minutes), -1), 1))
        return Climb(draft, Standing(self._distance_at(minutes), ()), self._order, self._draw)

    def _standing(self, draft: Draft, most: float) -> Standing | None:
        if standing_of(draft, *self._order.ranks, margins=True).distance:
            return None
        if (distance := self._distance_at(_minutes_of(draft))) > most:
            return None
        if self._practice:
            standing = self._practice.standing(draft, PRACTISES)
            if not standing or standing.distance > PRACTISES:
                return None
        return Standing(distance, ())

    def _distance_at(self, minutes: float) -> float:
        return abs(self._target.error(minutes)) + (0 if self._target.allows(minutes) else _OUTSIDE)


def _distance(climb: Climb) -> float:
    return climb.standing.distance


def _minutes_of(draft: Draft) -> float:
    """For a picture that has a grade."""
    draft.limits.spend(_WORK_OF_A_CELL * len(draft.cells))
    with Solver(puzzle_of(draft)) as solver:
        _, _, minutes = ask_difficulty(solver, draft.limits)
    assert minutes is not None, "a generated picture is an ordinary puzzle"
    return minutes
