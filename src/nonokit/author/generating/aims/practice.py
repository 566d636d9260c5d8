"""Pictures whose explanation uses one technique, and none that is taught after it."""

from collections.abc import Callable
from math import inf

from nonokit.author.draft import Draft
from nonokit.author.generating.aims.climbing import Climb, Pictures, is_presentable, puzzle_of
from nonokit.author.generating.aims.rehearsal import Rehearsal
from nonokit.author.generating.aims.techniques import GRADES_OF, taught_by
from nonokit.author.generating.blobs import Draw
from nonokit.author.generating.distance import TOO_HARD, Standing, standing_of
from nonokit.author.generating.order import Order
from nonokit.author.generating.steering import Pausing
from nonokit.engine.limits import Limits
from nonokit.logic.levels import Level
from nonokit.logic.technique_names import TECHNIQUES

PRACTISES = 0.5
"""A picture this near has the technique and nothing harder. It is nearer with more uses of it."""

# Each step that is too advanced adds 1 to a picture's distance, and lacking the technique this.
_LACK = 2
# For each cell, a picture gets this much work that gains nothing before another takes its place.
_PATIENCE = 1_000
# The same, for an easy picture that is being raised to its grade, which took long to prepare.
_PATIENCE_FROM_EASY = 3_000
# For each cell, so much more work goes into a second use of the technique, and into further ones.
_WORK_FOR_A_SECOND, _WORK_FOR_MORE = 3_000, 1_200
# A larger grid gets no more of that work.
_MOST_CELLS = 400
# A grid has practice enough with one use for every so many of its lines.
_LINES_PER_USE = 4


class Practice:
    """Takes pictures from a style, and edits each until it practises the order's technique."""

    def __init__(self, order: Order, style: Callable[[Order, Draw], Pictures], draw: Draw) -> None:
        self._order, self._draw, self._judge = order, draw, PracticeJudge(order)
        # Nearly every picture beyond `easy` needs forcing. To do without, start from an easy one.
        self._from_easy = "forcing" not in self._judge.allowed
        self._style = style(order._replace(level=Level.EASY) if self._from_easy else order, draw)

    def lean(self, excess: float) -> None:
        self._style.lean(excess)

    def attempt(self, limits: Limits) -> Pausing[Draft | None]:
        order, judge = self._order, self._judge.standing
        draft = yield from self._style.attempt(limits)
        if draft is None or not is_presentable(draft, order):
            return None
        if not (standing := judge(draft, inf)):
            return None
        climb = Climb(draft, standing, order, self._draw)
        patience = order.cells * (_PATIENCE_FROM_EASY if self._from_easy else _PATIENCE)
        yield from climb.until(PRACTISES, judge, patience, draft.work + order.most_work / 2)
        if climb.standing.distance > PRACTISES:
            return None
        enough = max(3, (order.width + order.height) // _LINES_PER_USE)
        for uses, work in (2, _WORK_FOR_A_SECOND), (enough, _WORK_FOR_MORE):
            end = draft.work + work * min(order.cells, _MOST_CELLS)
            yield from climb.until(PRACTISES / uses, judge, inf, end)
        return draft


class PracticeJudge:
    """Says how far a picture is from practising an order's technique at the order's grade."""

    def __init__(self, order: Order) -> None:
        assert order.technique and order.level
        self._order, self._technique, self._level = order, order.technique, order.level
        # At a grade above its own, a technique can only come up beside harder ones.
        self._is_hardest = order.level in GRADES_OF[order.technique]
        self.allowed = taught_by(order.technique if self._is_hardest else TECHNIQUES[-1])
        self._rehearsal = Rehearsal(order.technique, order.level)

    def standing(self, draft: Draft, most: float) -> Standing | None:
        off_grade, stuck = standing_of(draft, *self._order.ranks, margins=True)
        # A picture that is too easy is worth a look only while it has steps to be rid of.
        if off_grade > TOO_HARD or (off_grade and (most <= _LACK or "forcing" in self.allowed)):
            return None
        uses, faults, promise, focus = 0, 0, 0.0, list[int]()
        for step in self._rehearsal.steps(puzzle_of(draft), draft.limits):
            if step.technique not in self.allowed:
                faults += 1
                focus += draft.lines()[step.line]
                if faults > most:
                    return None
            if step.level is self._level or not self._is_hardest:
                uses += step.technique == self._technique
            promise = step.promise
        if uses:
            shortage = PRACTISES / uses
        elif not promise and GRADES_OF[self._technique] == (Level.LOOKAHEAD,):
            # Edits seldom bring about a pattern across lines, so a new picture is the better bet.
            return None
        else:
            shortage = _LACK - PRACTISES * promise / (promise + 1)
        if not focus and not off_grade and self._level > Level.MEDIUM:
            focus = list(stuck)
        return Standing(faults + shortage, focus)
