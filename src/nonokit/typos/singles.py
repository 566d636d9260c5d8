"""The search for one typo.

Each suspect has its clue withheld. If the rest still contradict one another, the line is cleared.
Otherwise the clues that are one slip away from it are tried, with any that the rest imply.
"""

from math import inf

from nonokit.clues import Clue, Line, clue_of
from nonokit.engine.result import Result, Verdict
from nonokit.errors import LimitError
from nonokit.typos.fixes import Action, Fix, cells_of, edited
from nonokit.typos.ranking import Candidate, Edit, Ranker
from nonokit.typos.slips import Slip
from nonokit.typos.suspects import Suspect, suspects_in
from nonokit.typos.trials import WORK_PER_CELL, Trials


class SingleSearch:
    """Tries every candidate with a little work, and then the undecided ones with more and more.

    It leaves `reserve` of the work unspent, unless it finds a fix that gives exactly one solution.
    """

    def __init__(self, trials: Trials, ranker: Ranker, *, unique_only: bool, reserve: int) -> None:
        self._trials, self._puzzle, self._limits = trials, trials.puzzle, trials.limits
        self._ranker, self._unique_only, self._reserve = ranker, unique_only, reserve
        self._found: dict[tuple[Action, Line, Clue], Candidate] = {}

    def run(self) -> bool:
        """Whether every candidate was decided."""
        suspects = suspects_in(self._trials)
        try:
            for per_cell in WORK_PER_CELL:
                left: list[Suspect] = []
                for suspect in suspects:
                    self._examine(suspect, self._trials.work_for(per_cell))
                    if suspect.untried or suspect.implied:
                        left.append(suspect)
                suspects = iter(left)
        except LimitError:
            return False
        return not left

    def ranked(self) -> tuple[Fix, ...]:
        # Putting a line in above or below its equal comes to the same thing.
        distinct: dict[object, Fix] = {}
        for _, (fix,), _ in sorted(self._found.values(), key=lambda candidate: candidate.cost):
            distinct.setdefault(fix.apply(self._puzzle) if fix.action == "insert" else fix, fix)
        return tuple(distinct.values())

    def least_cost(self) -> float:
        return min((candidate.cost for candidate in self._found.values()), default=inf)

    def _examine(self, suspect: Suspect, work: int) -> None:
        if suspect.implied:
            # One solve can settle all of a line's candidates, so it is worth more work.
            self._withhold(suspect, suspect.implied, work * (1 + len(suspect.untried) // 4))
        for clue, slip in list(suspect.untried.items()):
            result = self._try(suspect, clue, work)
            if result and result.solutions:
                self._record(suspect, clue, slip, result)
            if not (result and result.stopped_by):
                del suspect.untried[clue]

    def _try(self, suspect: Suspect, clue: Clue | None, work: float) -> Result | None:
        """None if there is no solution."""
        self._limits.check()
        work = min(work, self._limits.work_left - self._reserve)
        if work <= 0:
            raise LimitError("The rest of the work is kept for pairs.")
        if suspect.action == "replace":
            return self._trials.solve({suspect.line: clue}, work)
        # A grid of another size is another puzzle.
        with Trials(edited(self._puzzle, suspect.action, suspect.line, clue), self._limits) as new:
            return new.solve({}, work)

    def _withhold(self, suspect: Suspect, slip: Slip, work: int) -> None:
        action, line, untried = suspect.action, suspect.line, suspect.untried
        result = self._try(suspect, None, work)
        if not result:
            suspect.untried, suspect.implied = {}, None
            return
        if result.partial:
            suspect.narrow(result.partial, self._puzzle.symbols, self._limits)
            return
        typed = self._trials.typed(line) if action == "replace" else None
        clues = [clue_of(cells_of(grid, line)) for grid in result.solutions]
        implied = {clue: untried.get(clue, slip) for clue in clues if clue != typed}
        if result.verdict is Verdict.UNIQUE:
            suspect.untried = {}
        else:
            untried |= implied
        if result.verdict in (Verdict.UNIQUE, Verdict.SOLVED):
            for clue, blamed in implied.items():
                self._record(suspect, clue, blamed, result)
        if not result.stopped_by:
            suspect.implied = None

    def _record(self, suspect: Suspect, clue: Clue, slip: Slip, result: Result) -> None:
        key = suspect.action, suspect.line, clue
        if result.verdict is Verdict.UNIQUE:
            self._reserve = 0
        elif self._unique_only:
            return
        if known := self._found.get(key):
            if known.fixes[0].verdict is not Verdict.SOLVED or result.verdict is Verdict.SOLVED:
                return
            slip = known.edits[0].slip
        edit = Edit(suspect.line, clue, slip, suspect.action)
        self._found[key] = self._ranker.candidate([edit], result)
