"""Making a fair puzzle harder without changing its picture, by blotting its numbers."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from nonokit.author.aim import Aim
from nonokit.blots import blotted_clue, with_blots
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError, PuzzleError
from nonokit.logic.levels import Level
from nonokit.puzzle import Puzzle, geometry_of
from nonokit.variants import Variant, refuse_variant

Place = tuple[int, int]
"""A block, as its line's number and its place in the clue."""

# So many more orders are tried, while none has made the puzzle as hard as was asked.
_ORDERS_FOR_A_GRADE = 8


class Blotting(NamedTuple):
    puzzle: Puzzle
    """It has yet to pass the gate."""
    is_hard_enough: bool
    """False if the aim is an exact grade, and a lower level still finishes the puzzle."""
    blots: int
    """How many blots it has."""
    is_hurried: bool
    """Whether time ran out while more numbers might have been blotted."""


def blotted(puzzle: Puzzle, aim: Aim, limits: Limits, most: int | None = None) -> Blotting:
    """Blots numbers until there are `most` blots, or the aim's level could not finish with another.

    Any blots that the puzzle has are kept. Each step of effort tries one more order of the numbers.
    Half of any time limit is left for the gate.
    """
    refuse_variant(puzzle.variant, "blotting", Variant.BLOTS)
    random, searching = Random(aim.seed), limits.share_of_time(1 / 2)
    found: list[Blotting] = []
    for tried in range(1, aim.effort + _ORDERS_FOR_A_GRADE + 1):
        with Solver(puzzle) as solver:
            if not finishes(solver, aim.level, limits):
                raise PuzzleError(f"only a puzzle that is fair at {aim.level} can be blotted")
            found.append(_Blotter(solver, aim, most).run(random, searching, limits))
        is_enough = tried >= aim.effort and any(one.is_hard_enough for one in found)
        if is_enough or found[-1].is_hurried:
            break
    return max(found, key=lambda one: (one.is_hard_enough, not one.is_hurried, one.blots))


def finishes(solver: Solver, level: Level, limits: Limits) -> bool:
    solver.forget_deductions()
    return solver.deduce(level.rank, limits) is Status.FOUND


class _Blotter:
    """Takes the numbers in one order, and keeps each blot that leaves the puzzle fair."""

    def __init__(self, solver: Solver, aim: Aim, most: int | None) -> None:
        self._solver, self._aim, self._puzzle = solver, aim, solver.puzzle
        self._geometry = geometry_of(self._puzzle)
        self._blocks = {
            (line, place): block
            for line, clue in enumerate(self._puzzle.clues)
            for place, block in enumerate(clue or ())
        }
        self._blots = {place for place, block in self._blocks.items() if block.blotted}
        self._most = len(self._blocks) if most is None else most

    def run(self, random: Random, searching: Limits, limits: Limits) -> Blotting:
        waiting = [place for place in self._blocks if place not in self._blots]
        random.shuffle(waiting)
        is_hurried = True
        with suppress(LimitError):
            self._blot_all(waiting, searching)
            is_hurried = False
        too_easy = self._aim.too_easy
        is_too_easy = too_easy is not None and finishes(self._solver, too_easy, limits)
        puzzle = with_blots(self._puzzle, self._blots)
        return Blotting(puzzle, not is_too_easy, len(self._blots), is_hurried)

    def _blot_all(self, waiting: list[Place], limits: Limits) -> None:
        while True:
            refused = [place for place in waiting if not self._try(place, limits)]
            # From expert up, a further blot only takes deductions away, so a refusal is final.
            # Nothing promises that of the lower levels' rules, so there it is tried again.
            if refused == waiting or self._aim.level.rank >= Level.EXPERT.rank:
                return
            waiting = refused

    def _try(self, place: Place, limits: Limits) -> bool:
        if len(self._blots) >= self._most:
            return False
        is_fair = False
        self._blots.add(place)
        try:
            self._send(place[0])
            is_fair = finishes(self._solver, self._aim.level, limits)
        finally:
            if not is_fair:
                self._blots.remove(place)
                self._send(place[0])
        return is_fair

    def _send(self, line: int) -> None:
        clue = blotted_clue(self._puzzle.clues[line], line, self._blots)
        self._solver.change_clues({self._geometry.line(line): clue})
