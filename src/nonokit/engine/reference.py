"""The reference engine: complete line logic and a depth-first search, in plain Python.

It shares no code with the core, so it is the second opinion on everything that the core says.
"""

from collections.abc import Generator, Iterator, Sequence
from copy import copy

from nonokit.bitsets import in_several, positions, slide_left, slide_right
from nonokit.clues import Clue, least_room, pieces
from nonokit.engine.base import BaseSolver, Status
from nonokit.engine.limits import Limits
from nonokit.engine.options import Settings
from nonokit.engine.reasons import unequal_totals
from nonokit.grid import Grid, Planes
from nonokit.puzzle import Puzzle, geometry_of, grid_of, lines_of, starting_planes

_BLANK = 0


class LineSolver:
    """Finds what all the arrangements of one clue agree on.

    The clue is spelt out as a pattern, so that `2 1` is `.*##..*#.*`, where `.*` is any number of
    blanks. A blot is `##*`, and a cap is one more sign beside its block's full cells. One pass
    finds the places in the line at which each `*` can start and end, given the signs before it. A
    second pass keeps those from which the signs after it reach the line's end.
    """

    def __init__(self, clue: Clue, symbols: str, size: int) -> None:
        self._end = 1 << size
        # Each `*` and the signs from there to the next, all as the numbers of their colours.
        self._stretches: list[tuple[int, list[int]]] = [(_BLANK, [])]
        for piece in pieces(clue):
            color = symbols.index(piece.color)
            self._stretches[-1][1].extend([color] * piece.length)
            if piece.blotted:
                self._stretches.append((color, []))
            self._stretches[-1][1].extend([_BLANK] * piece.gap)
            if not piece.glued:
                self._stretches.append((_BLANK, []))

    def settle(self, planes: Sequence[int]) -> list[int] | None:
        """The options that some arrangement uses, or None if there is no arrangement."""
        here, stars = 1, []
        for repeated, signs in self._stretches:
            stars.append((here, here := slide_right(here, planes[repeated])))
            for color in signs:
                here = (here & planes[color]) << 1
        if not (here := here & self._end):
            return None
        used = [0] * len(planes)
        for repeated, signs in reversed(self._stretches):
            for color in reversed(signs):
                here >>= 1
                used[color] |= here
            starts, ends = stars.pop()
            here = slide_left(here, planes[repeated])
            used[repeated] |= planes[repeated] & ends & here >> 1
            here &= starts
        return used


class LinePlanes:
    """What each cell may be, held as planes for each line through it."""

    def __init__(self, puzzle: Puzzle, planes: Planes) -> None:
        self._puzzle, self._geometry = puzzle, geometry_of(puzzle)
        self.lines = [list(own) for own in self._geometry.planes_by_line(planes)]
        self._history: list[tuple[int, int, int]] | None = None  # a line, a colour, the cells lost

    def grid(self) -> Grid:
        return grid_of(self._geometry.whole_planes(self.lines), self._puzzle)

    def copy(self) -> "LinePlanes":
        other = copy(self)
        other.lines = list(map(list.copy, self.lines))
        return other

    def checkpoint(self) -> int:
        """A moment to go back to. Until the first is asked for, no history is kept."""
        if self._history is None:
            self._history = []
        return len(self._history)

    def go_back(self, checkpoint: int) -> None:
        while self._history and len(self._history) > checkpoint:
            self._flip(*self._history.pop())

    def narrow(self, line: int, kept: Sequence[int]) -> list[int]:
        """Leaves a line with only these options. Returns the crossing lines that change."""
        changed = []
        for color, cells in enumerate(self.lines[line]):
            if lost := cells ^ kept[color]:
                changed += self._flip(line, color, lost)
                if self._history is not None:
                    self._history.append((line, color, lost))
        return changed

    def confine(self, line: int, position: int, colors: list[int]) -> list[int]:
        """Leaves one cell with only these colours. Returns the lines that change."""
        kept = [
            cells if color in colors else cells & ~(1 << position)
            for color, cells in enumerate(self.lines[line])
        ]
        return [line, *self.narrow(line, kept)]

    def colors_at(self, line: int, position: int) -> list[int]:
        return [color for color, cells in enumerate(self.lines[line]) if cells >> position & 1]

    def _flip(self, line: int, color: int, cells: int) -> list[int]:
        """Takes a colour from some of a line's cells, or gives it back."""
        lines, across, others = self.lines, self._geometry.across, []
        lines[line][color] ^= cells
        while cells:
            position = cells.bit_length() - 1
            cells ^= 1 << position
            for other, there in across(line, position):
                others.append(other)
                lines[other][color] ^= 1 << there
        return others


class ReferenceSolver(BaseSolver):
    def __init__(self, puzzle: Puzzle, settings: Settings) -> None:
        super().__init__(settings)
        self._puzzle, self._geometry, self._effort = puzzle, geometry_of(puzzle), 0
        self._cells = LinePlanes(puzzle, starting_planes(puzzle))
        self._logic: dict[int, LineSolver] = {}
        self._before_guessing: Grid | None = None
        self._broken: int | None = None
        self._news = self._solve()

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    def certain(self) -> Grid:
        return self._before_guessing or self._cells.grid()

    def close(self) -> None:
        self._news.close()

    def _run(self, limits: Limits) -> tuple[Status, int]:
        status, self._effort = Status.PAUSED, 0
        while status is Status.PAUSED and self._effort < limits.slice():
            status = next(self._news, Status.EXHAUSTED)
        return status, self._effort

    def _solution(self) -> Grid:
        return self._cells.grid()

    def _failed_line(self) -> int | None:
        return self._broken

    def _solve(self) -> Generator[Status, None, None]:
        for number, (_, clue, size) in enumerate(lines_of(self._puzzle)):
            if clue and least_room(clue) > size:
                self._broken = number
                return
            yield Status.PAUSED
        if unequal_totals(self._puzzle):
            return
        self._broken = yield from self._sweep(set(self._geometry.numbers), self.settings.max_sweeps)
        if self._broken is not None:
            return
        if self._open_cell(0) is None:
            yield Status.FOUND
            return
        self._before_guessing = self._cells.grid()
        yield Status.STALLED
        yield from self._search()

    def _sweep(self, changed: set[int], most: int | None) -> Generator[Status, None, int | None]:
        """Settles the lines in order until nothing changes. Returns a line that fails."""
        clues, sweeps = self._puzzle.clues, 0
        while changed:
            for line, clue in enumerate(clues):
                if line not in changed:
                    continue
                changed.remove(line)
                if clue is None:
                    continue
                size = self._geometry.size(line)
                if line not in self._logic:
                    self._logic[line] = LineSolver(clue, self._puzzle.symbols, size)
                before = self._cells.lines[line]
                after = self._logic[line].settle(before)
                self._effort += 5 + size
                if after is None:
                    return line
                if after != before:
                    while sweeps == most:
                        yield Status.SWEEP_LIMIT
                    changed.update(self._cells.narrow(line, after))
                yield Status.PAUSED
            sweeps += 1
        return None

    def _open_cell(self, first_row: int) -> tuple[int, int] | None:
        for row in self._geometry.rows[first_row:]:
            if open_cells := in_several(self._cells.lines[row]):
                return row, next(positions(open_cells))
        return None

    def _search(self) -> Iterator[Status]:
        """Tries each colour of the first open cell, and so on down."""
        untried: list[tuple[int, int, int, int]] = []  # a row, a position, a colour, a checkpoint
        row, consistent = 0, True
        while True:
            if consistent and (cell := self._open_cell(row)):
                checkpoint = self._cells.checkpoint()
                untried += [(*cell, color, checkpoint) for color in self._cells.colors_at(*cell)]
            elif consistent:
                yield Status.FOUND
            if not untried:
                return
            row, position, color, checkpoint = untried.pop()
            self._cells.go_back(checkpoint)
            changed = self._cells.confine(row, position, [color])
            self._effort += len(self._geometry.numbers) // 8 + 1
            consistent = (yield from self._sweep(set(changed), None)) is None
            yield Status.PAUSED
