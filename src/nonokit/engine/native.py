"""The native engine: puzzles into the core's numbers, and its answers back into grids."""

from array import array
from operator import itemgetter

from nonokit.engine.binding import core
from nonokit.engine.options import Settings
from nonokit.engine.solver import Status
from nonokit.errors import EngineError, OutOfMemoryError
from nonokit.grid import UNKNOWN, Grid, from_masks, to_masks
from nonokit.puzzle import Puzzle

# The constants of core/nonokit.h.
COLOR_SHIFT, UNDECIDED = 20, 255
OUT_OF_MEMORY, _BAD_PUZZLE = 5, 6
_SEED, _MAX_SWEEPS, _MEGABYTES, _RACER = range(4)
SPENT, _FAILED_LINE, _SWEEPS, _FIRST_SWEEP, _OPEN, _TIGHTEST = range(6)
_SOLUTION, _CERTAIN, DEDUCED = range(3)
SURVEY, _MAX_REFUTED = 5, 16
_LARGEST = 2**31 - 1
_length = itemgetter(0)


def encode(puzzle: Puzzle) -> "array[int]":
    """The numbers that `nk_new` reads."""
    colors = puzzle.symbols[1:]
    offset = {color: i << COLOR_SHIFT for i, color in enumerate(colors)}
    numbers = [puzzle.width, puzzle.height, len(colors)]
    for clue in puzzle.rows + puzzle.columns:
        numbers.append(-1 if clue is None else len(clue))
        if len(colors) == 1:
            numbers += map(_length, clue or ())
        else:
            numbers += [length + offset[color] for length, color in clue or ()]
    anything = 2 ** len(puzzle.symbols) - 1
    givens = [
        (r, c, _signed(mask), _signed(mask >> 32))
        for r, row in enumerate(to_masks(puzzle.givens, puzzle.symbols) if puzzle.givens else ())
        for c, mask in enumerate(row)
        if mask != anything
    ]
    numbers.append(len(givens))
    for given in givens:
        numbers += given
    return array("i", numbers)


def _signed(number: int) -> int:
    """The low 32 bits, as the core's signed integer."""
    return (number + 2**31) % 2**32 - 2**31


class NativeSolver:
    def __init__(self, puzzle: Puzzle, settings: Settings, racer: int = 0) -> None:
        self._handle = None
        self._core, self._puzzle, self._memory = core(), puzzle, settings.memory
        self.work = 0
        numbers = encode(puzzle)
        self._handle = self._core.nk_new(numbers, len(numbers))
        if not self._handle:
            raise self._out_of_memory()
        sweeps = -1 if settings.max_sweeps is None else min(settings.max_sweeps, _LARGEST)
        self._core.nk_set(self._handle, _SEED, _signed(settings.seed))
        self._core.nk_set(self._handle, _MAX_SWEEPS, sweeps)
        self._core.nk_set(self._handle, _MEGABYTES, min(settings.memory, _LARGEST))
        self._core.nk_set(self._handle, _RACER, racer)

    def run(self, work: int) -> Status:
        # Line logic mostly ends within these 200 units, sooner than threads could change places.
        if self.work == 0:
            return self._news(self._core.nk_run_briefly(self._handle, min(work, 200)))
        return self._news(self._core.nk_run(self._handle, work))

    def begin_deducing(self, *, together: bool) -> None:
        self._core.nk_begin_deducing(self._handle, int(together))

    def deduce(self, level: int, work: int) -> Status:
        """Applies the rules of a level, given by its rank, apart from any search."""
        return self._news(self._core.nk_deduce(self._handle, level, work))

    def deduced(self) -> Grid:
        return self._options(DEDUCED)

    def open_cells(self) -> int:
        return int(self._core.nk_get(self._handle, _OPEN))

    def tightest(self) -> int:
        return max(0, int(self._core.nk_get(self._handle, _TIGHTEST)))

    def refuted(self) -> list[tuple[int, int, int]]:
        found = array("i", bytes(12 * _MAX_REFUTED))
        count = self._core.nk_refuted(self._handle, found)
        return list(zip(found[::3], found[1::3], found[2::3], strict=True))[:count]

    def sweeps(self) -> tuple[int, int]:
        get = self._core.nk_get
        return get(self._handle, _SWEEPS), get(self._handle, _FIRST_SWEEP)

    def _news(self, status: int) -> Status:
        if status == OUT_OF_MEMORY:
            raise self._out_of_memory()
        if status == _BAD_PUZZLE:
            raise EngineError("the native engine refused the puzzle, which is a bug in nonokit")
        self.work += self._core.nk_get(self._handle, SPENT)
        return Status(status)

    def solution(self) -> Grid:
        return self._cells(_SOLUTION)

    def certain(self) -> Grid:
        return self._options(_CERTAIN)

    def _options(self, which: int) -> Grid:
        if len(self._puzzle.symbols) == 2:
            return self._cells(which)
        width, cells = self._puzzle.width, self._puzzle.width * self._puzzle.height
        words = array("I", bytes(8 * cells))
        self._core.nk_options(self._handle, which, words)
        masks = [low | high << 32 for low, high in zip(words[::2], words[1::2], strict=True)]
        rows = [masks[i : i + width] for i in range(0, cells, width)]
        return from_masks(rows, self._puzzle.symbols)

    def failed_line(self) -> int | None:
        line: int = self._core.nk_get(self._handle, _FAILED_LINE)
        return None if line < 0 else line

    def differ_from(self, grid: Grid) -> None:
        """From now on finds only solutions that differ from `grid` in one of its decided cells."""
        codes = {ord(s): i for i, s in enumerate(self._puzzle.symbols)} | {ord(UNKNOWN): UNDECIDED}
        cells = array("B", "".join(grid.rows).translate(codes).encode("latin-1"))
        self._core.nk_differ(self._handle, cells)

    def tell(self) -> "array[int]":
        """What this solver has learnt, since it was last asked, that other racers could use."""
        told = array("i", bytes(4 << 15))
        return told[: self._core.nk_tell(self._handle, told, len(told))]

    def hear(self, told: "array[int]") -> None:
        self._core.nk_hear(self._handle, told, len(told))

    def close(self) -> None:
        handle, self._handle = self._handle, None
        if handle:
            self._core.nk_free(handle)

    __del__ = close

    def _cells(self, which: int) -> Grid:
        width, size = self._puzzle.width, self._puzzle.width * self._puzzle.height
        cells = array("B", bytes(size))
        self._core.nk_cells(self._handle, which, cells)
        symbols = self._puzzle.symbols.ljust(UNDECIDED + 1, UNKNOWN)
        text = cells.tobytes().decode("latin-1").translate(symbols)
        return Grid([text[i : i + width] for i in range(0, size, width)])

    def _out_of_memory(self) -> OutOfMemoryError:
        return OutOfMemoryError(
            f"the solver ran out of memory (its memory budget is {self._memory:,} MB)"
        )
