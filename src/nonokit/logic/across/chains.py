"""Lookahead in words: an assumption, and the few steps that lead from it to a contradiction."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.contradictions import breaking, contradiction
from nonokit.logic.levels import Level
from nonokit.logic.line.state import CellsByColor
from nonokit.logic.premises import Premise, add_needed, decides, fails, passes_after
from nonokit.logic.steps import LAST_RESORT, Argument, Case, Inference, Step
from nonokit.logic.wording import effects, sentence
from nonokit.logic.working_board import Elimination, WorkingBoard

_GUESSES_TRACED = 4
# Longer chains are left as they are, since shortening costs the square of the length.
_LONGEST_SHORTENED = 30


class _Chain(NamedTuple):
    assumption: Elimination
    eliminations: list[Elimination]
    broken: int


def look_ahead(
    board: WorkingBoard,
    refutable: list[tuple[int, int, int]],
    gain: Callable[[list[Elimination]], float],
) -> Iterator["Lookahead"]:
    """Traces the first guess that the core refuted, and those whose opposites gain the most."""

    def gain_of_opposite(guess: tuple[int, int, int]) -> float:
        row, column, color = guess
        return gain([Elimination(row, board.states[row].rule_out(color, 1 << column))])

    most_gainful = nlargest(_GUESSES_TRACED - 1, refutable[1:], key=gain_of_opposite)
    for row, column, color in refutable[:1] + most_gainful:
        chain = _trace(board, _assuming(board, row, column, color))
        assert chain, "the core has refuted it"
        yield Lookahead(board, chain, column, color)


class Lookahead(Deduction):
    def __init__(self, board: WorkingBoard, chain: _Chain, column: int, color: int) -> None:
        self._board, self._traced, self._column, self._color = board, chain, column, color
        row = chain.assumption.line
        self.concluded = [Elimination(row, board.states[row].rule_out(color, 1 << column))]
        self.words_needed = 50 + 10 * len(chain.eliminations)

    @cached_property
    def _chain(self) -> _Chain:
        return _shortened(self._board, self._traced)

    def premises(self) -> Iterator[Premise]:
        made = [self._chain.assumption, *self._chain.eliminations]
        for count, (line, lost) in enumerate(self._chain.eliminations, 1):
            yield passes_after(self._board, made[:count], line, decides(lost))
        yield passes_after(self._board, made, self._chain.broken, fails)

    def make_step(self, board: WorkingBoard) -> Step:
        return _chain_step(board, self._chain, self._column, self._color)


def _assuming(board: WorkingBoard, row: int, column: int, color: int) -> Elimination:
    state = board.states[row]
    return Elimination(row, state.with_earlier_losses(state.paint(color, 1 << column)))


def _trace(board: WorkingBoard, assumption: Elimination) -> _Chain | None:
    """Follows line logic breadth first, and then keeps only what the contradiction needs."""
    trial = board.copy()
    trial.write(*assumption)
    made, waiting = [assumption], deque(sorted(trial.touched))
    while (broken := trial.broken_line()) is None:
        if not waiting:
            return None
        if _settle(trial, line := waiting.popleft(), made):
            waiting += sorted(trial.touched - {line, *waiting})
    return _trimmed(board, made, broken)


def _settle(trial: WorkingBoard, line: int, made: list[Elimination]) -> bool:
    """Applies line logic to one line, and tells whether that changed it."""
    if not any(lost := trial.states[line].lost_at(Level.EXPERT)):
        return False
    trial.write(line, lost)
    made.append(Elimination(line, lost))
    return True


def _trimmed(board: WorkingBoard, made: list[Elimination], broken: int) -> _Chain:
    needed: dict[int, CellsByColor] = {0: made[0].lost}
    add_needed(board, made, Premise(broken, fails), needed)
    for index in range(len(made) - 1, 0, -1):
        if index in needed:
            premise = Premise(made[index].line, decides(needed[index]))
            add_needed(board, made[:index], premise, needed)
    eliminations = [
        Elimination(made[index].line, needed[index]) for index in sorted(needed) if index
    ]
    return _Chain(made[0], eliminations, broken)


def _shortened(board: WorkingBoard, chain: _Chain) -> _Chain:
    """Leaves out any line without which the others still reach a contradiction, by another way."""
    if len(chain.eliminations) > _LONGEST_SHORTENED:
        return chain
    for skipped in range(len(chain.eliminations)):
        trial, made = board.copy(), [chain.assumption]
        trial.write(*chain.assumption)
        for line, _ in chain.eliminations[:skipped] + chain.eliminations[skipped + 1 :]:
            if trial.broken_line() is None:
                _settle(trial, line, made)
        if (broken := trial.broken_line()) is not None:
            return _shortened(board, _trimmed(board, made, broken))
    return chain


def _chain_step(board: WorkingBoard, chain: _Chain, column: int, color: int) -> Step:
    row, trial, steps = chain.assumption.line, board.copy(), list[Step]()
    cell, state = f"row {row + 1}, column {column + 1}", board.names[color]
    (assumed,) = trial.marks_after([chain.assumption])
    follows, stages = [], [f"Suppose that the cell in {cell} is {state}."]
    for line, wanted in chain.eliminations:
        before, count = trial.states[line], len(steps)
        while trial.broken_line() is None and (ranked := trial.lowest_move(line, wanted)):
            steps.append(trial.take(ranked))
        if len(steps) > count:
            lost = tuple(map(int.__xor__, before.possible, trial.states[line].possible))
            marks = tuple(trial.mark(line, position) for position in positions(union(lost)))
            follows.append(Inference(board.lines[line], marks))
            done = effects(before, lost, board.names, board.lines[line].axis)
            stages.append(sentence(f"{board.lines[line]} {done}"))
    broken = trial.broken_line()
    assert broken is not None
    stages.append(breaking(trial, broken))
    steps.append(
        Step(
            axis=board.lines[broken].axis,
            line=board.lines[broken].number,
            technique="contradiction",
            level=Level.EXPERT,
            cells=(),
            reason=contradiction(trial, broken),
            conclusion="That is impossible.",
        )
    )
    case = Case(
        supposed=(assumed,), follows=tuple(follows), broken=board.lines[broken], stages=(*stages,)
    )
    (mark,) = board.marks_after([Elimination(row, board.states[row].rule_out(color, 1 << column))])
    outcome = f"is not {state}"
    if len(mark.value) == 1:
        outcome = f"must be {board.names[board.symbols.index(mark.value)]}"
    return Step(
        axis="row",
        line=row,
        technique=LAST_RESORT,
        level=Level.LOOKAHEAD,
        cells=(mark,),
        reason=stages[0],
        conclusion=f"So the cell in {cell} {outcome}.",
        assumed=assumed,
        chain=tuple(steps),
        argument=Argument(lines=(board.lines[row],), cases=(case,)),
    )
