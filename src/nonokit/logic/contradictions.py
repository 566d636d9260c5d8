"""Why a line cannot meet its clue as it stands, in words."""

from nonokit.logic.across.faults import plainest_fault
from nonokit.logic.working_board import WorkingBoard


def contradiction(board: WorkingBoard, line: int) -> str:
    """Gives a line's clue, and says why the line cannot meet it."""
    state = board.states[line]
    unmarked = state.with_cells((state.all,) * len(state.possible))
    fault = plainest_fault(board.lines[line], unmarked, state, board.names)
    return f"{board.heading(line)}, but {fault.clause}. {fault.why}".rstrip()
