"""Empty lines at a board's edge. The clues solve with or without them, so only cells can tell."""

from itertools import product

import numpy as np

from nonokit.clues import Axis
from nonokit.scanning.boards import Board
from nonokit.scanning.candidates import Candidate
from nonokit.scanning.digits import AXES, Digits
from nonokit.scanning.lattices import Lattice
from nonokit.scanning.pixels import Points, Pyramid

_MOST_EMPTY = 20
_SOME, _ALL = 0.45, 0.82  # shares of a line's cells that were seen
_APART = 40
_BESIDE = 0.3  # where a cell shows its ground, between the arms of a cross


def with_empty_lines(
    best: Candidate, digits: Digits, lattice: Lattice, pyramid: Pyramid
) -> list[Board]:
    """The likeliest board, and then one for each edge that may lie elsewhere."""
    chosen = best.choice.wholes[0].chosen
    is_seen = np.isin(best.board.cells(), lattice.cells)
    shows_cells, seen_in = is_seen.mean() > 0.3, {"row": is_seen.mean(1), "column": is_seen.mean(0)}
    zeros = {
        line for line, some in best.lanes.items() if [one.value for one in some[0].numbers] == [0]
    }
    # A ring beside the clues is no 0 unless it has cells.
    rings = {line for line in zeros if shows_cells and seen_in[line.axis][line.number] < _SOME}
    written = {
        line: wordings[0].numbers
        for line, wordings in best.lanes.items()
        if chosen[line].clue or line in zeros - rings
    }
    if len({line.axis for line in written}) < len(AXES):
        return [best.board]
    has_zeros = any(not chosen[line].clue for line in written)
    used = digits.cells[
        [digit for numbers in written.values() for one in numbers for digit in one.digits]
    ]
    core = best.board
    for axis in AXES:
        numbers = [best.board.lines(axis)[line.number] for line in written if line.axis == axis]
        core = core.with_lines(axis, range(min(numbers), max(numbers) + 1))
    colors = pyramid.colors_at(lattice.mesh.at(core.cells().ravel() + _BESIDE))

    board, doubted = core, []
    for axis, step in product(AXES, (-1, 1)):
        for _ in range(_MOST_EMPTY):
            cells = _beyond(core.with_lines(axis, board.lines(axis)), axis, step)
            seen = np.isin(cells, lattice.cells).mean() * (
                np.isin(cells, np.round(used)).mean() < 0.2
            )
            color = np.median(pyramid.colors_at(lattice.mesh.at(cells + _BESIDE)), 0)
            # A bar for the cursor, or a row of labels, is in a colour of its own.
            is_alike = (np.linalg.norm(colors - color, axis=1) < _APART).mean() > 0.05
            if seen > _ALL and is_alike and not has_zeros:
                board = _widened(board, axis, step)
                continue
            if board.lines(axis)[0 if step < 0 else -1] not in core.lines(axis):
                doubted.append((axis, step, -1))
            elif seen > (_ALL if has_zeros else _SOME) or not (shows_cells or has_zeros):
                doubted.append((axis, step, 1))
            break
    rivals = [_widened(board, axis, step, count) for axis, step, count in doubted]
    return [board, *rivals, *[best.board] * (bool(rings) and board != best.board)]


def _widened(board: Board, axis: Axis, step: int, count: int = 1) -> Board:
    lines = board.lines(axis)
    return board.with_lines(
        axis, range(lines.start - count * (step < 0), lines.stop + count * (step > 0))
    )


def _beyond(board: Board, axis: Axis, step: int) -> Points:
    """The cells of the next line."""
    cells = _widened(board, axis, step).cells()
    return np.asarray((cells if axis == "row" else cells.T)[0 if step < 0 else -1])
