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
_APART = 40
_BESIDE = 0.3  # where a cell shows its ground, between the arms of a cross


def with_empty_lines(
    best: Candidate, digits: Digits, lattice: Lattice, pyramid: Pyramid
) -> list[Board]:
    """The likeliest board, and then one for each edge that may lie elsewhere."""
    chosen = best.choice.wholes[0].chosen
    # A line is written if it has a clue, or a 0.
    written = {
        line: wordings[0].numbers
        for line, wordings in best.lanes.items()
        if chosen[line].clue or [number.value for number in wordings[0].numbers] == [0]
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
            if seen > 0.82 and is_alike and not has_zeros:
                board = _widened(board, axis, step)
                continue
            shows_cells = core.holds(lattice.cells).sum() > 0.3 * core.cells().size
            if board.lines(axis)[0 if step < 0 else -1] not in core.lines(axis):
                doubted.append((axis, step, -1))
            elif seen > (0.8 if has_zeros else 0.25) or not (shows_cells or has_zeros):
                doubted.append((axis, step, 1))
            break
    return [board, *(_widened(board, axis, step, count) for axis, step, count in doubted)]


def _widened(board: Board, axis: Axis, step: int, count: int = 1) -> Board:
    lines = board.lines(axis)
    return board.with_lines(
        axis, range(lines.start - count * (step < 0), lines.stop + count * (step > 0))
    )


def _beyond(board: Board, axis: Axis, step: int) -> Points:
    """The cells of the next line."""
    cells = _widened(board, axis, step).cells()
    return np.asarray((cells if axis == "row" else cells.T)[0 if step < 0 else -1])
