"""What there is to say of a player's mark: what it breaks, what decides it, or what else fits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nonokit.bitsets import positions
from nonokit.drawing.figures.figure import Bar, Figure, Kind, Track
from nonokit.engine.base import Status
from nonokit.engine.limits import Limits
from nonokit.engine.result import Verdict
from nonokit.engine.solver import Solver
from nonokit.grid import UNKNOWN, Grid
from nonokit.logic.across.chains import look_ahead
from nonokit.logic.contradictions import contradiction
from nonokit.logic.levels import Level
from nonokit.logic.line.arrangements import Spans, arrangements, spans_of_arrangements
from nonokit.logic.line.state import LineState
from nonokit.logic.scenes import Scene, scenes_of
from nonokit.logic.steps import Mark, Step
from nonokit.logic.working_board import WorkingBoard
from nonokit.puzzle import Puzzle


class Clash(NamedTuple):
    marks: tuple[Mark, ...]
    """These break the line, and would not if any of them were left out."""
    line: int
    board: WorkingBoard
    """This board has those marks."""


def is_line(puzzle: Puzzle) -> bool:
    return 1 in (puzzle.width, puzzle.height)


def new_marks(board: WorkingBoard, grid: Grid) -> list[Mark]:
    return [
        Mark(row, column, grid[row, column])
        for row in board.geometry.rows
        for column in positions(board.states[row].open)
        if grid[row, column] != UNKNOWN
    ]


def marked(board: WorkingBoard, marks: Iterable[Mark]) -> WorkingBoard:
    """Returns a copy of the board with these marks."""
    copy = board.copy()
    for row, column, value in marks:
        copy.write(row, copy.states[row].paint(copy.symbols.index(value), 1 << column))
    return copy


def cell_name(board: WorkingBoard, mark: Mark) -> str:
    if board.puzzle.width == 1:
        return f"the cell in row {mark.row + 1}"
    return f"the cell in column {mark.column + 1}"


def state_name(board: WorkingBoard, mark: Mark) -> str:
    return board.names[board.symbols.index(mark.value)]


def certain_cells(puzzle: Puzzle) -> Grid:
    """Returns all that follows in a puzzle that has one solution, or in a line by itself."""
    with Solver(puzzle) as solver:
        result = solver.solve(Limits())
        if result.verdict is Verdict.UNIQUE:
            return result.solutions[0]
        solver.deduce(Level.EXPERT.rank, Limits())
        return solver.deduced_grid()


def clash(board: WorkingBoard, sure: Sequence[Mark], doubted: Sequence[Mark]) -> Clash | None:
    """Finds a line that the doubted marks break, with as few of them as it takes."""
    board = marked(board, sure)
    alone = ([mark] for mark in doubted if marked(board, [mark]).broken_line() is not None)
    blamed = next(alone, [*doubted])
    for mark in reversed(blamed):
        others = [other for other in blamed if other != mark]
        if marked(board, others).broken_line() is not None:
            blamed = others
    broken = marked(board, blamed)
    line = broken.broken_line()
    return None if line is None else Clash(tuple(blamed), line, broken)


def deciding_step(board: WorkingBoard, mark: Mark) -> Step | None:
    """Returns the plainest step by which the mark's row or column alone decides it."""
    steps = []
    for line, position in _lines_through(board, mark):
        trial, step = board.copy(), None
        wanted = trial.states[line].paint(trial.symbols.index(mark.value), 1 << position)
        while ranked := trial.lowest_move(line, wanted):
            step = trial.take(ranked)
        if step and not trial.states[line].open >> position & 1:
            steps.append(step)
    return min(steps, key=lambda step: step.level.rank, default=None)


def counterexample(board: WorkingBoard, mark: Mark) -> Figure:
    """Draws an arrangement without the mark, in its row if that has a clue. There must be one."""
    line, position = _lines_through(board, mark)[0]
    state, symbols, color = board.states[line], board.symbols, board.symbols.index(mark.value)
    ways = zip(spans_of_arrangements(state), arrangements(state), strict=True)
    spans = next(spans for spans, painted in ways if not painted[color] >> position & 1)
    cells = tuple(board.mark(line, i).value for i in range(state.size))
    return Figure(
        puzzle=board.puzzle,
        line=board.lines[line],
        clue=board.clues[line],
        names=dict(zip(symbols, board.names, strict=True)),
        cells=(*cells[:position], mark.value, *cells[position + 1 :]),
        lit=tuple(range(len(state.blocks))),
        done=(),
        leaned_on=(position,),
        barred={},
        tracks=(Track("way", "it could also be like this", _bars(state, spans, symbols)),),
        targets={},
        concluded=False,
    )


def _bars(state: LineState, spans: Spans, symbols: str) -> tuple[Bar, ...]:
    return tuple(
        Bar(start, end - start, symbols[state.blocks[j].color], Kind.LIT, j)
        for j, (start, end) in enumerate(spans)
    )


def _lines_through(board: WorkingBoard, mark: Mark) -> list[tuple[int, int]]:
    """Returns each line through a mark that has a clue, with the mark's position along it."""
    both = (mark.row, mark.column), board.crossing(mark.row, mark.column)
    return [(line, position) for line, position in both if board.clues[line] is not None]


def is_refuted(board: WorkingBoard, mark: Mark) -> bool:
    """Tells whether line logic follows a mark to a contradiction."""
    with Solver(board.puzzle) as solver, solver.assuming(marked(board, [mark]).planes()):
        return solver.deduce(Level.EXPERT.rank, Limits()) is Status.EXHAUSTED


def refutation(board: WorkingBoard, mark: Mark) -> list[Scene]:
    """Follows a mark to the line that the last scene breaks. There is none if that takes search."""
    if not is_refuted(board, mark):
        return []
    if not board.easiest_move():
        (argument,) = look_ahead(board, [(mark.row, mark.column, board.symbols.index(mark.value))])
        return scenes_of(argument.make_step(board.copy()))[:-1]
    # Where many lines have moves, a chain would mostly be steps that have no bearing on the mark.
    trial = marked(board, [mark])
    while (line := trial.broken_line()) is None and (move := trial.easiest_move()):
        trial.write(move.line, move.lost)
    assert line is not None, "line logic refutes the mark"
    follows = tuple(each for each in new_marks(board, trial.grid()) if each != mark)
    words = f"With your mark, the lines would lead to the small marks. {contradiction(trial, line)}"
    return [Scene(words, supposed=(mark,), follows=follows, broken=board.lines[line])]
