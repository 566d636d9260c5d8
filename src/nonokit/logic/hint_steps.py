"""The way to a cell that a player can mark, with just the reasons that lead there.

A player cannot write down that a cell is not red. So steps are taken on a copy of the board until
one marks a cell, and then only those are kept that it leans on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.engine.solver import UNDECIDED, Solver
from nonokit.logic.across.best_deduction import best_deduction
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.explaining import next_step
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import Depth
from nonokit.logic.premises import Premise, add_needed, decides
from nonokit.logic.steps import LINE_LEVELS, Level, Step
from nonokit.logic.wording import cells
from nonokit.logic.working_board import Elimination, RankedMove, WorkingBoard

_WEIGHED, _TRACED = 10, 3  # of the lines that could end a hint
_FEW = 2  # reasons, which are worth giving for the sake of more cells


class Reason(NamedTuple):
    step: Step
    spent: int = 0
    """A bit for each colour that it rules out, if its line just has none of them to place."""


class HintSteps(NamedTuple):
    reasons: list[Reason]
    step: Step


def steps_to_a_mark(
    board: WorkingBoard, solver: Solver, painting: bool = False
) -> HintSteps | None:
    """Takes the steps. With `painting`, a cross by line logic is only a reason, if it can be."""
    if len(board.symbols) == 2 and not painting:  # every step marks a cell
        step = next_step(board, solver)
        return HintSteps([], step) if step else None
    level = _level(board, solver, painting)
    trail = _Trail(board, painting)
    while not (ends := trail.follow(level)):
        deduction = best_deduction(trail.trial, solver) if trail.trial.open_cells else None
        if not deduction:
            return steps_to_a_mark(board, solver) if painting else None
        if hint_steps := trail.argue(deduction):
            return hint_steps
    return trail.end_on(ends, level)


def steps_to_a_mark_on_line(board: WorkingBoard, line: int, painting: bool) -> HintSteps | None:
    """The same by line logic alone, ending on a line that has already been named to the player."""
    for level in LINE_LEVELS:
        trail = _Trail(board, painting)
        if trail.reach(line, level):
            return trail.end_on([line], level)
    return None


def _level(board: WorkingBoard, solver: Solver, painting: bool) -> Level:
    """The lowest at which line logic marks a cell, or else the highest."""
    marked = sum(
        _decided(state, painting).bit_count() for state in board.states[: board.puzzle.height]
    )
    with solver.assuming(board.planes()):
        for level in LINE_LEVELS:
            solver.deduce(level.rank, board.limits)
            grid = solver.deduced_cells()
            if len(grid) - grid.count(UNDECIDED) - painting * grid.count(0) > marked:
                break
    return level


def _decided(state: LineState, painting: bool = False) -> int:
    return (state.filled if painting else state.all) & ~state.open


def _marked(state: LineState, lost: CellsByColor, painting: bool = False) -> int:
    return _decided(state.without(lost), painting) & state.open


def _marks(marked: int, lost: CellsByColor, state: LineState) -> bool:
    return not state.without(lost).open & marked


def _only(lost: CellsByColor, which: int) -> CellsByColor:
    return tuple([gone & which for gone in lost])


class _Trail:
    def __init__(self, board: WorkingBoard, painting: bool) -> None:
        self._board, self.trial, self._painting = board, board.copy(), painting
        self._made: list[Elimination] = []
        self._sources: list[Level | Deduction] = []

    def follow(self, level: Level) -> list[int]:
        """Narrows the rows and the columns in turn, and returns the lines that can mark a cell."""
        axis = "column"
        while eliminations := [*self._moves(level)]:
            if ends := [
                elimination.line for elimination in eliminations if self._marked_by(elimination)
            ]:
                return ends
            axis = self._turn(eliminations, level, axis)
        return []

    def reach(self, line: int, level: Level) -> bool:
        """The same until one line can mark a cell. The other lines leave theirs unmarked."""
        axis = "column"
        while not self._marked_by(Elimination(line, self.trial.states[line].lost_at(level))):
            rests = (
                Elimination(x.line, _only(x.lost, ~self._marked_by(x))) for x in self._moves(level)
            )
            if not (
                eliminations := [elimination for elimination in rests if any(elimination.lost)]
            ):
                return False
            axis = self._turn(eliminations, level, axis)
        return True

    def _marked_by(self, elimination: Elimination) -> int:
        return _marked(self.trial.states[elimination.line], elimination.lost, self._painting)

    def _turn(self, eliminations: list[Elimination], level: Level, last: str) -> str:
        """Makes the moves of the axis that did not go last, if it has any, and says which went."""
        lines = self.trial.lines
        turn = [
            elimination for elimination in eliminations if lines[elimination.line].axis != last
        ] or eliminations
        self.trial.write_parallel(turn)
        self._made += turn
        self._sources += [level] * len(turn)
        went: str = lines[turn[0].line].axis
        return went

    def _moves(self, level: Level) -> Iterator[Elimination]:
        for line, state in enumerate(self.trial.states):
            self.trial.limits.check()
            if state.open and self.trial.clues[line] is not None and any(state.lost_at(level)):
                yield Elimination(line, state.lost_at(level))

    def argue(self, deduction: Deduction) -> HintSteps | None:
        """Ends with an argument if that marks a cell, and otherwise adds it to the trail."""
        ends = [
            Premise(line, partial(_marks, marked, lost))
            for line, lost in deduction.concluded
            if (marked := _marked(self.trial.states[line], lost))
        ]
        if ends:
            reasons = self._tell(self._needed([*deduction.premises(), *ends]))
            return HintSteps(reasons, deduction.make_step(self._board))
        self.trial = self.trial.copy()  # the argument keeps the board on which it was found
        for elimination in deduction.concluded:
            self.trial.write(*elimination)
            self._made.append(elimination)
            self._sources.append(deduction)
        return None

    def end_on(self, lines: list[int], level: Level) -> HintSteps:
        """Ends with the line step that takes the fewest reasons and, after that, marks most."""
        choices = []
        for elimination in self._endings(lines, level):
            needed = self._needed([Premise(elimination.line, decides(elimination.lost, level))])
            length = sum(
                1 / 4 if self._spent(self._made[i].line, x) else 1 for i, x in needed.items()
            )
            choices.append(
                (max(length, _FEW), -union(elimination.lost).bit_count(), elimination, needed)
            )
        *_, (line, wanted), needed = min(choices, key=lambda choice: choice[:2])
        board, reasons = self._board, self._tell(needed)
        while not (last := self._marking(board, line, level, wanted)):
            ranked = board.lowest_move(line, wanted)
            assert ranked, "the reasons that were kept are enough to mark a cell"
            reasons.append(self._take(ranked))
        state = board.states[line]
        whole = tuple(map(int.__and__, last.move.lost, state.lost_at(last.level)))
        marked = _marked(state, whole)
        step = board.take(last._replace(lost=_only(whole, marked)))
        # A move that leaves blank alone has marked its cells by elimination.
        if reasons and last.view.colored and not marked & whole[0]:
            left = "one choice" if marked & state.filled else "no colour"
            step = replace(step, reason=f"{step.reason} That leaves {left} for {cells(marked)}.")
        return HintSteps(reasons, step)

    def _marking(
        self, board: WorkingBoard, line: int, highest: Level, wanted: CellsByColor
    ) -> RankedMove | None:
        """The plainest move that marks a wanted cell all by itself."""
        for level in LINE_LEVELS[: highest.rank + 1]:
            if _marked(board.states[line], board.states[line].lost_at(level), self._painting):
                for ranked in board.ranked_moves(line, level, wanted):
                    # Going through every arrangement is no reason for what a lower level decides.
                    if ranked.depth is Depth.EVERYTHING and level is not Level.EXPERT:
                        break
                    if _marked(board.states[line], ranked.lost, self._painting):
                        return ranked
        return None

    def _endings(self, lines: list[int], level: Level) -> Iterator[Elimination]:
        """The cells that the plainest moves mark, and the first of each by itself."""
        weighed = []
        for line in lines[:: -(-len(lines) // _WEIGHED)]:
            state = self.trial.states[line]
            lost = state.with_earlier_losses(state.lost_at(level))
            wanted = _only(lost, _marked(state, lost, self._painting))
            at_once = self._marking(self.trial, line, level, wanted)
            ranked = at_once or self.trial.lowest_move(line, wanted)
            assert ranked
            marked = _marked(state, ranked.lost, self._painting) or union(ranked.lost)
            effort = (
                not at_once,
                not marked & lost[0],
                ranked.depth,
                ranked.rank,
                -marked.bit_count(),
            )
            weighed.append((effort, line, lost, marked))
        for _, line, lost, marked in sorted(weighed)[: _TRACED if self._made else 1]:
            yield Elimination(line, _only(lost, marked))
            if self._made and marked & marked - 1:
                yield Elimination(line, _only(lost, marked & -marked))

    def _needed(self, premises: list[Premise]) -> dict[int, CellsByColor]:
        """What the premises need of each elimination, and what those need in turn."""
        needed: dict[int, CellsByColor] = {}
        for index in range(len(self._made), -1, -1):
            if index in needed:
                source, line = self._sources[index], self._made[index].line
                if isinstance(source, Level):
                    premises = [Premise(line, decides(needed[index], source))]
                else:
                    premises, index = [*source.premises()], self._sources.index(source)
            for premise in premises:
                add_needed(self._board, self._made[:index], premise, needed)
            premises = []
        return needed

    def _tell(self, needed: dict[int, CellsByColor]) -> list[Reason]:
        reasons, told = [], set()
        for index, wanted in sorted(needed.items()):
            if isinstance(source := self._sources[index], Level):
                while ranked := self._board.lowest_move(self._made[index].line, wanted):
                    reasons.append(self._take(ranked))
            elif source not in told:
                told.add(source)
                reasons.append(Reason(source.make_step(self._board)))
        return reasons

    def _take(self, ranked: RankedMove) -> Reason:
        return Reason(
            spent=self._spent(ranked.line, ranked.lost), step=self._board.take(ranked, True)
        )

    def _spent(self, line: int, lost: CellsByColor) -> int:
        state = self._board.states[line]
        colors = [color for color, gone in enumerate(lost) if gone]
        spent = all(
            color and state.known(color).bit_count() == state.total(color) for color in colors
        )
        return union(1 << color for color in colors) if spent else 0
