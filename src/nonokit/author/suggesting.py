"""Small changes that make a picture fairer, ranked, for a setter to choose among."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from nonokit.author.draft import Changes, Draft
from nonokit.author.harm import harm
from nonokit.author.shape import Shape
from nonokit.bitsets import members
from nonokit.errors import LimitError

_WORK = 1_500_000
_SEEDS, _PARTNERS, _LARGEST_SET = 3, 25, 3
_ENOUGH, _LONGEST_STROKE = 10, 6
_USES_OF_A_CELL, _LEADING_SETS = 2, 3


class Suggestion(NamedTuple):
    changes: Changes
    """In a symmetric picture, the mirror images of these cells change too."""
    settles: int
    """How many fewer cells logic leaves open."""
    left: int
    cost: float


def _rank(found: Suggestion) -> tuple[bool, float]:
    """Whatever makes the picture fair comes first. A gentle change beats a harsh equal."""
    return bool(found.left), -found.settles / math.sqrt(found.cost)


def suggestions(draft: Draft, level: int, most: int) -> list[Suggestion]:
    """The best first. Under a time limit, they are the best of those that were tried."""
    trials = _Trials(draft, level)
    if not trials.open:
        return []
    singles = [{cell: color} for cell, color in trials.candidates()]
    trials.run(singles, 0.6)
    if all(found.left for found in trials.ranked()):
        # On a thin line no single change helps, but two side by side may.
        trials.run(_pairs(draft, singles), 0.6)
        if len(trials.ranked()) < _ENOUGH:
            trials.run(_strokes(draft), 0.6)
        best = [found.changes for found in trials.ranked()[:_PARTNERS]]
        trials.run(_grown(trials, best[:_SEEDS], best), 1)
    return _varied(trials.ranked())[:most]


class _Trials:
    def __init__(self, draft: Draft, level: int) -> None:
        self._draft, self._level, self._shape = draft, level, Shape(draft)
        self._limits = draft.limits.within(budget=_WORK)
        self._stuck = set(members(draft.stuck(level)))
        self.open = len(self._stuck)
        self.tried: dict[frozenset[tuple[int, int]], Suggestion] = {}

    def candidates(self) -> list[tuple[int, int]]:
        """Only a change in an unfinished line can help. The gentlest are tried first."""
        draft, stuck = self._draft, self._stuck
        cells = {cell for line in draft.lines() if not stuck.isdisjoint(line) for cell in line}
        options = [
            (harm(draft, cell, color) + (0 if cell in stuck else 0.2), cell, color)
            for cell in cells - draft.fixed
            if cell == draft.images(cell)[0]
            for color in draft.colors_near(cell) - {draft.cells[cell]}
        ]
        return [(cell, color) for _, cell, color in sorted(options)]

    def run(self, many: Iterable[Changes], share: float) -> None:
        """Tries them in turn, for this share of the work and the time that are left."""
        draft, limits = self._draft, self._limits
        whole = draft.limits
        draft.limits = limits.share_of_time(share).within(budget=int(limits.work_left * share))
        with suppress(LimitError):
            for changes in many:
                if (key := frozenset(changes.items())) not in self.tried:
                    mirrored = draft.mirrored(changes)
                    left = self.open  # Whatever spoils the shape counts as no help.
                    if self._shape.allows(draft, mirrored):
                        left = draft.stuck_after(mirrored, self._level).bit_count()
                    cost = sum(1 + harm(draft, *change) for change in mirrored.items())
                    self.tried[key] = Suggestion(changes, self.open - left, left, cost)
        draft.limits = whole

    def ranked(self) -> list[Suggestion]:
        """Those that help, and in which each change has a part to play."""

        def is_lean(key: frozenset[tuple[int, int]], settles: int) -> bool:
            parts = (self.tried.get(part) for one in key for part in (key - {one}, key & {one}))
            return len(key) == 1 or all(not part or part.settles < settles for part in parts)

        helpful = (s for key, s in self.tried.items() if s.settles > 0 and is_lean(key, s.settles))
        return sorted(helpful, key=_rank)


def _pairs(draft: Draft, singles: list[Changes]) -> Iterator[Changes]:
    seen: dict[int, Changes] = {}
    for single in singles:
        (cell,) = single
        yield from (single | seen[other] for other in draft.around(cell) if other in seen)
        seen.setdefault(cell, single)


def _strokes(draft: Draft) -> Iterator[Changes]:
    """Each block made a few cells longer, since long blocks are what logic takes hold of."""
    lines = [way for line in draft.lines() for way in (line, line[::-1])]
    for length in range(3, _LONGEST_STROKE + 1):
        for line in lines:
            for start in range(len(line) - length):
                color, cells = draft.cells[line[start]], line[start + 1 : start + 1 + length]
                if color and not any(draft.cells[cell] or cell in draft.fixed for cell in cells):
                    yield {draft.images(cell)[0]: color for cell in cells}


def _grown(trials: _Trials, seeds: list[Changes], partners: list[Changes]) -> Iterator[Changes]:
    """Adds to each seed the partner that helps it most, for as long as one does."""
    for changes in seeds:
        while trials.tried[frozenset(changes.items())].left:
            unions = [changes | other for other in partners if changes.keys().isdisjoint(other)]
            unions = [union for union in unions if len(union) <= _LARGEST_SET]
            yield from unions
            outcomes = [trials.tried[frozenset(union.items())] for union in [changes, *unions]]
            best = min(outcomes, key=lambda outcome: (outcome.left, outcome.cost))
            if best.changes == changes:
                break
            changes = best.changes


def _varied(ranked: list[Suggestion]) -> list[Suggestion]:
    """Sets settle more than single cells, and would crowd them out with near copies."""
    uses: Counter[int] = Counter()
    sets = []
    for found in ranked:
        if len(found.changes) > 1 and all(uses[cell] < _USES_OF_A_CELL for cell in found.changes):
            uses.update(found.changes.keys())
            sets.append(found)
    singles = [found for found in ranked if len(found.changes) == 1]
    return sorted(singles + sets[:_LEADING_SETS], key=_rank) + sets[_LEADING_SETS:]
