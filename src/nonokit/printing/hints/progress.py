"""How far a solve has come, and how much further a move takes it."""

from collections.abc import Iterable

from nonokit.engine.solver import Solver
from nonokit.logic.levels import Level
from nonokit.logic.working_board import Elimination, WorkingBoard


def share_done(board: WorkingBoard) -> float:
    return 1 - board.open_cells / board.geometry.area


def stalled(board: WorkingBoard, solver: Solver, level: Level) -> WorkingBoard:
    """Returns a new board, on which a level's rules have nothing more to add."""
    with solver.assuming(board.planes()):
        solver.deduce(level.rank, board.limits)
        return board.with_planes(solver.deduced_planes())


def cells_unlocked(
    board: WorkingBoard, solver: Solver, eliminations: Iterable[Elimination], level: Level
) -> int:
    """Counts the cells that some eliminations decide, with those that a level's rules then do."""
    after = board.copy()
    for elimination in eliminations:
        after.write(*elimination)
    with solver.assuming(after.planes()):
        solver.deduce(level.rank, board.limits)
        return board.open_cells - solver.open_cells().bit_count()
