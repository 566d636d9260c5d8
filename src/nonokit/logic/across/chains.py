"""Lookahead in words: an assumption, and the few steps that lead from it to a contradiction."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.difficulty import AT_A_GLANCE
from nonokit.logic.across.suppositions import Supposition
from nonokit.logic.contradictions import contradiction
from nonokit.logic.levels import Level
from nonokit.logic.line.state import CellsByColor
from nonokit.logic.premises import Premise, add_needed, decides, fails, passes_after
from nonokit.logic.steps import LAST_RESORT, Argument, Step
from nonokit.logic.wording import cell_name, conclusions
from nonokit.logic.working_board import Elimination, WorkingBoard

_GUESSES_TRACED, _CHAINS_KEPT = 8, 4
# A chain has no shape that a player can learn, so a named technique wins unless it is much harder.
LACK_OF_A_PATTERN = 3
# Longer chains are left as they are, since shortening costs the square of the length.
_LONGEST_SHORTENED = 30
# Line logic spreads in all directions, so most of what it finds has no part in a short chain.
_TRACED_FOR_EACH_KEPT = 12


class _Chain(NamedTuple):
    assumption: Elimination
    eliminations: list[Elimination]
    broken: int


def look_ahead(board: WorkingBoard, refutable: list[tuple[int, int, int]]) -> list["Lookahead"]:
    """Traces the guesses that the core refuted soonest, and returns the shortest chains."""
    # This also spares each copy of the board from checking the lines that it has not changed.
    if board.broken_line() is not None:
        return []
    found = []
    for row, column, color in refutable[:_GUESSES_TRACED]:
        _, position = board.geometry.places(row, column)[0]
        chain = _trace(board, _assuming(board, row, position, color))
        assert chain, "the core has refuted it"
        found.append(Lookahead(board, chain, position, color))
    return nsmallest(_CHAINS_KEPT, found, key=lambda each: each.least_difficulty)


def short_lookahead(
    board: WorkingBoard, row: int, column: int, color: int, most_lines: int
) -> "Lookahead | None":
    """Refutes one guess, if at most so many lines lead from it to the one that breaks."""
    _, position = board.geometry.places(row, column)[0]
    chain = _trace(
        board, _assuming(board, row, position, color), _TRACED_FOR_EACH_KEPT * most_lines
    )
    # Shortening seldom does better than to halve a chain.
    if not chain or len(chain.eliminations) > 2 * most_lines:
        return None
    chain = _shortened(board, chain)
    is_short = len(chain.eliminations) <= most_lines
    return Lookahead(board, chain, position, color) if is_short else None


class Lookahead(Deduction):
    def __init__(self, board: WorkingBoard, chain: _Chain, position: int, color: int) -> None:
        """The assumption is about the cell at a position along its row."""
        self._board, self._traced, self._position, self._color = board, chain, position, color
        row = chain.assumption.line
        self.concluded = [Elimination(row, board.states[row].rule_out(color, 1 << position))]
        self.least_difficulty = LACK_OF_A_PATTERN + AT_A_GLANCE * len(chain.eliminations)

    def difficulty(self) -> float:
        supposition, broken = self._followed(self._board)
        return LACK_OF_A_PATTERN + supposition.told(broken).difficulty

    @cached_property
    def _chain(self) -> _Chain:
        return _shortened(self._board, self._traced)

    def premises(self) -> Iterator[Premise]:
        made = [self._chain.assumption, *self._chain.eliminations]
        for count, (line, lost) in enumerate(self._chain.eliminations, 1):
            yield passes_after(self._board, made[:count], line, decides(lost))
        yield passes_after(self._board, made, self._chain.broken, fails)

    def make_step(self, board: WorkingBoard) -> Step:
        row, (supposition, broken) = self._chain.assumption.line, self._followed(board)
        case = supposition.told(broken).case
        chain = _line_steps(board, self._chain.assumption, supposition.made, broken)
        failed = f"So {self._cell} cannot be {board.names[self._color]}."
        outcome = f"{failed} {conclusions(board.changes(self.concluded), board.names)}"
        return Step(
            axis="row",
            line=row,
            technique=LAST_RESORT,
            level=Level.LOOKAHEAD,
            cells=board.marks_after(self.concluded),
            reason=case.stages[0],
            conclusion=outcome,
            assumed=case.supposed[0],
            chain=chain,
            argument=Argument(lines=(board.lines[row],), cases=(case,)),
        )

    @property
    def _cell(self) -> str:
        cell = self._board.geometry.cell_at(self._chain.assumption.line, self._position)
        return f"the cell in {cell_name(self._board.puzzle, *cell)}"

    def _followed(self, board: WorkingBoard) -> tuple[Supposition, int]:
        """Follows the chain until a line fails, and returns that line too."""
        words = f"Suppose that {self._cell} is {board.names[self._color]}."
        row = self._chain.assumption.line
        supposition = Supposition(board, row, self._color, 1 << self._position, words)
        for elimination in self._chain.eliminations:
            if supposition.trial.broken_line() is None:
                supposition.follow(elimination)
        broken = supposition.trial.broken_line()
        assert broken is not None
        return supposition, broken


def _assuming(board: WorkingBoard, row: int, position: int, color: int) -> Elimination:
    state = board.states[row]
    return Elimination(row, state.with_earlier_losses(state.paint(color, 1 << position)))


def _trace(board: WorkingBoard, assumption: Elimination, most_steps: float = inf) -> _Chain | None:
    """Follows line logic breadth first, and then keeps only what the contradiction needs."""
    trial = board.copy()
    trial.write(*assumption)
    made, waiting = [assumption], deque(sorted(trial.touched))
    while (broken := trial.broken_line()) is None:
        if not waiting or len(made) > most_steps:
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


def _line_steps(
    board: WorkingBoard, assumption: Elimination, made: list[Elimination], broken: int
) -> tuple[Step, ...]:
    """Returns a chain as steps on single lines, with their facts, and then its contradiction."""
    trial, steps = board.copy(), []
    trial.write(*assumption)
    for line, wanted in made:
        while ranked := trial.lowest_move(line, wanted):
            steps.append(trial.take(ranked))
    end = Step(
        axis=board.lines[broken].axis,
        line=board.lines[broken].number,
        technique="contradiction",
        level=Level.EXPERT,
        cells=(),
        reason=contradiction(trial, broken),
        conclusion="That is impossible.",
    )
    return (*steps, end)
