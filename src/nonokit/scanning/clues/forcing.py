"""Puts a number in the place of each blot, where the other clues allow only that one."""

from contextlib import suppress

from nonokit.clues import Block, Clue, Line, clue_of, is_met_by, is_plain, least_room
from nonokit.engine.limits import Limits
from nonokit.engine.result import Verdict
from nonokit.errors import LimitError
from nonokit.puzzle import Puzzle
from nonokit.scanning.clues.search import BlottedClue, ClueSet, SearchOutcome
from nonokit.typos.fixes import cells_of
from nonokit.typos.trials import Trials

_WORK = 150_000
_WORK_PER_CELL = 16  # This is for each trial.


def with_forced_numbers(blank: Puzzle, outcome: SearchOutcome, limits: Limits) -> SearchOutcome:
    """`blank` is a puzzle with the right size and palette. If the work runs out, a blot stays."""
    limits = limits.within(budget=_WORK)
    return outcome._replace(clue_sets=[_forced(blank, one, limits) for one in outcome.clue_sets])


def _forced(blank: Puzzle, clue_set: ClueSet, limits: Limits) -> ClueSet:
    clues = {line: option.clue or () for line, option in clue_set.chosen.items()}
    lines = [line for line, clue in clues.items() if not is_plain(clue)]
    if not lines:
        return clue_set
    chosen, blotted = dict(clue_set.chosen), {}
    with Trials(blank, limits) as trials:
        forcer = _Forcer(trials, clues, clue_set)
        for line in lines:
            chosen[line] = chosen[line]._replace(clue=forcer.forced(line))
            blotted[line] = forcer.blotted(line)
    return clue_set._replace(chosen=chosen, blotted=blotted)


class _Forcer:
    def __init__(self, trials: Trials, clues: dict[Line, Clue], clue_set: ClueSet) -> None:
        self._trials, self._clues, self._result = trials, clues, clue_set.result
        self._work = trials.work_for(_WORK_PER_CELL)

    def forced(self, line: Line) -> Clue:
        """Returns a line's clue, with only those blots that may have several lengths."""
        clue = self._clues[line]
        drawn = clue_of(cells_of(self._result.solution, line))
        return tuple(
            block if block.blotted and self._may_differ(line, place, length) else drawn[place]
            for place, (block, (length, _)) in enumerate(zip(clue, drawn, strict=True))
        )

    def _may_differ(self, line: Line, place: int, length: int) -> bool:
        if self._result.verdict is Verdict.UNIQUE:
            return False
        clue, room = self._clues[line], len(cells_of(self._result.solution, line))
        with suppress(LimitError):
            for other in range(1, room - least_room(clue) + 2):
                self._trials.limits.check()
                changed = (*clue[:place], Block(other, clue[place].color), *clue[place + 1 :])
                if other != length and self._trials.solve(
                    self._clues | {line: changed}, self._work
                ):
                    return True
            return False
        return True

    def blotted(self, line: Line) -> BlottedClue:
        """Withholds the whole clue, to see what it could be if the smudge hid several or none."""
        result = self._trials.solve({**self._clues, line: None}, self._work)
        solutions = *self._result.solutions, *(result.solutions if result else ())
        drawn = dict.fromkeys(clue_of(cells_of(solution, line)) for solution in solutions)
        seen = self._clues[line]
        is_certain = bool(result and result.verdict is Verdict.UNIQUE)
        return BlottedClue(
            seen, sorted(drawn, key=lambda one: not is_met_by(seen, one)), is_certain
        )
