"""Which clue was mistyped? Or, failing one, which two?"""

from dataclasses import dataclass, field
from typing import Any

from nonokit.engine.options import check_puzzle, limits_from
from nonokit.engine.result import Result, Verdict
from nonokit.puzzle import Puzzle
from nonokit.typos.fixes import Fix
from nonokit.typos.pairs import Pair, PairSearch
from nonokit.typos.ranking import Ranker
from nonokit.typos.singles import SingleSearch
from nonokit.typos.trials import Trials
from nonokit.variants import refuse_variant

__all__ = ["Diagnosis", "Fix", "diagnose"]


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    puzzle: Puzzle = field(repr=False)
    verdict: Verdict
    """That of the puzzle as it was typed."""
    fixes: tuple[Fix, ...]
    """The likeliest first."""
    pairs: tuple[Pair, ...] = ()
    """Two fixes that mend it together, the likeliest first, if no single fix gives one solution."""
    complete: bool
    """False if a limit left the verdict or some candidates undecided."""
    text: str
    """What was found, in a sentence or three."""

    def to_fields(self) -> dict[str, Any]:
        """The diagnosis as JSON writes it."""
        return {
            "verdict": self.verdict.value,
            "fixes": [fix.to_fields() for fix in self.fixes],
            "pairs": [[fix.to_fields() for fix in pair] for pair in self.pairs],
            "complete": self.complete,
            "text": self.text,
        }


def diagnose(
    puzzle: Puzzle, *, budget: int | None = None, timeout: float | None = None
) -> Diagnosis:
    """Ranks the edits to one clue that mend a puzzle with no solution, or with several.

    If it has none, and no such edit gives it exactly one, edits to two clues are ranked as well.
    `budget` is the work for all the candidates together, in the units of `solve`. By default it
    grows with the puzzle's size. The puzzle's goal is never looked at. A puzzle with blots or glued
    triangles, or a triddler, raises PuzzleError.
    """
    check_puzzle(puzzle)
    refuse_variant(puzzle.variant, "typo finding")
    if budget is None:
        budget = min(max(1_500_000, 1_500 * puzzle.width * puzzle.height), 20_000_000)
    limits = limits_from(timeout, budget)
    ranker = Ranker(puzzle, limits)
    fixes: tuple[Fix, ...] = ()
    pairs: tuple[Pair, ...] = ()
    with Trials(puzzle, limits) as trials:
        typed = trials.as_typed(budget // 2)
        complete = typed.stopped_by is None
        # Two edits can make almost any ambiguous puzzle unique, so there they would show nothing.
        broken = typed.verdict is Verdict.NONE
        if typed.verdict is not Verdict.UNIQUE:
            # A puzzle that may already have a solution is mended only by having exactly one.
            reserve = budget // 2 if broken else 0
            singles = SingleSearch(trials, ranker, unique_only=not broken, reserve=reserve)
            complete &= singles.run()
            fixes = singles.ranked()
            if broken and all(fix.verdict is not Verdict.UNIQUE for fix in fixes):
                search = PairSearch(trials, ranker)
                complete &= search.run()
                pairs = search.ranked(singles.least_cost())
    text = _summary(typed, bool(fixes), bool(pairs), complete)
    return Diagnosis(
        puzzle=puzzle, verdict=typed.verdict, fixes=fixes, pairs=pairs, complete=complete, text=text
    )


def _summary(typed: Result, fixed: bool, paired: bool, complete: bool) -> str:
    match typed.verdict:
        case Verdict.UNIQUE:
            return "The puzzle has exactly one solution, so no typo shows."
        case Verdict.NONE:
            state = f"The puzzle has no solution. {typed.reason}"
            advice = (
                "No edit to one clue or two was found that gives it one: there may be more typos."
            )
        case Verdict.MULTIPLE:
            state = "The puzzle has several solutions."
            advice = "No likely edit to one clue leaves just one: it may have been drawn that way."
        case _:
            what = "only one solution" if typed.solutions else "a solution"
            state = f"A limit came before it was known whether the puzzle has {what}."
            advice = "No edit to one clue was found that settles it."
    if paired:
        alone = "is known to leave just one" if fixed else "was found that gives it one"
        state += f" No edit to one clue {alone}, so there may be two typos."
    elif not fixed:
        state += f" {advice}" if complete else " No fix was found."
    return state if complete else f"{state} Some edits were too hard to decide within the limits."
