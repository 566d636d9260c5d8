"""Which version of a picture keeps most of it, once it has been made fair."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nonokit.author.annealing import is_soon_mended
from nonokit.author.draft import Draft
from nonokit.author.tracing.styles import Version
from nonokit.engine.limits import Limits
from nonokit.grid import BLANK, FILLED
from nonokit.logic.levels import Level

# These are the penalties for needing any repair, for having every cell undecided, and for needing a
# heavy repair.
_UNFAIR, _OPEN, _HEAVY_REPAIR = 0.02, 0.2, 0.4
# A negative is penalised because a filled ground is a chore to shade in.
NEGATIVE, NEGATIVE_PENALTY = "negative", 0.3
# If at least this share of the cells is undecided, a trial repair is made.
_STALLED = 0.5
_TRIAL_WORK = 150_000


class Attempt(NamedTuple):
    version: Version
    margins: tuple[float, ...]
    fidelity: float
    """Roughly the share of the picture that it keeps, less what repair is likely to cost."""

    @property
    def rank(self) -> float:
        if self.version.style == NEGATIVE:
            return self.fidelity - NEGATIVE_PENALTY
        return self.fidelity

    def penalised(self, cost: float) -> "Attempt":
        return self._replace(fidelity=self.fidelity - cost)


class Selection:
    """Keeps the best attempt in each style.

    Unfairness can only lower an attempt's score, so one that is behind already needs no solving.
    """

    def __init__(
        self, level: Level, only: str | None, is_for_each_style: bool, limits: Limits
    ) -> None:
        self.best: dict[str, Attempt] = {}
        """The best attempt so far in each style."""
        self._only, self._is_for_each_style, self._limits = only, is_for_each_style, limits
        # Lookahead is left out, because it is slow to test and hard on a player.
        self._rank = min(level.rank, Level.EXPERT.rank)
        self._tried: set[str] = set()

    def rank_to_beat(self, style: str) -> float:
        """Returns the rank that an attempt must beat to be of any use."""
        if self._only not in (None, style):
            return math.inf
        rivals = [style] if self._is_for_each_style else self.best
        return max(
            (self.best[name].rank for name in rivals if name in self.best), default=-math.inf
        )

    def consider(self, attempts: Iterable[Attempt]) -> None:
        stalled = []
        for attempt in sorted(attempts, key=lambda each: -each.fidelity):
            if self._would_lead(attempt):
                draft = _draft_of(attempt.version, self._limits)
                undecided = draft.stuck(self._rank).bit_count() / len(draft.cells)
                cost = _UNFAIR + _OPEN * undecided if undecided else 0.0
                if not any(draft.cells):
                    cost += 1
                if undecided < _STALLED:
                    self._offer(attempt.penalised(cost))
                else:
                    stalled.append((attempt.penalised(cost), draft))
        for attempt, draft in sorted(stalled, key=lambda pair: -pair[0].fidelity):
            if self._would_lead(attempt):
                if self._needs_heavy_repair(attempt, draft):
                    attempt = attempt.penalised(_HEAVY_REPAIR)
                self._offer(attempt)

    def _would_lead(self, attempt: Attempt) -> bool:
        return attempt.rank > self.rank_to_beat(attempt.version.style)

    def _offer(self, attempt: Attempt) -> None:
        if self._would_lead(attempt):
            self.best[attempt.version.style] = attempt

    def _needs_heavy_repair(self, attempt: Attempt, draft: Draft) -> bool:
        """Each style gets one trial repair, and later attempts are assumed to need a heavy one."""
        if attempt.version.style in self._tried:
            return True
        self._tried.add(attempt.version.style)
        return not is_soon_mended(draft, self._rank, _TRIAL_WORK)


def _draft_of(version: Version, limits: Limits) -> Draft:
    cells, symbols = version.cells.astype(np.uint8), BLANK + "".join(version.palette or FILLED)
    return Draft(cells.tobytes(), cells.shape[1], symbols, limits=limits)
