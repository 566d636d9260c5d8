"""The steps that `explain` would take, found sooner by leaving out most of their words."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from nonokit.clues import Line
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.logic.across.best_deduction import best_deduction, may_offer
from nonokit.logic.levels import Level
from nonokit.logic.line.state import CellsByColor
from nonokit.logic.line.techniques import BEYOND_EASY, EASY
from nonokit.logic.working_board import RankedMove, WorkingBoard
from nonokit.puzzle import Puzzle

_ON_ONE_LINE = {technique.name for technique in (*EASY, *BEYOND_EASY)}
# The core counts its work in about microseconds, and these put Python's on the same scale.
_WORK_OF_A_LINE, _WORK_OF_A_MOVE, _WORK_OF_A_LOOK, _WORK_OF_AN_ARGUMENT = 20, 50, 50, 15_000
_MOST_REMEMBERED = 20_000

_Memory: TypeAlias = dict[tuple[object, ...], RankedMove | None]


class RehearsedStep(NamedTuple):
    technique: str
    level: Level
    line: int
    promise: float
    """The higher this has risen, the likelier it is that an edit would bring in the technique."""


class Rehearsal:
    """Goes through one puzzle after another in search of a technique."""

    def __init__(self, technique: str, level: Level) -> None:
        self._technique, self._level = technique, level
        self._memory: _Memory = {}

    def steps(self, puzzle: Puzzle, limits: Limits) -> Iterator[RehearsedStep]:
        """Yields the steps of the technique's kind: those on one line, or those across lines."""
        limits.spend(_WORK_OF_A_LINE * (puzzle.width + puzzle.height))
        if self._technique in _ON_ONE_LINE:
            return self._until_stalled(puzzle, limits)
        return self._across_lines(puzzle, limits)

    def _until_stalled(self, puzzle: Puzzle, limits: Limits) -> Iterator[RehearsedStep]:
        """A puzzle shows promise each time that the technique is on offer and passed over."""
        if len(self._memory) > _MOST_REMEMBERED:
            self._memory.clear()
        board, offers = _RememberingBoard(puzzle, limits, self._memory), 0
        while move := board.easiest_move():
            limits.spend(_WORK_OF_A_MOVE)
            if move.level is self._level:
                offers += board.offers(self._technique, move.level)
            yield RehearsedStep(move.technique, move.level, move.line, offers)
            board.write(move.line, move.lost)

    def _across_lines(self, puzzle: Puzzle, limits: Limits) -> Iterator[RehearsedStep]:
        """Line logic stalls at the same place whatever its order, so the core does that part.

        Finding an argument is slow, so there are no steps unless the first might be the technique.
        A puzzle shows promise by its hardest argument, which another technique might well beat.
        """
        with Solver(puzzle) as solver:
            board = _stalled(WorkingBoard(puzzle, limits=limits), solver)
            if not may_offer(board, self._technique):
                return
            hardest = 0.0
            while not board.is_finished:
                limits.spend(_WORK_OF_AN_ARGUMENT)
                if not (deduction := best_deduction(board, solver)):
                    return
                hardest = max(hardest, deduction.difficulty())
                step = deduction.make_step(board)
                line = board.geometry.number(Line(step.axis, step.line))
                yield RehearsedStep(step.technique, step.level, line, hardest)
                board = _stalled(board, solver)


def _stalled(board: WorkingBoard, solver: Solver) -> WorkingBoard:
    with solver.assuming(board.planes()):
        solver.deduce(Level.EXPERT.rank, board.limits)
        return board.with_planes(solver.deduced_planes())


class _RememberingBoard(WorkingBoard):
    """After a small edit, most lines go through the same states as they did before it."""

    def __init__(self, puzzle: Puzzle, limits: Limits, memory: _Memory) -> None:
        super().__init__(puzzle, limits=limits)
        self._memory = memory

    def plainest_move(
        self, line: int, level: Level, wanted: CellsByColor | None = None
    ) -> RankedMove | None:
        state = self.states[line]
        key = line, level, state.blocks, state.possible, wanted
        if key not in self._memory:
            self.limits.spend(_WORK_OF_A_LOOK)
            self._memory[key] = super().plainest_move(line, level, wanted)
        return self._memory[key]

    def offers(self, technique: str, level: Level) -> int:
        """Counts the lines whose plainest move, as far as they were looked at, is of this kind."""
        moves = self._known_moves.values()
        return sum(move.technique == technique and move.level is level for move in moves)
