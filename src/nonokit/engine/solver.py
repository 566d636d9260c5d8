"""The live solver: a puzzle loaded into the core."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from operator import and_
from typing import NamedTuple

from nonokit.clues import Clue, Line
from nonokit.engine.base import MISFIT, BaseSolver, Helpers, Status
from nonokit.engine.binding import core
from nonokit.engine.encoding import (
    decode_cells,
    decode_grid,
    decode_planes,
    empty_planes,
    encode_clue,
    encode_planes,
    encode_puzzle,
    encode_text,
)
from nonokit.engine.limits import MEMORY, SLICE, Limits
from nonokit.engine.options import Settings
from nonokit.errors import EngineError, OutOfMemoryError
from nonokit.grid import Grid, Planes, misfits, to_planes
from nonokit.puzzle import Puzzle, geometry_of, grid_of, packed_clues, starting_planes, with_clues

# The constants of core/nonokit.h.
_OUT_OF_MEMORY, _BAD_PUZZLE, _BAD_SOLUTION = 5, 6, 7
_SEED, _MAX_SWEEPS, _MEGABYTES, _RACER, _HASTY = range(5)
_SPENT, _FAILED_LINE, _SWEEPS, _FIRST_SWEEP, _OPEN, _TIGHTEST, *_STATISTICS = range(10)
_SOLUTION, _CERTAIN, _DEDUCED = range(3)
_EXPERT, _SURVEY = 3, 6
_MAX_REFUTED = 16
_LARGEST = 2**31 - 1
_SHORT_LIST = 256  # Most answers fit in so many numbers, and so take only one call.
_STATUSES = tuple(Status)


class Statistics(NamedTuple):
    decisions: int
    conflicts: int
    dives: int
    learnt_clauses: int
    """Those that it still holds."""


class Solver(BaseSolver):
    """It searches and deduces, each on a grid of its own.

    Assuming, retracting or changing a clue starts both again, on the puzzle as it then stands.
    Levels of deduction are given by their rank. One thread may use it at a time.
    """

    _handle = None

    def __init__(self, puzzle: Puzzle, settings: Settings | None = None, racer: int = 0) -> None:
        super().__init__(settings := settings or Settings())
        self._core, self._loaded, self._memory = core(), puzzle, MEMORY
        self._geometry = geometry_of(puzzle)
        self._spare_plane: array[int] | None = None
        self._changed: dict[Line, Clue | None] = {}
        self._assumed: list[Planes] = []  # each with those before it
        numbers = encode_puzzle(puzzle)
        self._handle = self._core.nk_new(numbers, len(numbers))
        if not self._handle:
            raise self._out_of_memory()
        if settings.seed or racer:
            self._core.nk_set(self._handle, _SEED, (settings.seed + 2**31) % 2**32 - 2**31)
            self._core.nk_set(self._handle, _RACER, racer)
        if settings.wanted == 1:
            self._core.nk_set(self._handle, _HASTY, True)
        if settings.max_sweeps is not None:
            self._core.nk_set(self._handle, _MAX_SWEEPS, min(settings.max_sweeps, _LARGEST))

    def close(self) -> None:
        handle, self._handle = self._handle, None
        if handle:
            self._core.nk_free(handle)

    __del__ = close

    # Changing the question.

    @property
    def puzzle(self) -> Puzzle:
        """With its clues as they now stand, and without the assumptions."""
        if self._changed:
            clues = list(self._loaded.clues)
            while self._changed:
                line, clues[self._geometry.number(line)] = self._changed.popitem()
            self._loaded = with_clues(self._loaded, clues)
        return self._loaded

    def change_clues(self, clues: Mapping[Line, Clue | None]) -> None:
        numbers, geometry, symbols = array("I"), self._geometry, self._loaded.symbols
        for line, clue in clues.items():
            numbers.append(geometry.number(line))
            numbers += encode_clue(clue, symbols)
        self._core.nk_change_clues(self._handle, numbers, len(numbers))
        self._changed.update(clues)
        self._start_again()

    def assume(self, planes: Planes) -> None:
        """Confines the cells to these planes too, until they are retracted."""
        before = self._assumed[-1] if self._assumed else planes
        self._assumed.append(tuple(map(and_, planes, before)))
        self._send_assumptions()

    def retract(self) -> None:
        """Takes back the latest assumption."""
        self._assumed.pop()
        self._send_assumptions()

    @contextmanager
    def assuming(self, planes: Planes) -> Iterator[None]:
        self.assume(planes)
        try:
            yield
        finally:
            self.retract()

    def _send_assumptions(self) -> None:
        planes = encode_planes(self._assumed[-1], self._loaded) if self._assumed else None
        self._core.nk_assume(self._handle, planes)
        self._start_again()

    # Searching.

    def certain(self) -> Grid:
        return grid_of(self._planes(_CERTAIN), self._loaded)

    def sweeps(self, limits: Limits) -> tuple[int, int]:
        """How many sweeps decide something, and how many cells are known after the first."""
        while not (self._stalled or self._exhausted or self._logic_limit):
            limits.check()
            self._step(limits)
        return self._get(_SWEEPS), self._get(_FIRST_SWEEP)

    def statistics(self) -> Statistics:
        return Statistics(*map(self._get, _STATISTICS))

    def _run(self, limits: Limits) -> tuple[Status, int]:
        if limits.memory != self._memory:
            self._memory = limits.memory
            self._core.nk_set(self._handle, _MEGABYTES, min(limits.memory, _LARGEST))
        # Line logic mostly ends within these 200 units, sooner than threads could change places.
        if self._work == 0:
            return self._news(self._core.nk_run_briefly(self._handle, min(limits.slice(), 200)))
        return self._news(self._core.nk_run(self._handle, limits.slice()))

    def _solution(self) -> Grid:
        return self._decided(_SOLUTION)

    def _fits(self, grid: Grid) -> bool:
        puzzle, size = self.puzzle, (grid.width, grid.height)
        cells, (lengths, letters) = encode_text("".join(grid.rows)), packed_clues(puzzle)
        clues, geometry = (lengths, encode_text(letters), len(lengths)), self._geometry
        if geometry.bend is None:
            meets = self._core.nk_meets_clues(cells, *size, *clues)
        else:
            outline = (*size, len(geometry.directions[1]), geometry.bend)
            meets = self._core.nk_meets_triddler_clues(cells, *outline, *clues)
        if not meets or size != (puzzle.width, puzzle.height):
            return False
        confined = self._assumed[-1:] + ([starting_planes(puzzle)] if puzzle.givens else [])
        return not any(misfits(grid, planes, puzzle.symbols) for planes in confined)

    def _failed_line(self) -> int | None:
        return None if (line := self._get(_FAILED_LINE)) < 0 else line

    # Deducing.

    def deduce(self, level: int, limits: Limits) -> Status:
        """Applies a level's rules to what is deduced so far, until they have nothing to add.

        FOUND if that decides every cell, and EXHAUSTED if a clue cannot be met.
        """
        status = Status.PAUSED
        while status is Status.PAUSED:
            limits.check()
            status, work = self._news(self._core.nk_deduce(self._handle, level, limits.slice()))
            limits.spend(work)
        return status

    def forget_deductions(self) -> None:
        self._core.nk_begin_deducing(self._handle, False)

    def deduced_planes(self) -> Planes:
        return self._planes(_DEDUCED)

    def deduced_grid(self) -> Grid:
        """Only the cells that are decided, without the colours that the others have lost."""
        return self._decided(_DEDUCED)

    def open_cells(self) -> int:
        """The set of the cells that deducing has left undecided."""
        # A picture under repair asks this many thousands of times a second.
        plane = self._spare_plane = self._spare_plane or empty_planes(1, self._loaded)
        self._core.nk_open_cells(self._handle, _DEDUCED, plane)
        return decode_cells(plane)

    def parts(self, limits: Limits) -> list[list[int]]:
        """Starts deducing again, and sorts the cells that line logic leaves open, fewest first.

        A solution is any choice of one filling for each part.
        """
        self.forget_deductions()
        self.deduce(_EXPERT, limits)
        firsts = array("i", bytes(4 * self._loaded.width * self._loaded.height))
        self._core.nk_parts(self._handle, firsts)
        parts: dict[int, list[int]] = {}
        for cell, first in enumerate(firsts):
            if first >= 0:
                parts.setdefault(first, []).append(cell)
        return sorted(parts.values(), key=len)

    def tightest(self, level: int, limits: Limits) -> int:
        """Starts deducing again, and finds the fewest lines that offer a move at this level."""
        self._core.nk_begin_deducing(self._handle, True)  # each round's lines move at once
        self.deduce(level, limits)
        return max(0, self._get(_TIGHTEST))

    def refutable(self, limits: Limits) -> list[tuple[int, int, int]]:
        """Row, column and colour of the guesses that line logic refutes soonest."""
        self.deduce(_SURVEY, limits)
        found = array("i", bytes(12 * _MAX_REFUTED))
        count = self._core.nk_refuted(self._handle, found)
        return list(zip(found[::3], found[1::3], found[2::3], strict=True))[:count]

    # The core's questions, which engine/questions.py asks.

    def ask(self, question: int, solutions: Sequence[Grid] = ()) -> None:
        """Starts on a question about the puzzle with the cells that are assumed."""
        words = array("I")
        for solution in solutions:
            words += encode_planes(to_planes(solution, self._loaded.symbols), self._loaded)
        self._core.nk_ask(self._handle, question, words or None, len(solutions))

    def work_on(self, question: int, limits: Limits) -> Status:
        """FOUND once the answer is whole, or EXHAUSTED if a clue cannot be met."""
        status = Status.PAUSED
        while status is Status.PAUSED or status is Status.STALLED:
            limits.check()
            status, work = self._news(self._core.nk_work_on(self._handle, question, limits.slice()))
            limits.spend(work)
        return status

    def answer(self, question: int, which: int) -> "array[int]":
        """One of the lists that make up an answer, as far as it is known."""
        numbers = array("i", bytes(4 * _SHORT_LIST))
        length = self._core.nk_answer(self._handle, question, which, numbers, len(numbers))
        if length > len(numbers):
            numbers = array("i", bytes(4 * length))
            self._core.nk_answer(self._handle, question, which, numbers, length)
        return numbers[:length]

    # Racing.

    def _race(self, limits: Limits) -> Helpers | None:
        # A count would see a solution once for each racer, and a budget must be repeatable.
        if self.settings.counting or limits.work_left < inf or self._assumed:
            return None
        # Each racer takes the search's memory again, which on a huge grid is slow even to free.
        puzzle = self._loaded
        small_enough = puzzle.width * puzzle.height * len(puzzle.symbols) <= 500_000
        if not (small_enough and self._stalled and self._work > SLICE):
            return None
        from nonokit.engine.race import Race

        return Race(self, lambda racer: Solver(self.puzzle, self.settings, racer), limits)

    def run_for(self, leader: BaseSolver, limits: Limits) -> None:
        """Works for one slice, and gives the news to the solver that it races."""
        status, work = self._run(limits)
        self._work += work
        leader._note(status, self)

    def export_clauses(self) -> "array[int]":
        """What this solver has learnt, since it was last asked, that other racers could use."""
        clauses = array("i", bytes(4 << 15))
        return clauses[: self._core.nk_export_clauses(self._handle, clauses, len(clauses))]

    def import_clauses(self, clauses: "array[int]") -> None:
        self._core.nk_import_clauses(self._handle, clauses, len(clauses))

    def _get(self, figure: int) -> int:
        return int(self._core.nk_get(self._handle, figure))

    def _news(self, status: int) -> tuple[Status, int]:
        if status == _OUT_OF_MEMORY:
            raise self._out_of_memory()
        if status == _BAD_SOLUTION:
            raise EngineError(MISFIT)
        if status == _BAD_PUZZLE:
            raise EngineError("the native engine refused the puzzle, which is a bug in nonokit")
        return _STATUSES[status], self._core.nk_get(self._handle, _SPENT)

    def _decided(self, grid: int) -> Grid:
        colors = array("B", bytes(self._loaded.width * self._loaded.height))
        self._core.nk_cells(self._handle, grid, colors)
        return decode_grid(colors, self._loaded)

    def _planes(self, grid: int) -> Planes:
        words = empty_planes(len(self._loaded.symbols), self._loaded)
        self._core.nk_planes(self._handle, grid, words)
        return decode_planes(words, self._loaded)

    def _out_of_memory(self) -> OutOfMemoryError:
        return OutOfMemoryError(
            f"the solver ran out of memory (its memory budget is {self._memory:,} MB)"
        )
