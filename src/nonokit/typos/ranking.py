"""Bayes' rule: the odds of the slips, times the odds that someone drew the picture."""

from collections.abc import Sequence
from math import log, prod
from typing import NamedTuple

from nonokit.clues import Clue, Line
from nonokit.engine.limits import Limits
from nonokit.engine.result import Result, Verdict
from nonokit.puzzle import Puzzle
from nonokit.typos.fixes import Action, Fix, question_for
from nonokit.typos.slips import Slip
from nonokit.typos.smoothness import PictureModel

# Published puzzles nearly all have one solution.
_VERDICT_ODDS = {Verdict.UNIQUE: 1, Verdict.SOLVED: 0.2, Verdict.MULTIPLE: 0.05}


class Edit(NamedTuple):
    line: Line
    clue: Clue
    slip: Slip
    action: Action = "replace"


class Candidate(NamedTuple):
    """Edits that mend the puzzle together, and the fix that each becomes."""

    edits: Sequence[Edit]
    fixes: tuple[Fix, ...]
    cost: float
    """Minus the logarithm of the odds."""


class Ranker:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        self._puzzle, self._model = puzzle, PictureModel(len(puzzle.symbols) - 1, limits)

    def candidate(self, edits: Sequence[Edit], result: Result) -> Candidate:
        """`result` is that of the puzzle with all the edits made, and has a solution."""
        puzzle, verdict = self._puzzle, result.verdict
        scores = {grid: self._model.roughness(grid) for grid in result.solutions}
        solution = min(scores, key=scores.__getitem__)
        fixes = tuple(
            Fix(
                action=action,
                axis=line.axis,
                line=line.number,
                clue=clue,
                verdict=verdict,
                slip=slip.name,
                text=question_for(puzzle, action, line, clue),
                solution=solution,
            )
            for line, clue, slip, action in edits
        )
        # A picture is not likelier for having a line fewer to account for.
        share = max(puzzle.width * puzzle.height / (solution.width * solution.height), 1)
        odds = prod(edit.slip.odds for edit in edits) * _VERDICT_ODDS[verdict]
        return Candidate(edits, fixes, share * scores[solution] - log(odds))
