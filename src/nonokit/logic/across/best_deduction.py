"""Which argument to make: the easiest to follow that a bounded search finds."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import chain
from math import inf

from nonokit.engine.solver import Solver
from nonokit.logic.across.block_trials import Trials
from nonokit.logic.across.chains import LACK_OF_A_PATTERN, look_ahead
from nonokit.logic.across.deductions import Deduction
from nonokit.logic.across.edge_logic import edge_logic
from nonokit.logic.across.smiles import smile_logic
from nonokit.logic.across.summing import summing
from nonokit.logic.across.two_way import two_way_logic
from nonokit.logic.levels import Level
from nonokit.logic.line.cell_sets import cover
from nonokit.logic.working_board import Elimination, WorkingBoard

# A search stops after this many trials. A 30×30 grid seldom has as many.
_MOST_TRIALS = 3_000
# Once it has an argument or a refuted guess, it makes only this many more to find an easier one.
_TRIALS_FOR_AN_EASIER = 400
# Finding an argument's difficulty takes long, so each stage of a search does it only this often.
_MOST_WEIGHED = 12
# One supposition with three plain crossing lines and a plain fault is about this difficult.
_EASY_ENOUGH = 9
# An argument may be about 4% harder for each doubling of the cells that it unlocks. That settles
# near ties, so that a solve does not creep along an edge when it has no need to.
_POWER_OF_GAIN = 0.06
_FINDERS = {"smile logic": smile_logic, "summing": summing}

_Block = tuple[int, int]
"""A block is given by its line and its place in that line's clue."""


def best_deduction(board: WorkingBoard, solver: Solver) -> Deduction | None:
    """Returns None if neither a named technique nor lookahead decides anything."""
    search, choice = _BlockSearch(board), _Choice(board, solver)
    # Each named technique relies on there being just one line across each cell of another.
    if not board.is_rectangle:
        choice.weigh(look_ahead(board, _refutable(board, solver)))
        return choice.best
    at_edges = search.among(movable_blocks(board, edges(board)), _MOST_TRIALS)
    choice.weigh([*smile_logic(board), *summing(board), *at_edges])
    if choice.cost > _EASY_ENOUGH:
        refutable = _refutable(board, solver)
        # The guesses that fail soonest show where to look first.
        blocks = chain(_covering(board, refutable), movable_blocks(board, range(len(board.lines))))
        trials = _TRIALS_FOR_AN_EASIER if choice.best or refutable else _MOST_TRIALS
        choice.weigh(search.among(blocks, trials))
        if choice.cost > _EASY_ENOUGH + LACK_OF_A_PATTERN:
            choice.weigh(look_ahead(board, refutable))
    return choice.best


def _refutable(board: WorkingBoard, solver: Solver) -> list[tuple[int, int, int]]:
    with solver.assuming(board.planes()):
        return solver.refutable(board.limits)


def may_offer(board: WorkingBoard, technique: str) -> bool:
    """Quickly turns away a board that lacks the pattern which a technique needs."""
    return technique not in _FINDERS or any(_FINDERS[technique](board))


class _Choice:
    """This keeps the best argument so far. Its cost is its difficulty, less a little for gain."""

    def __init__(self, board: WorkingBoard, solver: Solver) -> None:
        self._board, self._solver = board, solver
        self.best: Deduction | None = None
        self.cost = inf

    def weigh(self, found: Iterable[Deduction]) -> None:
        for deduction in nsmallest(_MOST_WEIGHED, found, key=lambda each: each.least_difficulty):
            worth = _gain(self._board, self._solver, deduction.concluded) ** _POWER_OF_GAIN
            if deduction.least_difficulty / worth >= self.cost:
                continue
            if (cost := deduction.difficulty() / worth) < self.cost:
                self.best, self.cost = deduction, cost


class _BlockSearch:
    """This looks for edge logic and two-way logic, and tries no block twice."""

    def __init__(self, board: WorkingBoard) -> None:
        self._board, self._trials = board, Trials(board)
        self._tried: set[_Block] = set()

    def among(self, blocks: Iterable[_Block], most_trials: int) -> Iterator[Deduction]:
        for block in blocks:
            if block not in self._tried:
                self._tried.add(block)
                trials = [*self._trials.each_place(*block)]
                yield from edge_logic(self._board, trials)
                yield from two_way_logic(self._board, trials)
                most_trials -= len(trials)
                if most_trials < 0:
                    return


def edges(board: WorkingBoard) -> list[int]:
    """Returns the outermost lines that are not finished."""
    unfinished = [line for line, state in enumerate(board.states) if state.open]
    rows = sum(line in board.geometry.rows for line in unfinished)
    return [unfinished[i] for i in (0, rows - 1, rows, -1)]


def movable_blocks(board: WorkingBoard, lines: Iterable[int]) -> Iterator[_Block]:
    """Yields the blocks that can still move, in those of the lines that have a plain clue."""
    for line in lines:
        if board.states[line].open and board.states[line].is_plain:
            for block, places in enumerate(board.states[line].places()):
                if places.bit_count() > 1:
                    yield line, block


def _covering(board: WorkingBoard, guesses: list[tuple[int, int, int]]) -> Iterator[_Block]:
    for row, column, _ in guesses:
        for line, position in (row, column), board.crossing(row, column):
            state = board.states[line]
            for _, block in movable_blocks(board, [line]):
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
