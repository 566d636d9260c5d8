"""Two-way logic: a block has two places, and in either some cells come out the same."""

from collections.abc import Iterator
from functools import cached_property

from nonokit.bitsets import union
from nonokit.logic.across.block_trials import Branch, Trial
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.levels import Level
from nonokit.logic.premises import Premise
from nonokit.logic.steps import Argument, Step
from nonokit.logic.wording import conclusion, sentence
from nonokit.logic.working_board import Elimination, WorkingBoard


def two_way_logic(board: WorkingBoard, trials: list[Trial]) -> Iterator["TwoWayLogic"]:
    """`trials` has one block in each of its places."""
    if len(trials) != 2:
        return
    for line in sorted(trials[0].beside.keys() & trials[1].beside):
        state = board.states[line]
        one, other = (state.without(trial.beside[line]) for trial in trials)
        if one.fits() and other.fits():
            kept = (way.without(way.lost_at(Level.EXPERT)).possible for way in (one, other))
            lost = tuple(
                cells & ~(a | b) for cells, a, b in zip(state.possible, *kept, strict=True)
            )
            if any(lost):
                yield TwoWayLogic(board, trials, Elimination(line, state.with_earlier_losses(lost)))


class TwoWayLogic(Deduction):
    def __init__(self, board: WorkingBoard, trials: list[Trial], elimination: Elimination) -> None:
        self._board, self._trials, self.concluded = board, trials, [elimination]
        self.words_needed = 70 + 4 * min(abs(elimination.line - trials[0].line), 5)

    @cached_property
    def _branches(self) -> list[Branch]:
        return [Branch.towards(self._board, trial, *self.concluded[0]) for trial in self._trials]

    def premises(self) -> Iterator[Premise]:
        line, block, *_ = self._trials[0]
        places = union(1 << trial.start for trial in self._trials)
        yield Premise(line, lambda state: state.places()[block] == places)
        for branch in self._branches:
            yield from branch.premises(self._board)

    def make_step(self, board: WorkingBoard) -> Step:
        (line, block, *_), (target, lost) = self._trials[0], self.concluded[0]
        fact = sentence(f"{board.block_name(line, block)} in {board.lines[line]} has two places")
        openings = f"{fact} Try it on", "Or try it on"
        cases = [b.case(board, words) for b, words in zip(self._branches, openings, strict=True)]
        outcome = conclusion(board.lines[target], board.states[target], lost, board.names)
        return Step(
            axis=board.lines[target].axis,
            line=board.lines[target].number,
            technique="two-way logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=" ".join(case.text for case in cases),
            conclusion=f"Both ways agree. {outcome}",
            argument=Argument(lines=(board.lines[line],), block=block, cases=tuple(cases)),
        )
