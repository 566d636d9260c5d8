"""Chooses the puzzles that a cover shows, and solves one of them half way."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from nonokit.bitsets import positions, union
from nonokit.drawing.layout import clue_room, grid_sides
from nonokit.drawing.pen import CELL
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.solver import Solver
from nonokit.grid import BLANK, OUTSIDE, UNKNOWN, Cell, Grid
from nonokit.logic.levels import Level
from nonokit.logic.working_board import WorkingBoard
from nonokit.printing.captions import cell_count
from nonokit.printing.items import Item
from nonokit.printing.text_pages.lesson import EXAMPLE, STEPS
from nonokit.puzzle import Puzzle, geometry_of

_MOST_CELLS = 10_000  # A larger puzzle would be a blur on any cover.
_MOST_SOLVED = 200
_SHORTLIST = 4
_SOLVED_SHARE = 0.6
# In a drawing, about this share of neighbouring cells differ. Noise has more, and a blot fewer.
_EDGE_SHARE = 0.24
# A solver works down the grid, and the left side is this far ahead, as a share of the height.
_SLANT = 0.35


class Showpiece(NamedTuple):
    puzzle: Puzzle
    answer: Grid
    label: str
    """This is its number as the book prints it, or nothing for the lesson's example."""


EXAMPLE_PIECE = Showpiece(EXAMPLE, STEPS[-1], "")


def showpieces(items: Sequence[Item]) -> list[Showpiece]:
    """Returns the puzzles that could be shown: the fair ones, or else any with an answer."""
    items = [item for item in items if cell_count(item.puzzle) <= _MOST_CELLS]
    if not any(item.answer for item in items):
        items = [item._replace(answer=_deduced(item.puzzle)) for item in items[:_MOST_SOLVED]]
    answered = [item for item in items if item.answer]
    fair = [item for item in answered if not item.warning] or answered
    return [Showpiece(item.puzzle, item.answer, item.label) for item in fair if item.answer]


def appeal(piece: Showpiece, side: int) -> float:
    """Scores a picture that is about `side` cells across, squarish, half filled and detailed.

    Each colour adds to the score, up to four. So does a blank border, since a subject on a plain
    ground is known soonest. Long clues take from it, as they leave less room for the picture.
    """
    (width, height), cells = grid_sides(piece.puzzle), cell_count(piece.puzzle)
    lines = geometry_of(piece.puzzle).texts("".join(piece.answer.rows))
    counts = Counter("".join(lines[: piece.puzzle.height]))
    pairs = [pair for line in lines for pair in pairwise(line)]
    edges = sum(one != other for one, other in pairs) / max(len(pairs), 1)
    border = "".join(line[0] + line[-1] for line in lines)
    beside, above = (room / CELL for room in clue_room(piece.puzzle))
    return (
        _nearness(math.sqrt(cells), side)
        * _nearness(width, height)
        * _nearness(1 - counts[BLANK] / cells, 0.5)
        * _nearness(edges, _EDGE_SHARE)
        * (1 + 0.15 * min(len(counts.keys() - {BLANK}), 4))
        * (1 + border.count(BLANK) / len(border))
        * (width * height / ((width + beside) * (height + above)))
    )


def best_half_solved(pieces: Sequence[Showpiece], side: int) -> tuple[Showpiece, Grid]:
    """Of the best pictures, takes the one whose solved part hangs together, and so is seen best."""
    best = heapq.nlargest(_SHORTLIST, pieces, key=lambda piece: appeal(piece, side))
    states = [(piece, half_solved(piece.puzzle, piece.answer)) for piece in best]
    return max(states, key=lambda state: appeal(state[0], side) * _tidiness(state[1]))


def half_solved(puzzle: Puzzle, answer: Grid) -> Grid:
    """Returns the grid of a solver who always marks the topmost cell that a line decides."""
    board = WorkingBoard(puzzle)
    painted = max(sum(map(sum, answer.to_bools())), 1)
    start, cells = board.grid(), cell_count(puzzle)
    given = [
        (r, c)
        for r, row in enumerate(start)
        for c, mark in enumerate(row)
        if mark not in (UNKNOWN, OUTSIDE)
    ]
    # Both the cells and the picture count, so that neither a sky nor a ground is all that shows.
    done = 0.0
    for cell in chain(given, _decided_in_turn(board, answer)):
        done += 0.5 / cells + (answer[cell] != BLANK) * 0.5 / painted
        if done >= _SOLVED_SHARE:
            break
    return Grid(board.grid().rows)


def _decided_in_turn(board: WorkingBoard, answer: Grid) -> Iterator[Cell]:
    """Marks the board a cell at a time. If no line decides one, it takes a cell of the answer."""

    def place(line: int, position: int) -> tuple[float, int, int]:
        row, column = board.geometry.cell_at(line, position)
        return row / answer.height + _SLANT * column / answer.width, line, position

    waiting: set[tuple[float, int, int]] = set()
    changed = {line for line, clue in enumerate(board.clues) if clue is not None}
    while not board.is_finished:
        for line in changed:
            lost = board.states[line].lost_at(Level.EXPERT)
            waiting.update(place(line, position) for position in positions(union(lost)))
        if waiting:
            waiting.remove(first := min(waiting))
            _, line, position = first
            lost = board.states[line].lost_at(Level.EXPERT)
        else:
            _, line, position = min(
                place(row, position)
                for row in board.geometry.rows
                for position in positions(board.states[row].open)
            )
            color = board.symbols.index(answer[board.geometry.cell_at(line, position)])
            lost = board.states[line].paint(color, 1 << position)
        changed = set()
        if any(lost := tuple(cells & 1 << position for cells in lost)):
            board.write(line, lost)
            changed = board.touched
            if not board.states[line].open >> position & 1:
                yield board.geometry.cell_at(line, position)


def _deduced(puzzle: Puzzle) -> Grid | None:
    with Solver(puzzle) as solver:
        is_solved = solver.deduce(Level.EXPERT.rank, Limits()) is Status.FOUND
        return solver.deduced_grid() if is_solved else None


def _nearness(value: float, best: float) -> float:
    """Returns 1 for the best value, and about 0.4 for half or twice as much."""
    return math.exp(-2 * math.log(max(value, 0.01) / best) ** 2)


def _tidiness(grid: Grid) -> float:
    """Returns nearly 1 if the marks make one patch, and less the more they are scattered."""
    pairs = [pair for line in (*grid.rows, *grid.columns) for pair in pairwise(line)]
    borders = sum((one == UNKNOWN) != (other == UNKNOWN) for one, other in pairs)
    return (1 - borders / max(len(pairs), 1)) ** 3
