"""Hints for a board on which no single line has a move."""

from heapq import nlargest
from math import ceil, sqrt

from nonokit.bitsets import positions
from nonokit.engine.solver import Solver
from nonokit.grid import Cell, Grid
from nonokit.logic.across.chains import look_ahead
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.levels import Level
from nonokit.logic.working_board import Elimination, WorkingBoard
from nonokit.printing.hints.facts import LookaheadHint, Reveal
from nonokit.printing.hints.progress import cells_unlocked, share_done

_MOST_FRUITFUL_TRACED, _MOST_CELLS_TRIED = 4, 200


def lookahead_hint(board: WorkingBoard, solver: Solver) -> LookaheadHint | None:
    """Finds a trial that is short for what it unlocks, if line logic refutes any guess."""

    def unlocked(guess: tuple[int, int, int]) -> int:
        row, column, color = guess
        refuted = Elimination(row, board.states[row].rule_out(color, 1 << column))
        return cells_unlocked(board, solver, [refuted], Level.EXPERT)

    def worth(trial: Deduction) -> float:
        gain = cells_unlocked(board, solver, trial.concluded, Level.EXPERT)
        return sqrt(1 + gain) / trial.least_difficulty

    with solver.assuming(board.planes()):
        guesses = solver.refutable(board.limits)
    if not guesses:
        return None
    fruitful = nlargest(_MOST_FRUITFUL_TRACED, guesses, key=unlocked)
    best = max([*look_ahead(board, guesses), *look_ahead(board, fruitful)], key=worth)
    step = best.make_step(board.copy())
    assert step.assumed and step.argument, "a lookahead assumes a cell"
    (row, column, supposed), (case,), (left,) = step.assumed, step.argument.cases, step.cells
    assert case.broken, "a lookahead ends in a contradiction"
    lines = tuple(inference.line for inference in case.follows)
    outcome = left.value if len(left.value) == 1 else None
    return LookaheadHint(share_done(board), (row, column), supposed, lines, case.broken, outcome)


def reveal(board: WorkingBoard, solver: Solver, solution: Grid) -> Reveal:
    """Gives away the open cell from which line logic goes furthest."""

    def unlocked(cell: Cell) -> int:
        row, column = cell
        lost = board.states[row].paint(board.symbols.index(solution[cell]), 1 << column)
        return cells_unlocked(board, solver, [Elimination(row, lost)], Level.EXPERT)

    rows = board.geometry.rows
    cells = [(row, column) for row in rows for column in positions(board.states[row].open)]
    cell = max(cells[:: ceil(len(cells) / _MOST_CELLS_TRIED)], key=unlocked)
    return Reveal(share_done(board), cell, solution[cell])
