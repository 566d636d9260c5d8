"""Which argument to make: along an edge if there is one, and there the best for its length."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from nonokit.engine.solver import UNDECIDED, Solver
from nonokit.logic.across.block_trials import Trials
from nonokit.logic.across.chains import look_ahead
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.edge_logic import edge_logic
from nonokit.logic.across.smiles import smile_logic
from nonokit.logic.across.summing import summing
from nonokit.logic.across.two_way import two_way_logic
from nonokit.logic.line.state import cover
from nonokit.logic.steps import Level
from nonokit.logic.working_board import Elimination, WorkingBoard

# Trials in one search away from the edges. A 30×30 grid seldom has as many.
_MOST_TRIALS = 3_000
_ENOUGH = 3  # arguments to choose from, away from the edges
_KEENNESS = 0.5  # four times the gain is worth twice the words

_Block = tuple[int, int]
"""A line, and the index of one of its blocks."""


def best_deduction(board: WorkingBoard, solver: Solver) -> Deduction | None:
    """None if neither a named technique nor lookahead decides anything."""
    search, gain = _Search(board), partial(_gain, board, solver)
    found = [*smile_logic(board), *summing(board), *search.among(_blocks(board, _edges(board)))]
    if not found:
        with solver.assuming(board.planes()):
            refutable = solver.refutable(board.limits)
        # The guesses that fail soonest show where to look first.
        blocks = chain(_covering(board, refutable), _blocks(board, range(len(board.lines))))
        found = [*search.among(blocks, _ENOUGH)] or [*look_ahead(board, refutable, gain)]
    if len(found) > 1:
        return max(found, key=lambda each: gain(each.concluded) ** _KEENNESS / each.burden)
    return found[0] if found else None


class _Search:
    def __init__(self, board: WorkingBoard) -> None:
        self._board, self._trials = board, Trials(board)
        self._tried: set[_Block] = set()

    def among(self, blocks: Iterable[_Block], enough: int | None = None) -> Iterator[Deduction]:
        left, found = _MOST_TRIALS, 0
        for block in blocks:
            if block not in self._tried:
                self._tried.add(block)
                trials = [*self._trials.each_place(*block)]
                for technique in edge_logic, two_way_logic:
                    for deduction in technique(self._board, trials):
                        found += 1
                        yield deduction
                left -= len(trials) * (1 + 30 * found * (enough is not None))
                if left < 0 or found == enough:
                    return


def _edges(board: WorkingBoard) -> list[int]:
    """The outermost lines that are not finished."""
    unfinished = [line for line, state in enumerate(board.states) if state.open]
    rows = sum(line < board.puzzle.height for line in unfinished)
    return [unfinished[i] for i in (0, rows - 1, rows, -1)]


def _blocks(board: WorkingBoard, lines: Iterable[int]) -> Iterator[_Block]:
    """Those that can still move."""
    for line in lines:
        if board.states[line].open:
            for block, places in enumerate(board.states[line].places()):
                if places & places - 1:
                    yield line, block


def _covering(board: WorkingBoard, guesses: list[tuple[int, int, int]]) -> Iterator[_Block]:
    for row, column, _ in guesses:
        for line, position in (row, column), board.crossing(row, column):
            state = board.states[line]
            for _, block in _blocks(board, [line]):
                if cover(state.places()[block], state.blocks[block].length) >> position & 1:
                    yield line, block


def _gain(board: WorkingBoard, solver: Solver, eliminations: list[Elimination]) -> float:
    """The cells that an argument decides, and those that line logic then does."""
    after = board.copy()
    for elimination in eliminations:
        after.write(*elimination)
    with solver.assuming(after.planes()):
        solver.deduce(Level.EXPERT.rank, board.limits)
        left = solver.deduced_cells().count(UNDECIDED)
    return 0.5 + (board.open_cells - after.open_cells) + (board.open_cells - left)
