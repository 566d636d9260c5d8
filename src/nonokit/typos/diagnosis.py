"""Which clue was mistyped?

Each line in turn has its clue withheld. If the rest still contradict one another, the line is
cleared. Otherwise the clues that are one slip away from it are tried, with any that the rest imply.
Those that give a solution are ranked by Bayes' rule: the odds of the slip, times the odds that
someone drew the picture.
"""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nonokit.clues import Clue, Line, clue_of
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.result import Result, Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.puzzle import Puzzle
from nonokit.typos.fixes import Action, Fix, clues_of, edited, wording
from nonokit.typos.slips import Slip
from nonokit.typos.smoothness import roughness
from nonokit.typos.suspects import Suspect, suspects_in

__all__ = ["Diagnosis", "Fix", "diagnose"]

# The work that one candidate gets in each round, for each cell.
_EFFORTS = (2, 16, 128, 1024)
# What Python's own part costs, in the engine's units for each cell.
_HANDING_OVER, _JUDGING = 1, 8
# Published puzzles nearly all have one solution.
_VERDICT_ODDS = {Verdict.UNIQUE: 1, Verdict.SOLVED: 0.2, Verdict.MULTIPLE: 0.05}


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    puzzle: Puzzle = field(repr=False)
    verdict: Verdict
    """That of the puzzle as it was typed."""
    fixes: tuple[Fix, ...]
    """The likeliest first."""
    complete: bool
    """False if a limit left the verdict or some candidates undecided."""
    text: str
    """What was found, in a sentence or three."""

    def to_fields(self) -> dict[str, Any]:
        """The diagnosis as JSON writes it."""
        fixes = [fix.to_fields() for fix in self.fixes]
        return {
            "verdict": self.verdict,
            "fixes": fixes,
            "complete": self.complete,
            "text": self.text,
        }


def diagnose(
    puzzle: Puzzle, *, budget: int | None = None, timeout: float | None = None
) -> Diagnosis:
    """Ranks the edits to one clue that mend a puzzle with no solution, or with several.

    `budget` is the work for all the candidates together, in the units of `solve`. By default it
    grows with the puzzle's size. The puzzle's goal is never looked at.
    """
    check_puzzle(puzzle)
    if budget is None:
        budget = min(max(1_500_000, 1_500 * puzzle.width * puzzle.height), 20_000_000)
    limits = limits_from(timeout, budget)
    with Solver(puzzle) as solver:
        inquiry = _Inquiry(solver, limits)
        typed = inquiry.solve(solver, budget // 2)
        complete = typed.stopped_by is None
        # A puzzle that may already have a solution is mended only by having exactly one.
        inquiry.unique_only = typed.verdict is not Verdict.NONE
        if typed.verdict is not Verdict.UNIQUE:
            complete &= inquiry.examine_all()
    fixes = inquiry.ranked()
    text = _summary(typed, bool(fixes), complete)
    return Diagnosis(
        puzzle=puzzle, verdict=typed.verdict, fixes=fixes, complete=complete, text=text
    )


class _Lead(NamedTuple):
    fix: Fix
    slip: Slip
    roughness: float

    @property
    def cost(self) -> float:
        return self.roughness - math.log(self.slip.odds * _VERDICT_ODDS[self.fix.verdict])


class _Inquiry:
    """Tries every candidate with a little work, and then the undecided ones with more and more."""

    def __init__(self, solver: Solver, limits: Limits) -> None:
        self._solver, self._puzzle, self._limits = solver, solver.puzzle, limits
        self._area = self._puzzle.width * self._puzzle.height
        self._found: dict[tuple[Action, Line, Clue], _Lead] = {}
        self.unique_only = False

    def solve(self, solver: Solver, work: int) -> Result:
        """Solves within `work`, and within what is left."""
        result = solver.solve(self._limits.within(budget=work))
        self._limits.spend(_HANDING_OVER * self._area)
        return result

    def examine_all(self) -> bool:
        """Whether every candidate was decided."""
        suspects = suspects_in(self._puzzle, self._limits)
        try:
            for effort in _EFFORTS:
                left: list[Suspect] = []
                for suspect in suspects:
                    self._examine(suspect, effort * max(self._area, 400))
                    if suspect.untried or suspect.implied:
                        left.append(suspect)
                suspects = iter(left)
        except LimitError:
            return False
        return not left

    def ranked(self) -> tuple[Fix, ...]:
        # Putting a line in above or below its equal comes to the same thing.
        distinct: dict[object, Fix] = {}
        for fix, *_ in sorted(self._found.values(), key=lambda lead: lead.cost):
            distinct.setdefault(fix.apply(self._puzzle) if fix.action == "insert" else fix, fix)
        return tuple(distinct.values())

    def _examine(self, suspect: Suspect, work: int) -> None:
        if suspect.implied:
            # One solve can settle all of a line's candidates, so it is worth more work.
            self._withhold(suspect, suspect.implied, work * (1 + len(suspect.untried) // 4))
        for clue, slip in list(suspect.untried.items()):
            result = self._try(suspect, clue, work)
            if result.solutions:
                self._record(suspect, clue, slip, result)
            if not result.stopped_by:
                del suspect.untried[clue]

    def _try(self, suspect: Suspect, clue: Clue | None, work: int) -> Result:
        self._limits.check()
        line = suspect.line
        if suspect.action != "replace":  # a grid of another size is another puzzle
            with Solver(edited(self._puzzle, suspect.action, line, clue)) as resized:
                return self.solve(resized, work)
        self._solver.change_clues({line: clue})
        result = self.solve(self._solver, work)
        self._solver.change_clues({line: clues_of(self._puzzle, line.axis)[line.number]})
        return result

    def _withhold(self, suspect: Suspect, slip: Slip, work: int) -> None:
        action, line, untried = suspect.action, suspect.line, suspect.untried
        result = self._try(suspect, None, work)
        if result.partial:
            suspect.narrow(result.partial, self._puzzle.symbols, self._limits)
            return
        typed = clues_of(self._puzzle, line.axis)[line.number] if action == "replace" else None
        clues = [clue_of(suspect.cells(grid)) for grid in result.solutions]
        implied = {clue: untried.get(clue, slip) for clue in clues if clue != typed}
        if result.verdict in (Verdict.NONE, Verdict.UNIQUE):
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
        if self.unique_only and result.verdict is not Verdict.UNIQUE:
            return
        if known := self._found.get(key):
            if known.fix.verdict is not Verdict.SOLVED or result.verdict is Verdict.SOLVED:
                return
            slip = known.slip
        colors = len(self._puzzle.symbols) - 1
        scores = {grid: roughness(grid, colors, self._limits) for grid in result.solutions}
        self._limits.spend(_JUDGING * self._area * len(scores))
        fix = Fix(
            action=suspect.action,
            axis=suspect.line.axis,
            line=suspect.line.number,
            clue=clue,
            verdict=result.verdict,
            slip=slip.name,
            text=wording(self._puzzle, suspect.action, suspect.line, clue),
            solution=min(scores, key=scores.__getitem__),
        )
        # A picture is not likelier for having a line fewer to account for.
        share = max(self._area / (fix.solution.width * fix.solution.height), 1)
        self._found[key] = _Lead(fix, slip, share * scores[fix.solution])


def _summary(typed: Result, mended: bool, complete: bool) -> str:
    match typed.verdict:
        case Verdict.UNIQUE:
            return "The puzzle has exactly one solution, so no typo shows."
        case Verdict.NONE:
            state = f"The puzzle has no solution. {typed.reason}"
            advice = "No edit to one clue was found that gives it one: there may be several typos."
        case Verdict.MULTIPLE:
            state = "The puzzle has several solutions."
            advice = "No likely edit to one clue leaves just one: it may have been drawn that way."
        case _:
            what = "only one solution" if typed.solutions else "a solution"
            state = f"A limit came before it was known whether the puzzle has {what}."
            advice = "No edit to one clue was found that settles it."
    if complete:
        return state if mended else f"{state} {advice}"
    found = "" if mended else " No fix was found."
    return f"{state}{found} Some edits were too hard to decide within the limits."
