"""Finds a puzzle's two hints: where to start, and how to get past its hardest moment."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.result import Verdict
from nonokit.engine.solver import Solver
from nonokit.errors import LimitError
from nonokit.grid import BLANK, Grid
from nonokit.logic.levels import LINE_LEVELS, Level
from nonokit.logic.working_board import Elimination, WorkingBoard
from nonokit.printing.hints.across_lines import lookahead_hint, reveal
from nonokit.printing.hints.facts import NoHint, PrintedHint, PuzzleHints
from nonokit.printing.hints.on_one_line import line_hint, opening
from nonokit.printing.hints.progress import share_done, stalled
from nonokit.printing.items import Item, Warn
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant

_FAULTS = {Verdict.MULTIPLE: NoHint.SEVERAL_SOLUTIONS, Verdict.NONE: NoHint.NO_SOLUTION}
_WARNINGS = {
    NoHint.SEVERAL_SOLUTIONS: "it has several solutions",
    NoHint.NO_SOLUTION: "it has no solution",
    NoHint.OUT_OF_TIME: "the time ran out; allow a longer timeout",
    NoHint.TRIDDLER: "printed hints do not apply to a triddler",
}
# Every puzzle ends with few lines left, and a move among so few is not hard to find.
_NEARLY_DONE = 0.9


class _Moment(NamedTuple):
    """Only these lines have a move at some level, and none has an easier one."""

    board: WorkingBoard
    lines: list[int]


def hints_by_number(
    items: Iterable[Item], timeout: float | None, warn: Warn
) -> dict[int, PuzzleHints]:
    """Gives each puzzle `timeout` seconds, and names any that is left without a hint."""
    found = {}
    for item in items:
        start, hardest = found[item.number] = hints_for(item.puzzle, Limits(timeout))
        if isinstance(hardest, NoHint) and hardest in _WARNINGS:
            lacking = "hints" if start is hardest else "hint for its hardest moment"
            warn(f"Puzzle {item.number} has no {lacking}, as {_WARNINGS[hardest]}.")
    # A book of triddlers gets no pages of hints, so that its cover does not promise any.
    return {} if all(hints.start is NoHint.TRIDDLER for hints in found.values()) else found


def hints_for(puzzle: Puzzle, limits: Limits) -> PuzzleHints:
    """If the time runs out, a start that was found by then is kept."""
    if puzzle.variant is Variant.TRIDDLER:
        return PuzzleHints(NoHint.TRIDDLER, NoHint.TRIDDLER)
    start: PrintedHint = NoHint.OUT_OF_TIME
    try:
        with Solver(puzzle) as solver:
            result = solver.solve(limits)
            if fault := _FAULTS.get(result.verdict):
                return PuzzleHints(fault, fault)
            if result.verdict is not Verdict.UNIQUE:
                raise LimitError
            board, solution = WorkingBoard(puzzle, limits=limits), result.solutions[0]
            if board.is_finished:
                return PuzzleHints(NoHint.NOT_NEEDED, NoHint.NOT_NEEDED)
            start = opening(board) or _first_move(board, solver, solution)
            return PuzzleHints(start, _hardest_moment(board, solver, solution))
    except LimitError:
        return PuzzleHints(start, NoHint.OUT_OF_TIME)


def _first_move(board: WorkingBoard, solver: Solver, solution: Grid) -> PrintedHint:
    """Finds the start of a puzzle in which no clue paints a cell by itself."""
    for level in LINE_LEVELS:
        if lines := _lines_with_a_move(board, level):
            return line_hint(board, solver, lines, level)
    return lookahead_hint(board, solver) or reveal(board, solver, solution)


def _hardest_moment(board: WorkingBoard, solver: Solver, solution: Grid) -> PrintedHint:
    """Finds the narrowest of the moments that need the highest level.

    Beyond line logic it takes the first of them. A trial leans on much of the grid, which cannot be
    shown, and only at the first stall does every player have the same marks.
    """
    level = _grade(solver, board.limits)
    if level is Level.SEARCH:
        return reveal(stalled(board, solver, Level.LOOKAHEAD), solver, solution)
    if level is Level.LOOKAHEAD:
        hint = lookahead_hint(stalled(board, solver, Level.EXPERT), solver)
        assert hint, "lookahead finishes the puzzle"
        return hint
    moments = _rounds(board, solution) if level is Level.EASY else _stalls(board, solver, level)
    narrowest = _narrowest(moments)
    if narrowest is None:
        return NoHint.NOT_NEEDED
    return line_hint(narrowest.board, solver, narrowest.lines, level)


def _grade(solver: Solver, limits: Limits) -> Level:
    solver.forget_deductions()
    for level in (*LINE_LEVELS, Level.LOOKAHEAD):
        if solver.deduce(level.rank, limits) is Status.FOUND:
            return level
    return Level.SEARCH


def _narrowest(moments: Iterator[_Moment]) -> _Moment | None:
    """Returns the first moment with the fewest moves. A late one counts only if it is the first."""
    narrowest = next(moments, None)
    while narrowest and len(narrowest.lines) > 1 and (moment := next(moments, None)):
        if share_done(moment.board) > _NEARLY_DONE:
            break
        if len(moment.lines) < len(narrowest.lines):
            narrowest = moment
    return narrowest


def _rounds(board: WorkingBoard, solution: Grid) -> Iterator[_Moment]:
    """Makes every easy move at once, and yields the moment after each such round.

    It stops when the picture is painted, since a player need not draw the last crosses.
    """
    to_paint = sum(cell != BLANK for row in solution for cell in row)
    lines = _lines_with_a_move(board, Level.EASY)
    while True:
        moves = [Elimination(line, board.states[line].lost_at(Level.EASY)) for line in lines]
        board = board.copy()
        for move in moves:
            board.write(*move)
        rows = (board.states[row] for row in board.geometry.rows)
        if sum((row.filled & ~row.open).bit_count() for row in rows) == to_paint:
            return
        lines = _lines_with_a_move(board, Level.EASY)
        assert lines, "the easy level finishes the puzzle"
        yield _Moment(board, lines)


def _stalls(board: WorkingBoard, solver: Solver, level: Level) -> Iterator[_Moment]:
    """Solves as `explain` does, and yields each moment at which the lower levels have no move."""
    lower = LINE_LEVELS[level.rank - 1]
    while not (board := stalled(board, solver, lower)).is_finished:
        yield _Moment(board.copy(), _lines_with_a_move(board, level))
        move = board.easiest_move()
        assert move, "this level finishes the puzzle"
        board.write(move.line, move.lost)


def _lines_with_a_move(board: WorkingBoard, level: Level) -> list[int]:
    board.limits.check()
    return [
        line
        for line, state in enumerate(board.states)
        if state.open and board.clues[line] is not None and any(state.lost_at(level))
    ]
