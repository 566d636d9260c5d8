"""The reference engine: complete line logic and a depth-first search, in plain Python.

It shares no code with the core, so it is the second opinion on everything that the core says.
A cell is a mask of its options, with bit i set if it may take `puzzle.symbols[i]`.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence

from nonokit.clues import Clue, least_room
from nonokit.engine.base import BaseSolver, Status
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.grid import BLANK, Grid, from_masks, to_masks
from nonokit.puzzle import Puzzle, lines_of


class LineSolver:
    """Finds what all the arrangements of one clue agree on.

    The clue is spelt out as a pattern, so that `2 1` is `.##.#.`, where each `.` may repeat. A set
    of places in the pattern is an integer. One pass finds the places that each cell can be at
    given the cells before it, and another those that the cells after it allow.
    """

    def __init__(self, clue: Clue, symbols: str) -> None:
        pattern = BLANK + "".join(color * length + BLANK for length, color in clue)
        self._end = 1 << len(pattern) - 1
        self._places = [0] * len(symbols)
        self._skips = 0  # places before a gap that may be left out, between different colours
        for place, symbol in enumerate(pattern):
            self._places[symbols.index(symbol)] |= 1 << place
            if symbol == BLANK and 0 < place < len(pattern) - 1:
                self._skips |= (pattern[place - 1] != pattern[place + 1]) << place - 1

    def settle(self, cells: Sequence[int]) -> list[int] | None:
        """Each cell's options that some arrangement uses, or None if there is no arrangement."""
        gaps, skips = self._places[0], self._skips
        colors = [(1 << i, places) for i, places in enumerate(self._places) if places]
        allowed = {cell: sum(places for bit, places in colors if cell & bit) for cell in set(cells)}
        reached, here = [], 1
        for cell in cells:
            here = (here << 1 | here & gaps | (here & skips) << 2) & allowed[cell]
            reached.append(here)
        settled, here = [], self._end
        for possible in reversed(reached):
            here = (here >> 1 | here & gaps | here >> 2 & skips) & possible
            if not here:
                return None
            options = 0
            for bit, places in colors:
                if here & places:
                    options |= bit
            settled.append(options)
        return settled[::-1]


class ReferenceSolver(BaseSolver):
    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(settings)
        self._puzzle, self._effort = puzzle, 0
        width, size = puzzle.width, puzzle.width * puzzle.height
        self._cells = [2 ** len(puzzle.symbols) - 1] * size
        if puzzle.givens:
            self._cells = [cell for row in to_masks(puzzle.givens, puzzle.symbols) for cell in row]
        self._lines = [range(first, first + width) for first in range(0, size, width)]
        self._lines += [range(first, size, width) for first in range(width)]
        self._logic: dict[int, LineSolver] = {}
        self._history: list[tuple[int, int]] = []  # each change since the first guess, to undo
        self._certain = self._cells
        self._broken: int | None = None
        self._news = self._solve()

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    def certain(self) -> Grid:
        return from_masks(self._certain, self._puzzle.symbols, self._puzzle.width)

    def close(self) -> None:
        self._news.close()

    def _run(self, limits: Limits) -> tuple[Status, int]:
        status, self._effort = Status.PAUSED, 0
        while status is Status.PAUSED and self._effort < limits.slice():
            status = next(self._news, Status.EXHAUSTED)
        return status, self._effort

    def _solution(self) -> Grid:
        return from_masks(self._cells, self._puzzle.symbols, self._puzzle.width)

    def _failed_line(self) -> int | None:
        return self._broken

    def _solve(self) -> Generator[Status, None, None]:
        for number, (_, clue, size) in enumerate(lines_of(self._puzzle)):
            if clue and least_room(clue) > size:
                self._broken = number
                return
            yield Status.PAUSED
        if not self._totals_agree():
            return
        self._broken = yield from self._sweep(
            set(range(len(self._lines))), self.settings.max_sweeps
        )
        if self._broken is not None:
            return
        if self._open_cell(0) is None:
            yield Status.FOUND
            return
        self._certain = self._cells.copy()
        yield Status.STALLED
        yield from self._search()

    def _totals_agree(self) -> bool:
        surplus: Counter[str] = Counter()
        for sign, clues in (1, self._puzzle.rows), (-1, self._puzzle.columns):
            for clue in clues:
                if clue is None:
                    return True
                for length, color in clue:
                    surplus[color] += sign * length
        return not any(surplus.values())

    def _sweep(self, changed: set[int], most: int | None) -> Generator[Status, None, int | None]:
        """Settles rows and then columns until nothing changes. Returns a line that fails."""
        clues, cells = self._puzzle.rows + self._puzzle.columns, self._cells
        height, sweeps = self._puzzle.height, 0
        while changed:
            for number, (clue, line) in enumerate(zip(clues, self._lines, strict=True)):
                if number not in changed:
                    continue
                changed.remove(number)
                if clue is None:
                    continue
                if number not in self._logic:
                    self._logic[number] = LineSolver(clue, self._puzzle.symbols)
                before = cells[line.start : line.stop : line.step]
                after = self._logic[number].settle(before)
                self._effort += 5 + len(line)
                if after is None:
                    return number
                while after != before and sweeps == most:
                    yield Status.SWEEP_LIMIT
                for i, (old, new) in enumerate(zip(before, after, strict=True)):
                    if old != new:
                        self._change(line[i], new)
                        changed.add(height + i if number < height else i)
                yield Status.PAUSED
            sweeps += 1
        return None

    def _change(self, cell: int, options: int) -> None:
        if self._certain is not self._cells:
            self._history.append((cell, self._cells[cell]))
        self._cells[cell] = options

    def _open_cell(self, start: int) -> int | None:
        cells = self._cells
        return next((i for i in range(start, len(cells)) if cells[i] & cells[i] - 1), None)

    def _search(self) -> Iterator[Status]:
        """Tries each option of the first open cell, and so on down."""
        untried: list[tuple[int, int, int]] = []  # a cell, an option, and the history's length
        cell: int | None = 0
        while True:
            if cell is not None and (cell := self._open_cell(cell)) is None:
                yield Status.FOUND
            elif cell is not None:
                options = [1 << i for i in range(len(self._puzzle.symbols))]
                depth = len(self._history)
                untried += [
                    (cell, option, depth) for option in options if self._cells[cell] & option
                ]
            if not untried:
                return
            cell, option, depth = untried.pop()
            while len(self._history) > depth:
                undone, self._cells[undone] = self._history.pop()
            self._change(cell, option)
            row, column = divmod(cell, self._puzzle.width)
            self._effort += len(self._lines) // 8 + 1
            if (yield from self._sweep({row, self._puzzle.height + column}, None)) is not None:
                cell = None
            yield Status.PAUSED
