"""Two-way logic: a block has two places, and in either some cells come out the same."""

from collections.abc import Iterator
from functools import cached_property

from nonokit.bitsets import positions, union
from nonokit.logic.across.block_trials import Branch, Trial
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.difficulty import AT_A_GLANCE
from nonokit.logic.across.exhibits import Exhibit, pushes
from nonokit.logic.across.phrases import options_at
from nonokit.logic.across.suppositions import Told
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import between, lowest
from nonokit.logic.premises import Premise
from nonokit.logic.steps import Argument, Step
from nonokit.logic.wording import cells, conclusion
from nonokit.logic.working_board import Elimination, WorkingBoard

# The reader has to keep the end of one case in mind while following the other.
_TWO_CASES = 1.5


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
            # Each cell has reasons of its own, so each makes an argument by itself.
            for cell in positions(union(lost)):
                own = state.with_earlier_losses([gone & 1 << cell for gone in lost])
                yield TwoWayLogic(board, trials, Elimination(line, own))


class TwoWayLogic(Deduction):
    def __init__(self, board: WorkingBoard, trials: list[Trial], elimination: Elimination) -> None:
        self._board, self._trials, self.concluded = board, trials, [elimination]
        # Each way has at least one crossing line.
        self.least_difficulty = _TWO_CASES + 2 * AT_A_GLANCE

    def difficulty(self) -> float:
        return _TWO_CASES + sum(told.difficulty for told in self._told(self._board))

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
        length, at = board.states[line].blocks[block].length, board.lines[line]
        one, other = (cells(between(t.start, t.start + length), at) for t in self._trials)
        name = board.block_name(line, block)
        opening = f"{board.heading(line)}. There are only two places for {name}: {one}, or {other}."
        placings = pushes(board.lines[line], board.states[line], block, {})
        exhibit = Exhibit(board.puzzle, board.lines[line], board.states[line], (block,), placings)
        cases = tuple(told.case for told in self._told(board))
        state, decided = board.states[target], board.lines[target]
        cell, after = lowest(union(lost)), state.without(lost)
        fate = f"is {options_at(after.possible, cell, board.names)}"
        if after.open >> cell & 1:
            fate = f"is not {options_at(lost, cell, board.names)}"
        row, column = board.geometry.cell_at(target, cell)
        agreed = f"the cell in row {row + 1}, column {column + 1} {fate}"
        outcome = conclusion(decided, state, lost, board.names)
        return Step(
            axis=decided.axis,
            line=decided.number,
            technique="two-way logic",
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=" ".join([opening, *(case.text for case in cases)]),
            conclusion=f"One of the two places is right, and either way {agreed}. {outcome}",
            argument=Argument(
                lines=(board.lines[line],),
                block=block,
                opening=opening,
                opening_exhibit=exhibit,
                cases=cases,
            ),
        )

    def _told(self, board: WorkingBoard) -> Iterator[Told]:
        name = board.block_name(self._trials[0].line, self._trials[0].block)
        yield self._branches[0].told(board, "Suppose that it goes in")
        yield self._branches[1].told(board, f"Now suppose instead that {name} goes in")
