"""Which argument to make: along an edge if there is one, and there the best for its length."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from nonokit.engine.solver import Solver
from nonokit.logic.across.block_trials import Trials
from nonokit.logic.across.chains import look_ahead
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.edge_logic import edge_logic
from nonokit.logic.across.smiles import smile_logic
from nonokit.logic.across.summing import summing
from nonokit.logic.across.two_way import two_way_logic
from nonokit.logic.levels import Level
from nonokit.logic.line.state import cover
from nonokit.logic.working_board import Elimination, WorkingBoard

# A search stops after this many trials. A 30×30 grid seldom has as many.
_MOST_TRIALS = 3_000
# Away from the edges, the search stops when it has this many arguments to choose from. It also
# stops sooner for each one that it has, by counting every trial as so many more.
_ENOUGH_ARGUMENTS = 3
_EXTRA_COST_PER_ARGUMENT = 30
# Four times the gain is worth twice the words.
_POWER_OF_GAIN = 0.5

_Block = tuple[int, int]
"""A block is given by its line and its place in that line's clue."""


def best_deduction(board: WorkingBoard, solver: Solver) -> Deduction | None:
    """Returns None if neither a named technique nor lookahead decides anything."""
    search, gain = _BlockSearch(board), partial(_gain, board, solver)
    found = [*smile_logic(board), *summing(board), *search.among(_movable(board, _edges(board)))]
    if not found:
        with solver.assuming(board.planes()):
            refutable = solver.refutable(board.limits)
        # The guesses that fail soonest show where to look first.
        blocks = chain(_covering(board, refutable), _movable(board, range(len(board.lines))))
        found = [*search.among(blocks, _ENOUGH_ARGUMENTS)] or [*look_ahead(board, refutable, gain)]
    if len(found) > 1:
        return max(
            found, key=lambda each: gain(each.concluded) ** _POWER_OF_GAIN / each.words_needed
        )
    return found[0] if found else None


class _BlockSearch:
    """This looks for edge logic and two-way logic, and tries no block twice."""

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
                left -= len(trials)
                if enough is not None:
                    left -= len(trials) * found * _EXTRA_COST_PER_ARGUMENT
                if left < 0 or found == enough:
                    return


def _edges(board: WorkingBoard) -> list[int]:
    """Returns the outermost lines that are not finished."""
    unfinished = [line for line, state in enumerate(board.states) if state.open]
    rows = sum(line in board.geometry.rows for line in unfinished)
    return [unfinished[i] for i in (0, rows - 1, rows, -1)]


def _movable(board: WorkingBoard, lines: Iterable[int]) -> Iterator[_Block]:
    """Yields the blocks of these lines that can still move."""
    for line in lines:
        if board.states[line].open:
            for block, places in enumerate(board.states[line].places()):
                if places.bit_count() > 1:
                    yield line, block


def _covering(board: WorkingBoard, guesses: list[tuple[int, int, int]]) -> Iterator[_Block]:
    for row, column, _ in guesses:
        for line, position in (row, column), board.crossing(row, column):
            state = board.states[line]
            for _, block in _movable(board, [line]):
                if cover(state.places()[block], state.blocks[block].length) >> position & 1:
                    yield line, block


def _gain(board: WorkingBoard, solver: Solver, eliminations: list[Elimination]) -> float:
    """Counts the cells that an argument decides, twice, and those that line logic then does."""
    after = board.copy()
    for elimination in eliminations:
        after.write(*elimination)
    with solver.assuming(after.planes()):
        solver.deduce(Level.EXPERT.rank, board.limits)
        left = solver.open_cells().bit_count()
    return 0.5 + (board.open_cells - after.open_cells) + (board.open_cells - left)
