"""The way to a cell that a player can mark, with just the reasons that lead there.

A player cannot write down that a cell is not red. So the core's move may come after others that
only rule colours out. They are made on a copy of the board, and then only those are kept that the
move leans on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nonokit.bitsets import union
from nonokit.engine.questions import Aim, NextMove, Turn, next_move
from nonokit.engine.solver import Solver
from nonokit.logic.across.best_deduction import best_deduction
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.hinting.reasons import Reason, by_elimination, colors_in, is_spent
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.line.state import CellsByColor, LineState
from nonokit.logic.line.views import Depth
from nonokit.logic.premises import Premise, add_needed, decides
from nonokit.logic.steps import Step
from nonokit.logic.working_board import Elimination, RankedMove, WorkingBoard

_FEW_REASONS = 2
"""A hint may give this many reasons, where fewer would do, if it then marks more cells."""


class HintSteps(NamedTuple):
    reasons: list[Reason]
    step: Step


def steps_to_a_mark(board: WorkingBoard, solver: Solver, move: NextMove) -> HintSteps | None:
    """Takes the steps that explain the core's move or, if it has none, an argument across lines."""
    trail = _Trail(board, move.painting)
    while True:
        for turn in move.turns:
            trail.take_turn(turn)
        if move.line is not None:
            return trail.end_on(move.line, LINE_LEVELS[move.rank])
        deduction = None if trail.trial.is_finished else best_deduction(trail.trial, solver)
        if not deduction:
            break
        if hint_steps := trail.argue(deduction):
            return hint_steps
        aim = Aim.PAINT if move.painting else Aim.ANY_MARK
        if not (further := next_move(solver, trail.trial.planes(), aim, board.limits)):
            return None
        move = further
    # No cell can be painted, so a cross must do.
    if move.painting and (
        crossing := next_move(solver, board.planes(), Aim.ANY_MARK, board.limits)
    ):
        return steps_to_a_mark(board, solver, crossing)
    return None


def _decided(state: LineState, painting: bool = False) -> int:
    return (state.filled if painting else state.all) & ~state.open


def _marked(state: LineState, lost: CellsByColor, painting: bool = False) -> int:
    return _decided(state.without(lost), painting) & state.open


def _marks(marked: int, lost: CellsByColor, state: LineState) -> bool:
    return not state.without(lost).open & marked


def _only(lost: CellsByColor, which: int) -> CellsByColor:
    return tuple([gone & which for gone in lost])


class _Trail:
    """The eliminations made on a trial board, each with the level or argument behind it."""

    def __init__(self, board: WorkingBoard, painting: bool) -> None:
        self._board, self.trial, self._painting = board, board.copy(), painting
        self._made: list[Elimination] = []
        self._sources: list[Level | Deduction] = []

    def take_turn(self, turn: Turn) -> None:
        level, states = LINE_LEVELS[turn.rank], self.trial.states
        made = []
        for line in turn.lines:
            self.trial.limits.check()
            made.append(Elimination(line, states[line].lost_at(level)))
        self.trial.write_parallel(made)
        self._made += made
        self._sources += [level] * len(made)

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
        self.trial = self.trial.copy()  # The argument keeps the board on which it was found.
        for elimination in deduction.concluded:
            self.trial.write(*elimination)
            self._made.append(elimination)
            self._sources.append(deduction)
        return None

    def end_on(self, line: int, level: Level) -> HintSteps:
        """Ends with the line's step that takes the fewest reasons and, after that, marks most."""
        choices = []
        for ending in self._endings(line, level):
            needed = self._needed([Premise(line, decides(ending, level))])
            cost = max(self._length(needed), _FEW_REASONS), -union(ending).bit_count()
            choices.append((cost, ending, needed))
        _, wanted, needed = min(choices, key=lambda choice: choice[0])
        board, reasons = self._board, self._tell(needed)
        own: list[Reason] = []
        while not (last := self._marking(board, line, level, wanted)):
            ranked = board.lowest_move(line, wanted)
            assert ranked, "the reasons that were kept are enough to mark a cell"
            spent = is_spent(board.states[line], ranked.lost)
            own.append(Reason(board.take(ranked, briefly=True), implied=spent))
        state = board.states[line]
        whole = tuple(map(int.__and__, last.move.lost, state.lost_at(last.level)))
        marked = _marked(state, whole)
        step = board.take(last._replace(lost=_only(whole, marked)))
        # A move that leaves blank alone has marked its cells by elimination.
        if (reasons or own) and last.view.colored and not marked & whole[0]:
            implied = any(reason.implied for reason in own)
            step = replace(step, reason=by_elimination(step, implied, board.names))
            return HintSteps(reasons + own, step)
        return HintSteps(reasons + [Reason(reason.step) for reason in own], step)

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

    def _endings(self, line: int, level: Level) -> Iterator[CellsByColor]:
        """The cells that the plainest move marks, and the first of them by itself."""
        state = self.trial.states[line]
        lost = state.with_earlier_losses(state.lost_at(level))
        wanted = _only(lost, _marked(state, lost, self._painting))
        ranked = self._marking(self.trial, line, level, wanted)
        ranked = ranked or self.trial.lowest_move(line, wanted)
        assert ranked, "the core found a move on this line"
        marked = _marked(state, ranked.lost, self._painting) or union(ranked.lost)
        yield _only(lost, marked)
        if self._made and marked.bit_count() > 1:
            yield _only(lost, marked & -marked)

    def _length(self, needed: dict[int, CellsByColor]) -> float:
        """Counts the sentences that reasons take. Those that are alike share one."""
        alike: set[tuple[object, ...]] = set()
        for index, lost in needed.items():
            line = self._made[index].line
            spent = is_spent(self._board.states[line], lost)
            alike.add((self._board.lines[line].axis, colors_in(lost), 0 if spent else union(lost)))
        return len(alike)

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
                    reasons.append(Reason(self._board.take(ranked, briefly=True)))
            elif source not in told:
                told.add(source)
                reasons.append(Reason(source.make_step(self._board)))
        return reasons
