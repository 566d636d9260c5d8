"""How far a picture is from a grade, as one number that small edits can bring down."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from nonokit.author.draft import Draft
from nonokit.bitsets import members
from nonokit.engine.result import Verdict
from nonokit.errors import LimitError
from nonokit.logic.levels import Level

TOO_HARD = 100
"""A picture that its grade does not finish is further than this. One that is too easy is nearer."""

_EXPERT, _LOOKAHEAD = Level.EXPERT.rank, Level.LOOKAHEAD.rank
# Each level by which a picture is too easy, and each empty border, counts as so many open cells.
_PER_FAULT = 10
# For the grade search, line logic may leave this many cells open, and the search and lookahead may
# each take this much work. The gate repeats both in Python, which is a hundred times as slow.
_MOST_OPEN, _MOST_WORK = 400, 20_000
# The distance from search of a picture that lookahead finishes with no work. Within that limit on
# the work it never falls to 0, and a picture that line logic finishes is further still.
_BY_LOOKAHEAD = 25


class Standing(NamedTuple):
    distance: float
    """It is 0 for a picture that meets the order."""
    focus: Sequence[int]
    """An edit is most likely to help near these cells."""


def standing_of(draft: Draft, lowest: int, highest: int, *, margins: bool) -> Standing:
    """Judges a picture against a range of grades, given by their ranks."""
    distance, focus = _by_grade(draft, lowest, highest)
    if not margins:
        distance += _PER_FAULT * empty_borders(draft)
    return Standing(distance, focus)


def empty_borders(draft: Draft) -> int:
    cells, width = draft.cells, draft.width
    borders = cells[:width], cells[-width:], cells[::width], cells[width - 1 :: width]
    return 4 - sum(map(any, borders))


def _by_grade(draft: Draft, lowest: int, highest: int) -> Standing:
    top = min(highest, _EXPERT)
    # In colour each level is a call of its own, and the lower ones matter only if the top finishes.
    if len(draft.symbols) > 2 and (open_cells := draft.stuck(top)):
        left: Sequence[int] = [open_cells.bit_count()]
        stuck: Sequence[int] = list(members(open_cells))
    else:
        left, stuck = draft.stages(top)
    if not left[-1]:
        return Standing(_ease(left, lowest, len(draft.cells)), stuck)
    if highest <= _EXPERT:
        return Standing(TOO_HARD + left[-1], stuck)
    if highest == _LOOKAHEAD:
        beyond = draft.stuck(highest).bit_count()
        return Standing(TOO_HARD + beyond if beyond else 0, stuck)
    if left[-1] > _MOST_OPEN:
        return Standing(2 * TOO_HARD, stuck)
    return Standing(_distance_to_search(draft), stuck)


def _ease(left: Sequence[int], lowest: int, cells: int) -> float:
    """For a picture that line logic finishes, with the cells that each level leaves open."""
    rank = list(left).index(0)
    if rank >= lowest:
        return 0
    struggle = left[rank - 1] / cells if rank else 0
    return _PER_FAULT * (lowest - rank + 2 - struggle)


def _distance_to_search(draft: Draft) -> float:
    """For a picture that line logic does not finish.

    Chance hardly ever gives a unique picture that defeats lookahead. The more work lookahead has
    to do, and the more conflicts the search meets, the likelier it is that one more edit will.
    """
    solver = draft.solver()
    # Python takes about this long to set up a search and to check its solutions.
    draft.limits.spend(200 + len(draft.cells))
    if solver.solve(draft.limits.within(budget=_MOST_WORK)).verdict is not Verdict.UNIQUE:
        return 2 * TOO_HARD
    conflicts = solver.statistics().conflicts
    lookahead = draft.limits.within(budget=_MOST_WORK)
    try:
        solver.deduce(_LOOKAHEAD, lookahead)
    except LimitError:
        draft.limits.check()
        return 2 * TOO_HARD
    if solver.open_cells():
        return 0
    return _BY_LOOKAHEAD - math.log2(1 + lookahead.spent) - 0.6 * math.log2(1 + conflicts)
