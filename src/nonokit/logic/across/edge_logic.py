"""Edge logic: a block cannot lie where the lines that cross it would break a parallel line."""

from collections.abc import Iterator
from functools import cached_property

from nonokit.bitsets import union
from nonokit.logic.across.block_trials import Branch, Trial
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.contradictions import UNEXPLAINED
from nonokit.logic.levels import Level
from nonokit.logic.line.state import LineState, between, cover, lowest
from nonokit.logic.premises import Premise, lacks
from nonokit.logic.steps import Argument, Case, Step
from nonokit.logic.wording import cells, conclusion, crossing_axis, one_of
from nonokit.logic.working_board import Elimination, WorkingBoard


def edge_logic(board: WorkingBoard, trials: list[Trial]) -> Iterator["EdgeLogic"]:
    """`trials` has one block in each of its places."""
    line, block, *_ = trials[0]
    state = board.states[line]
    broken = [(trial, at) for trial in trials if (at := trial.broken(board)) is not None]
    # If every place fails there is no solution, which the steps go on to show.
    broken = broken[: len(trials) - 1]
    left = ~union(1 << trial.start for trial, _ in broken)
    if broken and any(lost := state.lost_with({block: left})):
        # A failed place is left unsaid if the conclusion is the same without it.
        needed = []
        for trial, at in broken:
            if state.lost_with({block: left | 1 << trial.start}) == lost:
                left |= 1 << trial.start
            else:
                needed.append((trial, at))
        yield EdgeLogic(board, needed, left, Elimination(line, state.with_earlier_losses(lost)))


class EdgeLogic(Deduction):
    def __init__(
        self,
        board: WorkingBoard,
        broken: list[tuple[Trial, int]],
        left: int,
        elimination: Elimination,
    ):
        self._board, self._broken, self._left = board, broken, left
        self._line, self._block, *_ = broken[0][0]
        self.concluded = [elimination]
        targets = {at for _, at in broken}
        farthest = max(abs(at - self._line) for at in targets)
        self.words_needed = 45 + 2 * len(broken) + 8 * len(targets) + 4 * min(farthest, 5)

    @cached_property
    def _branches(self) -> list[Branch]:
        return [Branch.towards(self._board, trial, at, None) for trial, at in self._broken]

    def premises(self) -> Iterator[Premise]:
        def concludes(state: LineState) -> bool:
            lost = state.lost_with({self._block: self._left})
            return lacks(state.without(lost), self.concluded[0].lost)

        yield Premise(self._line, concludes)
        for branch in self._branches:
            yield from branch.premises(self._board)

    def make_step(self, board: WorkingBoard) -> Step:
        state, line = board.states[self._line], board.lines[self._line]
        name = board.block_name(self._line, self._block)
        cases = [branch.case(board, f"In {line}, try {name} on") for branch in self._branches]
        # The words go through the plainest case, and only list the others.
        first = min(range(len(cases)), key=lambda i: _plainness(cases[i]))
        cases.insert(0, cases.pop(first))
        others = [branch for i, branch in enumerate(self._branches) if i != first]
        lost = state.lost_with({self._block: self._left})
        also = [_also(board, self._branches[first], others)] if others else []
        outcome = f"{self._where(state, name)} {conclusion(line, state, lost, board.names)}"
        return Step(
            axis=line.axis,
            line=line.number,
            technique="edge logic" if self._on_an_edge() else "internal edge logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after([Elimination(self._line, lost)]),
            reason=" ".join([cases[0].text, *also]),
            conclusion=outcome,
            argument=Argument(lines=(line,), block=self._block, cases=tuple(cases)),
        )

    def _where(self, state: LineState, name: str) -> str:
        places, length = state.places()[self._block] & self._left, state.blocks[self._block].length
        line = self._board.lines[self._line]
        if places.bit_count() == 1:
            return f"So in {line} {name} lies on {cells(cover(places, length), line.axis)}."
        reach = between(lowest(places), places.bit_length())
        if state.places()[self._block] & reach == places:
            return f"So in {line} {name} lies within {cells(cover(reach, length), line.axis)}."
        return f"So in {line} {name} lies elsewhere."

    def _on_an_edge(self) -> bool:
        """Tells whether, on one side of the block's places, nothing is left to decide."""
        board, number = self._board, self._board.lines[self._line].number
        used = {elimination.line for branch in self._branches for elimination in branch.crossing}
        around = union(board.states[line].open for line in used)
        return not around & between(0, number) or not around >> number + 1


def _plainness(case: Case) -> tuple[bool, int]:
    return UNEXPLAINED in case.text, len(case.text.split())


def _also(board: WorkingBoard, shown: Branch, others: list[Branch]) -> str:
    """Lists the places that fail besides the one that the words go through."""
    starts = one_of(
        union(1 << branch.trial.start for branch in others),
        crossing_axis(board.lines[shown.target].axis),
    )
    if all(branch.target == shown.target for branch in others):
        return f"So does starting at {starts}."
    lines = union(1 << board.lines[branch.target].number for branch in others)
    return f"Starting at {starts} breaks {one_of(lines, board.lines[shown.target].axis)}."
